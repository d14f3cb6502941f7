import os
import shutil
from contextlib import suppress

import pytest

from sdp.model.errors import StoreError
from sdp.store.change import Change
from sdp.store.doctor import examine, restore
from sdp.store.layout import STATE_FILE
from sdp.store.probe import is_project
from sdp.store.store import Store
from tests.store.faults import Killed, calls_of, failing, python
from tests.store.samples import NOW, REPLY, busy_change, contents, edit, event, first_change, step


def copy_of(store, name):
    return Store(shutil.copytree(store.dir, store.dir.with_name(name)))


def commit(store):
    store.commit(busy_change(store.read().state))


def recover(store):
    with store.lock():
        pass


def killed_at_each_call(store, action):
    total = len(calls_of(lambda: action(copy_of(store, f"{store.dir.name}-count"))))
    for at in range(total):
        victim = copy_of(store, f"{store.dir.name}-{at}")
        with pytest.raises(Killed), failing(at):
            action(victim)
        yield victim


def outcomes(store):
    done = copy_of(store, "done")
    commit(done)
    return [store.read(), done.read()], [contents(store.dir), contents(done.dir)]


def killed_once_recorded(store):
    calls = calls_of(lambda: commit(copy_of(store, "count")))
    renames = [at for at, call in enumerate(calls) if call[0] == "replace"]
    with pytest.raises(Killed), failing(renames[1]):
        commit(store)


def test_a_commit_killed_at_any_call_leaves_the_old_project_or_the_new(store):
    states, folders = outcomes(store)
    found = []
    for victim in killed_at_each_call(store, commit):
        before = contents(victim.dir)
        seen = states.index(victim.read())
        assert contents(victim.dir) == before
        recover(victim)
        found.append(folders.index(contents(victim.dir)))
        assert seen <= found[-1]
        assert examine(victim) == []
    assert found == sorted(found)
    assert set(found) == {0, 1}


def test_recovery_killed_at_any_call_ends_the_same(store):
    states, folders = outcomes(store)
    left = []
    for victim in killed_at_each_call(store, commit):
        if not victim.unfinished or contents(victim.dir) in left:
            continue
        left.append(contents(victim.dir))
        calm = copy_of(victim, f"{victim.dir.name}-calm")
        recover(calm)
        for twice in killed_at_each_call(victim, recover):
            assert twice.read() in states
            recover(twice)
            assert contents(twice.dir) == contents(calm.dir)
            assert contents(twice.dir) in folders
    assert len(left) >= 10


def test_a_first_commit_killed_at_any_call_leaves_a_project_or_room_for_one(store, tmp_path):
    (tmp_path / "new").mkdir()
    begun = set()
    for victim in killed_at_each_call(Store(tmp_path / "new"), lambda new: new.commit(first_change())):
        begun.add(is_project(victim.dir))
        if is_project(victim.dir):
            assert victim.read() == store.read()
            recover(victim)
        else:
            victim.commit(first_change())
        assert contents(victim.dir) == contents(store.dir)
    assert begun == {True, False}


def test_a_restore_killed_at_any_call_can_be_run_again(store):
    (store.dir / STATE_FILE).write_bytes(b"format: 1\nname: my notes")
    for victim in killed_at_each_call(store, lambda damaged: restore(damaged, NOW)):
        recover(victim)
        try:
            victim.read()
        except StoreError:
            restore(victim, NOW)
        assert (victim.read().state.name, victim.read().state.revision) == ("cache", 2)
        assert (victim.dir / "PROJECT_STATE.damaged-1.yaml").read_bytes() == b"format: 1\nname: my notes"


def test_a_process_that_really_dies_frees_the_lock_and_loses_nothing(store):
    code = """
import os, sys, pathlib
from tests.store import faults, samples
store = samples.Store(pathlib.Path(sys.argv[1]))
with faults.failing(int(sys.argv[2]), lambda: os._exit(9)):
    store.commit(samples.busy_change(store.read().state))
"""
    states, folders = outcomes(store)
    found = set()
    for at in range(1, len(calls_of(lambda: commit(copy_of(store, "count")))), 6):
        victim = copy_of(store, f"dead-{at}")
        process = python(code, victim.dir, at)
        assert (process.communicate()[1], process.returncode) == ("", 9)
        assert victim.read() in states
        recover(victim)
        found.add(folders.index(contents(victim.dir)))
    assert found == {0, 1}


