"""Tests and reproducers on Windows Python."""

import time

from tests.proof import shop
from tests.windows.test_under_wine import THREE, save_reply

# A child whose parent has ended, and which goes on writing until it is ended too.
ORPHAN = """import subprocess, sys, time
if sys.argv[2:] == ["child"]:
    for _ in range(600):
        with open(sys.argv[1], "a") as file:
            file.write("x")
        time.sleep(0.1)
elif sys.argv[2:] == ["parent"]:
    subprocess.Popen([sys.executable, __file__, sys.argv[1], "child"])
else:
    subprocess.run([sys.executable, __file__, sys.argv[1], "parent"])
    time.sleep(60)
"""


def hand_in(wine, here, body):
    save_reply(wine, here, body)
    wine.sdp("submit", "reply.txt")


def test_a_fix_is_sent_back_mended_and_proven(wine, here):
    (here / "prices.py").write_bytes(shop.PRICES.replace("\n", "\r\n").encode())
    (here / "checks.py").write_text(shop.CHECKS, encoding="utf-8")
    wine.sdp("review", "prices.py", *THREE, "--test", 'python "checks.py" && echo fine')
    hand_in(wine, here, shop.review_with())
    hand_in(wine, here, shop.BAD_FIX)
    assert "halves are lost" in wine.sdp("test", status=1)
    hand_in(wine, here, shop.MEND)
    assert "check the fixes" in wine.sdp("next")
    assert wine.on_terminal("prove", "BLOCK-1", after="y/N", keys="y\r") == 0
    assert wine.json("show", "BLOCK-1")["proofs"][0]["result"] == "gone"
    assert (here / "prices.py").read_bytes() == shop.PRICES.replace("\n", "\r\n").encode()


def test_a_timeout_ends_a_child_whose_parent_is_gone(wine, here, tmp_path):
    (here / "orphan.py").write_text(ORPHAN, encoding="utf-8")
    mark = tmp_path / "alive"
    wine.sdp("review", "cache.md", *THREE, "--set", "test_seconds=8")
    assert "past 8 seconds" in wine.sdp("test", f"python orphan.py Z:{mark}", status=1)
    written = mark.stat().st_size
    time.sleep(1)
    assert 0 < written == mark.stat().st_size
