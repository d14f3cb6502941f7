import threading
from concurrent.futures import ThreadPoolExecutor

from sdp.memory.notes import Memory, memories, remember
from sdp.store import disk


def test_two_threads_that_store_the_same_memory_both_succeed(tmp_path, monkeypatch):
    both_have_written, rename = threading.Barrier(2, timeout=20), disk.rename
    monkeypatch.setattr(disk, "rename", lambda *paths: (both_have_written.wait(), rename(*paths)))
    memory = Memory(member="Ann", project="p", at="2026-01-01T00:00:00Z", question="Why?", notes=["So."])
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: remember(tmp_path, "a debate", memory), range(2)))
    assert memories(tmp_path, "Ann") == ([memory], [])
