"""A small project, a commit that does one of everything, and ways to look at the result."""

from sdp.model.points import Point
from sdp.model.state import Gate, State
from sdp.store.change import Change
from sdp.store.layout import STATE_FILE
from sdp.store.store import Store

NOW = "2026-01-05T10:00:00Z"
REPLY = b"\xef\xbb\xbfa reply\r\n"


def new_state(**fields):
    point = Point(
        "BLOCK-1", "blocking", "no", "review", "reviewer", "full", body="缓存 📌\n  never expires\n"
    )
    settings = {"mode": "full", "autopilot": False, "max_chars": 100000, "author_model": "1.10"}
    fields = {"settings": settings, "gates": [Gate("final", True)], "points": [point], **fields}
    return State("cache", "review", NOW, "7f3a", **fields)


def event(name, **facts):
    return {"at": NOW, "event": name, **facts}


def first_change():
    files = {"dialogue/001.reply.md": REPLY, "dialogue/001.repair.md": b"repair", "report.md": b"old"}
    return Change(new_state(), files=files, log=[event("started"), event("asked")])


def busy_change(state):
    state.stage = "revise"
    return Change(
        state,
        moves=[("dialogue/001.reply.md", "dialogue/archive/001.reply.md")],
        files={"report.md": b"new", "work/v2/a.txt": b"work", "dialogue/002.handoff.md": b"next"},
        deletes=["dialogue/001.repair.md"],
        log=[event("accepted"), event("asked")],
    )


def started(dir):
    store = Store(dir)
    store.commit(first_change())
    return store


def step(store, name="noted", **fields):
    with store.lock():
        state = store.read().state
        for name, value in fields.items():
            setattr(state, name, value)
        return store.commit(Change(state, log=[event(name)]))


def contents(dir):
    """Every file but those that only a running command needs."""
    files = {path.relative_to(dir).as_posix(): path.read_bytes() for path in dir.rglob("*") if path.is_file()}
    return {name: data for name, data in files.items() if name not in (".sdp/lock", ".sdp/.gitignore")}


def edit(store, old, new, name=STATE_FILE):
    path = store.dir / name
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


def line_of(store, text):
    lines = (store.dir / STATE_FILE).read_text("utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)
