import errno
import os
import shutil
import stat
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sdp.model.errors import StoreError
from sdp.store import plan
from sdp.store.change import Change
from sdp.store.doctor import examine
from sdp.store.layout import STATE_FILE
from sdp.store.store import Store
from tests.store.faults import calls_of, failing, python
from tests.store.samples import REPLY, busy_change, contents, event, first_change, started, step

posix = pytest.mark.skipif(os.name == "nt", reason="needs links and modes")


def commit(store, **parts):
    return store.commit(Change(store.read().state, **parts))


def test_a_commit_moves_writes_deletes_and_logs(store):
    state = store.commit(busy_change(store.read().state))
    assert (state.revision, store.read().state) == (2, state)
    assert {name: data for name, data in contents(store.dir).items() if name.endswith((".md", ".txt"))} == {
        "dialogue/archive/001.reply.md": REPLY,
        "dialogue/002.handoff.md": b"next",
        "report.md": b"new",
        "work/v2/a.txt": b"work",
    }
    logged = [(line["event"], line["rev"], "seal" in line) for line in store.audit()]
    assert logged == [("started", 1, False), ("asked", 1, True), ("accepted", 2, False), ("asked", 2, True)]


def test_a_change_built_on_an_old_revision_is_refused(store):
    stale = store.read().state
    step(store)
    with pytest.raises(StoreError, match="builds on revision 1, but the project is at revision 2"):
        store.commit(Change(stale))


@pytest.mark.parametrize("name", [STATE_FILE, "audit.jsonl"])
def test_a_new_project_leaves_the_files_of_another_tool_alone(tmp_path, name):
    (tmp_path / name).write_bytes(b"theirs: 1")
    with pytest.raises(StoreError, match="never overwrites"):
        Store(tmp_path).commit(first_change())
    assert contents(tmp_path) == {name: b"theirs: 1"}


def test_a_move_never_overwrites_a_different_file_and_passes_over_a_missing_one(store):
    commit(store, moves=[("gone.md", "elsewhere.md"), ("dialogue/001.reply.md", "report.md")])
    now = contents(store.dir)
    assert (now["report.md"], now["report.kept-1.md"]) == (b"old", REPLY)
    assert not {"elsewhere.md", "dialogue/001.reply.md"} & now.keys()


def test_a_file_can_be_moved_aside_and_written_anew_in_one_commit(store):
    commit(store, moves=[("report.md", "a.md"), ("a.md", "b.md")], files={"report.md": b"new"})
    now = contents(store.dir)
    assert (now["report.md"], now.get("a.md"), now["b.md"]) == (b"new", None, b"old")


@pytest.mark.parametrize(
    "name",
    ["../x", "/x", "a//b", "", "a\0", ".git/config", "audit.jsonl", ".sdp/journal", "work", "report.md/x"],
)
def test_a_path_that_cannot_be_written_refuses_the_whole_commit(store, name):
    (store.dir / "work").mkdir()
    before = contents(store.dir.parent)
    with pytest.raises(StoreError):
        commit(store, files={"fine.md": b"1", name: b"2"})
    assert contents(store.dir.parent) == before


def test_a_name_cannot_be_both_a_file_and_a_folder_in_one_commit(store):
    with pytest.raises(StoreError, match="a folder is in the way; nothing was changed"):
        commit(store, files={"a": b"1", "a/b": b"2"})


@posix
@pytest.mark.parametrize("name", ["dialogue", ".sdp", ".sdp/staged", ".sdp/lock", "audit.jsonl"])
def test_nothing_is_written_through_a_link(store, tmp_path, name):
    away = tmp_path / "away"
    away.mkdir()
    (store.dir / ".sdp/lock").touch()
    (store.dir / name).symlink_to(shutil.move(store.dir / name, away))
    before = contents(away)
    with pytest.raises(StoreError, match="link"):
        store.commit(busy_change(store.read().state))
    assert contents(away) == before


@posix
def test_a_link_in_the_place_of_a_file_is_replaced_and_not_followed(store, tmp_path):
    (tmp_path / "mine").write_bytes(b"mine")
    (store.dir / "notes.md").symlink_to(tmp_path / "mine")
    commit(store, files={"notes.md": b"new"})
    assert ((tmp_path / "mine").read_bytes(), (store.dir / "notes.md").read_bytes()) == (b"mine", b"new")


@posix
def test_the_files_of_the_user_keep_their_mode_and_their_links(store, tmp_path):
    real, link, gone, new = (tmp_path / name for name in ("run.sh", "link.sh", "gone", "sub/new"))
    real.write_bytes(b"secret")
    real.chmod(0o700)
    link.symlink_to(real)
    gone.touch()
    commit(store, files={"backup/run.sh": b"secret"}, outside={link: b"new", gone: None, new: b"1"})
    assert (link.is_symlink(), real.read_bytes(), gone.exists(), new.read_bytes()) == (
        True,
        b"new",
        False,
        b"1",
    )
    assert [stat.S_IMODE(path.stat().st_mode) for path in (real, store.dir / "backup/run.sh")] == [0o700] * 2


