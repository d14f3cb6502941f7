import shutil

import pytest

from sdp.model.errors import StoreError
from sdp.store.doctor import examine, restore
from sdp.store.layout import STATE_FILE
from sdp.store.store import Store
from tests.store.samples import NOW, busy_change, contents, edit, step

LOG = "audit.jsonl"


def problems(store):
    return [finding.problem for finding in examine(store) if not finding.mended]


def test_a_log_cut_anywhere_in_its_last_commit_is_read_and_made_whole(store):
    path = store.dir / LOG
    start = path.stat().st_size
    state = store.commit(busy_change(store.read().state))
    whole = contents(store.dir)
    for size in range(start - 1, len(whole[LOG])):
        path.write_bytes(whole[LOG][:size])
        assert store.read().state == state
        assert [finding.mended for finding in examine(store)] == [True]
        assert contents(store.dir) == whole


@pytest.mark.parametrize(
    "torn", [b'{"at": "2026-', b"\0\0\0\0", b'{"at": "x", "event": "approved", "rev": 2}\n']
)
def test_what_follows_the_last_commit_is_set_aside(store, torn):
    lines, whole = store.audit(), (store.dir / LOG).read_bytes()
    (store.dir / LOG).write_bytes(whole + torn)
    assert (store.read().state.revision, store.audit()) == (1, lines)
    assert [(f.mended, "cut short" in f.problem) for f in examine(store)] == [(True, True)]
    assert (store.dir / LOG).read_bytes() == whole
    assert (store.dir / ".sdp/torn-lines.txt").read_bytes().strip() == torn.strip()


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda data: data.replace(b"hard: true", b"hard: false"), "edited"),
        (lambda data: data[: data.index(b"gates")], "cut short"),
        (lambda data: b"", "empty"),
        (lambda data: b"\0" * len(data), "not a text file"),
        (lambda data: b"owner: another tool\n", "overwritten"),
    ],
)
def test_a_damaged_state_is_named_kept_and_restored(store, damage, named):
    good, path = store.read().state, store.dir / STATE_FILE
    for number in (1, 2):
        damaged = damage(path.read_bytes())
        path.write_bytes(damaged)
        assert [named in problem for problem in problems(store)] == [True]
        kept = restore(store, NOW)
        assert (kept, (store.dir / kept).read_bytes()) == (f"PROJECT_STATE.damaged-{number}.yaml", damaged)
        good.revision += 1
        assert (store.read().state, store.audit()[-1]["event"], examine(store)) == (good, "restored", [])


def test_a_missing_state_file_is_restored(store):
    (store.dir / STATE_FILE).unlink()
    assert ["missing" in problem for problem in problems(store)] == [True]
    assert (restore(store, NOW), store.read().state.name) == ("", "cache")


def test_a_missing_log_is_refused_and_starts_again_on_restore(store):
    step(store, brief="kept")
    (store.dir / LOG).unlink()
    with pytest.raises(StoreError, match=r"audit\.jsonl is missing"):
        store.read()
    restore(store, NOW)
    assert store.read().state.brief == "kept"
    assert problems(store) == ["audit.jsonl:1: the chain is broken: lines are missing before revision 3"]


def test_a_torn_log_without_the_copy_is_restored_with_its_latest_settings(store):
    step(store, brief="kept", settings={**store.read().state.settings, "mode": "lite"})
    shutil.rmtree(store.dir / ".sdp")
    (store.dir / LOG).write_bytes((store.dir / LOG).read_bytes()[:-10])
    restore(store, NOW)
    assert (store.read().state.brief, store.read().edits) == ("kept", {"mode": ("lite", 5)})


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([("format: 1", "format: 2", STATE_FILE)], "format 2"),
        (
            [("hard: true", "hard: no", STATE_FILE), ('"hard": true', '"hard": "no"', ".sdp/state.json")],
            "no good",
        ),
    ],
)
def test_restore_refuses_a_newer_format_and_an_edited_copy(store, edits, cause):
    for each in edits:
        edit(store, *each)
    before = contents(store.dir)
    with pytest.raises(StoreError, match=cause):
        restore(store, NOW)
    assert contents(store.dir) == before


def test_the_doctor_writes_nothing_where_there_is_no_project(tmp_path):
    (tmp_path / STATE_FILE).write_bytes(b"theirs: 1\n")
    assert ["not sdp's" in problem for problem in problems(Store(tmp_path))] == [True]
    with pytest.raises(StoreError, match="no sdp project"):
        restore(Store(tmp_path), NOW)
    assert [path.name for path in tmp_path.iterdir()] == [STATE_FILE]


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda lines: [lines[0].replace(b"started", b"approved"), *lines[1:]], ":2: the chain is broken"),
        (lambda lines: lines[1:], ":1: the chain is broken"),
        (lambda lines: [*lines[:2], *lines[3:]], "missing before revision 3"),
        (lambda lines: [*lines[:2], b"{torn\n", *lines[3:]], ":3: the line cannot be read"),
        (lambda lines: [*lines[:3], *lines[2:]], "revision 2 is repeated"),
    ],
)
def test_a_broken_chain_is_named_once(store, damage, named):
    step(store)
    step(store)
    path = store.dir / LOG
    path.write_bytes(b"".join(damage(path.read_bytes().splitlines(keepends=True))))
    assert [named in problem for problem in problems(store)] == [True]


def test_two_machines_that_wrote_one_revision_are_named_and_one_can_go_on(store, tmp_path):
    other = Store(shutil.copytree(store.dir, tmp_path / "other"))
    step(store, brief="here")
    step(other, brief="there")
    with (store.dir / LOG).open("ab") as file:
        file.write((other.dir / LOG).read_bytes().splitlines(keepends=True)[-1])
    with pytest.raises(StoreError, match="records another state"):
        store.read()
    assert "audit.jsonl:4: revision 2 is also on line 3: two machines forked this project" in problems(store)
    restore(store, NOW)
    assert (store.read().state.brief, step(store).revision) == ("here", 4)


@pytest.mark.parametrize(
    ("name", "is_copy"),
    [
        ("PROJECT_STATE (Ann's conflicted copy 2026-01-05).yaml", True),
        ("audit.sync-conflict-20260105-101500-ABCDEFG.jsonl", True),
        ("PROJECT_STATE 2.yaml", True),
        ("audit (1).jsonl", True),
        ("PROJECT_STATE-LAPTOP-7Q.yaml", True),
        (".sdp/state (conflicted copy).json", True),
        ("PROJECT_STATE.damaged-1.yaml", False),
        ("audit-notes.jsonl", False),
    ],
)
def test_a_conflicted_copy_is_named(store, name, is_copy):
    (store.dir / name).touch()
    assert [name in problem for problem in problems(store)] == [True] * is_copy
