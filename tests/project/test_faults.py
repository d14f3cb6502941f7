"""Every command that writes, stopped at each call that changes the disk; and many commands at once."""

import errno
import json
import shutil
import subprocess
import time
from contextlib import suppress

import pytest

import sdp
from sdp import Project, SdpError
from tests.store.faults import Killed, calls_of, failing
from tests.support import ANSWERS, BLOCK, DESIGN, REBUT, RESOLVED, REVIEW, THREE, Desk, cli, command, tree

CALLS = ("write", "fsync", "replace", "unlink")
RECORD = {"workspace/cache/audit.jsonl", "workspace/cache/PROJECT_STATE.yaml", "workspace/cache/report.md"}
AT_GATE = (REVIEW, REBUT, RESOLVED)


def submit(body):
    return lambda desk: desk.project.submit(desk.wrap(body, desk.project.status(peek=True)["handoffs"][0]))


def argue_on(desk):
    """Until the next rejection fills a shelf."""
    while len(desk.status["steps"]) < 18:
        desk.project.reject("final", note="Again.")
        desk.reply("RESPONSE: It stands as it is.")
    assert "shelved" not in desk.events()


def damage(desk):
    file = desk.dir / "PROJECT_STATE.yaml"
    file.write_bytes(file.read_bytes()[:300])


# The replies before it, what else is made ready, and the command.
COMMANDS = {
    "status": ((REVIEW,), lambda desk: desk.drop(REBUT), lambda desk: desk.project.status()),
    "submit": ((REVIEW, REBUT), None, submit(RESOLVED)),
    "refused": ((), None, submit(ANSWERS + BLOCK)),
    "answer": ((REVIEW,), None, lambda desk: desk.project.answer("BLOCK-1", "disputed. Reads lock the row.")),
    "add": ((), None, lambda desk: desk.project.add("more.md")),
    "mode": ((), None, lambda desk: desk.project.set({"mode": "lite"})),
    "note": ((), None, lambda desk: desk.project.note("One database.")),
    "undo": ((REVIEW, REBUT), None, lambda desk: desk.project.undo()),
    "reject": (AT_GATE, None, lambda desk: desk.project.reject("final", note="Again.")),
    "shelve": (AT_GATE, argue_on, lambda desk: desk.project.reject("final", note="Again.")),
    "abandon": ((REVIEW,), None, lambda desk: desk.project.reject(abandon=True)),
    "approve": (AT_GATE, None, lambda desk: desk.project.approve("final")),
    "apply": (AT_GATE, lambda desk: desk.project.approve("final"), lambda desk: desk.project.apply()),
    "restore": (AT_GATE, damage, lambda desk: desk.project.doctor(restore=True)),
}


@pytest.fixture(autouse=True)
def _one_moment(monkeypatch):
    """So that two runs of a command write the same bytes."""
    monkeypatch.setattr("sdp.clock.now", lambda: "2026-01-01T00:00:00Z")


def visible(folder):
    return {
        name: data for name, data in tree(folder).items() if "/.sdp/" not in name and "/." not in f"/{name}"
    }


def reset(here, saved):
    for child in here.iterdir():
        shutil.rmtree(child) if child.is_dir() else child.unlink()
    shutil.copytree(saved, here, dirs_exist_ok=True)


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("fault", ["kill", "full disk"])
def test_stopped_at_any_write_a_command_leaves_the_old_state_or_the_new_and_can_be_run_again(
    here, name, fault
):
    replies, prepare, act = COMMANDS[name]
    (here / "more.md").write_text("More.\n", encoding="utf-8")
    desk = Desk.start().reply(*replies)
    prepare and prepare(desk)
    saved = shutil.copytree(here, here.parent / "saved")
    old_log = (desk.dir / "audit.jsonl").read_bytes()
    calls = calls_of(lambda: act(desk), CALLS)
    new = visible(here)
    assert (desk.dir / ".sdp/shelves").exists() == (name == "shelve")
    fail = Killed if fault == "kill" else lambda: OSError(errno.ENOSPC, "No space left on device")
    outcomes, tried = set(), 0
    for at, call in enumerate(calls):
        if fault == "full disk" and call[0] != "write":
            continue
        tried += 1
        reset(here, saved)
        with failing(at, fail, CALLS), suppress(Killed, SdpError):
            act(desk)
        if name != "restore":
            desk.project.status(peek=True)
            assert all(finding["mended"] for finding in desk.project.doctor())
        else:
            desk.project.doctor()
        if (desk.dir / "audit.jsonl").read_bytes() == old_log:
            outcomes.add("old")
            assert visible(desk.dir).items() >= visible(saved / "workspace/cache").items()
            act(desk)
        differing = {file for file, _ in visible(here).items() ^ new.items()}
        # Run again after your file was replaced, `apply` records that it had nothing left to write.
        assert differing <= (RECORD if name == "apply" else set()), call
    assert "old" in outcomes
    print(f"survived: {tried}")