def test_no_file_of_the_user_changes_if_one_of_them_cannot(store, tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    (tmp_path / "folder").mkdir()
    before = contents(tmp_path)
    with pytest.raises(StoreError, match="nothing was changed"):
        commit(store, outside={tmp_path / "a": b"new", tmp_path / "folder": b"new"})
    assert contents(tmp_path) == before


def test_a_full_disk_at_any_call_says_truly_what_became_of_the_change(store, tmp_path):
    done = started(tmp_path / "done")
    calls = calls_of(lambda: done.commit(busy_change(done.read().state)))
    for at, call in enumerate(calls):
        victim = started(tmp_path / str(at))
        with (
            pytest.raises(StoreError, match="the disk is full") as caught,
            failing(at, lambda: OSError(errno.ENOSPC, "full")),
        ):
            victim.commit(busy_change(victim.read().state))
        if "nothing was changed" in caught.value.cause:
            assert contents(victim.dir) == contents(store.dir)
        else:
            assert call[0] != "write"
            with victim.lock():
                assert contents(victim.dir) == contents(done.dir)


@posix
def test_a_read_only_project_is_read_and_refuses_a_commit():
    code = """
import os, sys, pathlib, filelock, sdp.store.doctor, sdp.store.recover, sdp.store.plan
from tests.store.samples import Store, busy_change
if os.getuid() == 0:  # modes do not bind root
    os.setuid(65534)
store = Store(pathlib.Path(sys.argv[1]))
print(store.read().state.name)
try:
    store.commit(busy_change(store.read().state))
except sdp.model.errors.StoreError as error:
    print(error.cause)
"""
    with tempfile.TemporaryDirectory() as name:
        before = contents(started(Path(name)).dir)
        for path in [Path(name), *Path(name).rglob("*")]:
            path.chmod(0o555)
        said = python(code, name).communicate()
        assert said == ("cache\nit is read-only or access is denied; nothing was changed\n", "")
        assert contents(Path(name)) == before


def test_a_state_that_could_not_be_read_again_is_not_written(store, monkeypatch):
    deep = []
    for _ in range(37):
        deep = [deep]
    step(store, memo={"deep": deep})
    assert examine(store) == []
    with pytest.raises(StoreError, match="too deeply nested"):
        step(store, memo={"deep": [deep]})
    monkeypatch.setattr(plan, "MAX_STATE_BYTES", 5000)
    with pytest.raises(StoreError, match="too large"):
        step(store, brief="x" * 5000)


def test_twelve_processes_are_all_recorded_while_a_reader_sees_only_whole_states(store):
    code = """
import sys, pathlib
from tests.store.samples import Change, Store, event
store = Store(pathlib.Path(sys.argv[1]))
for turn in range(3):
    with store.lock():
        state = store.read().state
        state.constraints.append(f"{sys.argv[2]}-{turn}")
        store.commit(Change(state, {f"notes/{state.constraints[-1]}": b""}, log=[event("noted")]))
"""
    writers = [python(code, store.dir, number) for number in range(12)]
    while any(writer.poll() is None for writer in writers):
        state = store.read().state
        assert len(state.constraints) == state.revision - 1
        assert all((store.dir / "notes" / note).exists() for note in state.constraints)
    assert [writer.communicate()[1] for writer in writers] == [""] * 12
    assert len(set(store.read().state.constraints)) == 36
    assert examine(store) == []


def test_threads_that_share_a_store_take_turns(store):
    with ThreadPoolExecutor(12) as pool:
        revisions = [state.revision for state in pool.map(lambda _: step(store), range(24))]
    assert sorted(revisions) == list(range(2, 26))


def test_waiting_for_the_lock_ends_with_a_clear_error(store, monkeypatch):
    monkeypatch.setattr("sdp.store.store.TIMEOUT", 0.05)
    with store.lock(), ThreadPoolExecutor(1) as pool, pytest.raises(StoreError, match="another sdp command"):
        pool.submit(step, store).result()


def test_any_text_in_the_log_stays_on_one_line_of_valid_utf8(store):
    text = "缓存\n\u2028\x85\x1b\udc80"
    commit(store, log=[event("noted", text=text * 3000)])
    assert len((store.dir / "audit.jsonl").read_text("utf-8").splitlines()) == 3
    assert store.audit()[-1]["text"] == text * 3000
    assert examine(store) == []


def test_git_is_told_to_ignore_what_belongs_to_one_machine(store):
    ignored = (store.dir / ".sdp/.gitignore").read_text("utf-8").split()
    assert ignored == ["/lock", "/staged/", "/journal", "/local.json"]