def test_a_kill_never_leaves_a_file_of_the_user_changed_without_its_backup(tmp_path, store):
    def apply(project):
        mine = project.dir / "mine.txt"
        files = {"backup/mine.txt": mine.read_bytes()}
        project.commit(Change(project.read().state, files, outside={mine: b"new"}, log=[event("applied")]))

    (store.dir / "mine.txt").write_bytes(b"original")
    for victim in killed_at_each_call(store, apply):
        recover(victim)
        now = contents(victim.dir)
        assert (now["mine.txt"], now.get("backup/mine.txt")) in [
            (b"original", None),
            (b"original", b"original"),
            (b"new", b"original"),
        ]
        if victim.read().state.revision == 2:
            assert now["mine.txt"] == b"new"
            continue
        apply(victim)
        assert b"original" in contents(victim.dir).values()
        assert not list(victim.dir.glob("*.tmp"))


def test_files_saved_between_the_kill_and_the_recovery_are_kept(store):
    killed_once_recorded(store)
    (store.dir / "dialogue/001.reply.md").write_bytes(b"a second reply")
    (store.dir / "report.md").write_bytes(b"my notes")
    recover(store)
    now = contents(store.dir)
    assert (now["dialogue/001.reply.md"], now["dialogue/archive/001.reply.md"]) == (b"a second reply", REPLY)
    assert (now["report.md"], now["report.kept-1.md"]) == (b"new", b"my notes")


def test_a_setting_edited_between_the_kill_and_the_recovery_stays_an_edit(store):
    killed_once_recorded(store)
    edit(store, "mode: full", "mode: lite")
    assert store.read().edits == {"mode": ("lite", 5)}
    recover(store)
    assert (store.read().state.stage, store.read().edits) == ("revise", {"mode": ("lite", 5)})


def test_a_move_whose_staged_copy_was_lost_leaves_its_source(store):
    killed_once_recorded(store)
    shutil.rmtree(store.dir / ".sdp/staged")
    recover(store)
    assert (store.dir / "dialogue/001.reply.md").read_bytes() == REPLY
    assert (store.read().state.stage, store.read().state.revision) == ("revise", 2)


def test_a_journal_from_an_earlier_revision_is_discarded(store):
    killed_once_recorded(store)
    journal = (store.dir / ".sdp/journal").read_bytes()
    step(store)
    before = contents(store.dir)
    (store.dir / ".sdp/journal").write_bytes(journal)
    assert store.read().state.revision == 3
    assert [(f.mended, "discarded" in f.problem) for f in examine(store)] == [(True, True)]
    assert contents(store.dir) == before


@pytest.mark.parametrize("path", ["../escaped", "ABSOLUTE", "link/escaped", ".git/config", "a/.GIT/config"])
def test_a_journal_cannot_name_a_path_beyond_the_project(store, tmp_path, path):
    killed_once_recorded(store)
    with suppress(OSError):
        (store.dir / "link").symlink_to(tmp_path)
    edit(store, "work/v2/a.txt", path.replace("ABSOLUTE", (tmp_path / "escaped").as_posix()), ".sdp/journal")
    recover(store)
    assert not (tmp_path / "escaped").exists()
    assert not list(store.dir.rglob("config"))


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs the path of an open file")
def test_each_stage_of_a_commit_is_synced_before_the_next_begins(store, monkeypatch):
    order = []
    replace = os.replace

    def name(path):
        return os.path.relpath(path, store.dir.resolve())

    monkeypatch.setattr(
        os, "fsync", lambda fd: order.append(f"sync {name(os.readlink(f'/proc/self/fd/{fd}'))}")
    )
    monkeypatch.setattr(os, "replace", lambda a, b: (order.append(f"put {name(b)}"), replace(a, b)))
    commit(store)
    staged = order[: order.index("sync .sdp/staged/journal")]
    assert {f"sync .sdp/staged/{part}" for part in (1, 3, 4, 5, 6, 7)} <= set(staged)
    stages = [
        "sync .sdp/staged/journal",
        *("sync .sdp/staged", "put .sdp/journal", "sync .sdp", "sync audit.jsonl"),
        *("put dialogue/archive/001.reply.md", "sync dialogue/archive", f"put {STATE_FILE}", "sync ."),
    ]
    rest = iter(order)
    assert [stage for stage in stages if stage not in rest] == []