def test_a_start_that_is_killed_leaves_no_project_or_a_whole_one(here):
    def start():
        return sdp.review("cache.md", **THREE)

    calls = calls_of(start)
    print(f"survived: {len(calls)}")
    for at in range(len(calls)):
        shutil.rmtree(here / "workspace")
        with failing(at), pytest.raises(Killed):
            start()
        if cli("status").exit_code:
            start()
        assert [path.name for path in (here / "workspace").iterdir()] == ["cache"]
        assert DESIGN in Project().next()["text"]


def test_twelve_writers_and_a_watcher_at_once_are_all_recorded(desk):
    watcher = subprocess.Popen(command("watch", "--json"), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    try:
        watcher.stdout.readline()
        reply = desk.wrap(REVIEW)
        writers = [
            subprocess.Popen(command("note", f"Note {n}."), stdout=subprocess.DEVNULL) for n in range(12)
        ]
        (desk.dir / "dialogue/reply.md").write_text(reply, encoding="utf-8")
        assert [writer.wait(120) for writer in writers] == [0] * 12
        deadline = time.monotonic() + 60
        while json.loads(watcher.stdout.readline())["verdict"] is None:
            assert time.monotonic() < deadline
    finally:
        watcher.kill()
        watcher.communicate()
    assert [n for n in range(12) if f"Note {n}." not in desk.text] == []
    assert (desk.events().count("reply_accepted"), desk.handoff["kind"]) == (1, "rebut")
    assert all(finding["mended"] for finding in desk.project.doctor())


def test_in_a_read_only_folder_status_still_answers_and_a_change_says_why_not(desk, monkeypatch):
    desk.drop(REVIEW)
    before = tree(desk.dir)
    monkeypatch.setattr("os.access", lambda path, mode: mode != 2)  # as root, no permission would bind
    result = cli("status")
    assert (result.exit_code, "read-only" in result.stdout) == (0, True)
    assert (cli("note", "x").exit_code, tree(desk.dir)) == (2, before)


def test_a_torn_log_line_is_mended_and_a_fork_of_two_machines_is_named(desk, tmp_path):
    other = Project(shutil.copytree(desk.dir, tmp_path / "other"))
    desk.project.note("Here.")
    other.note("There.")
    log = desk.dir / "audit.jsonl"
    log.write_bytes(log.read_bytes()[:-40])
    assert (cli("doctor").exit_code, "Here." in desk.text) == (0, True)
    shutil.copy(other.dir / "PROJECT_STATE.yaml", desk.dir / "PROJECT_STATE (conflicted copy).yaml")
    result = cli("doctor")
    assert (result.exit_code, "conflicted copy" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("what", "cause"),
    [("reply", "too_large"), ("work", "20 MB"), ("json", "too_large"), ("aliases", "alias")],
)
def test_what_is_past_a_limit_is_refused_under_a_memory_cap(desk, here, what, cause):
    resource = pytest.importorskip("resource")
    args = ["submit", "big.md"]
    with (here / "big.md").open("wb") as big:
        if what == "json":
            big.write(b'{"answers": ' + b"[" * 1_000_000)
        elif what == "aliases":
            lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
            big.write("\n".join(["a0: &a0 [x]", *lines]).encode())
            args = ["init", "x", "--brief", "y", "--rubric", "big.md"]
        else:
            big.write(b"A line of text.\n" * 400_000)
            big.truncate(2**31)  # sparse, and far more than the process may hold
            args = ["review", "big.md"] if what == "work" else args
    done = subprocess.run(
        command(*args),
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28)),
    )
    assert done.returncode in (1, 2)
    assert cause in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
