"""The real `sdp watch`, with replies saved as people and editors save them."""

import json
import os
import queue
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

import pytest

from tests.support import PASS, REBUT, RESOLVED, REVIEW, command

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and file rules")


@pytest.fixture
def watch(desk):
    started = []

    def start(*options):
        started.append(Watch(*options))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()


class Watch:
    def __init__(self, *options):
        self.process = subprocess.Popen(
            command("watch", *options), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        self.lines, self.seen = queue.Queue(), ""
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.lines.put(line)

    def says(self, words):
        while True:
            line = self.lines.get(timeout=30)
            self.seen += line
            assert "Traceback" not in line
            if words in line:
                return line


@pytest.mark.parametrize("options", [(), ("--poll",)])
def test_replies_saved_slowly_by_rename_and_under_any_name_lead_to_the_gate(desk, watch, options):
    loop = watch(*options)
    loop.says("001-review.handoff.md")
    text = desk.wrap(REVIEW)
    with open(desk.handoff["reply_path"], "w", encoding="utf-8") as file:
        for start in range(0, len(text), 40):
            file.write(text[start : start + 40])
            file.flush()
            time.sleep(0.05)
    loop.says("002-rebut.handoff.md")
    desk.drop(REBUT, "reply.crdownload").rename(desk.handoff["reply_path"])
    loop.says("003-check.handoff.md")
    desk.drop(RESOLVED, "from the chat.txt")
    loop.says("Waiting for you")

    assert loop.process.poll() is None
    assert desk.status["state"] == "gate"
    assert desk.point("SUGGEST-1")["state"] == "rejected"
    desk.project.approve("final")
    assert loop.process.wait(30) == 0


def test_half_a_reply_moves_nothing_until_the_rest_comes(desk, watch):
    loop = watch()
    loop.says("001-review.handoff.md")
    path, text = Path(desk.handoff["reply_path"]), desk.wrap(REVIEW)
    path.write_text(text[: text.index("stale price back")], encoding="utf-8")
    loop.says("cut_off")
    assert desk.handoff["kind"] == "review"
    path.write_text(text, encoding="utf-8")
    loop.says("002-rebut.handoff.md")
    assert desk.point("BLOCK-1")["title"] == "A reader can put a stale price back"


@posix
def test_ctrl_c_ends_it_and_a_later_reply_is_still_taken(desk, watch):
    loop = watch()
    loop.says("001-review.handoff.md")
    loop.process.send_signal(signal.SIGINT)
    loop.says("Stopped.")
    assert loop.process.wait(30) == 0
    desk.drop(PASS)
    assert desk.status["state"] == "gate"


def test_json_gives_one_status_a_line(desk, watch):
    loop = watch("--json")
    assert json.loads(loop.says('{"project"'))["state"] == "waiting"
    desk.drop(PASS)
    assert json.loads(loop.says('"state": "gate"'))["taken"][0]["ok"]


def test_a_state_file_in_the_middle_of_an_edit_does_not_end_it(desk, watch):
    loop = watch()
    loop.says("001-review.handoff.md")
    path = desk.dir / "PROJECT_STATE.yaml"
    good = path.read_bytes()
    path.write_bytes(good[:200])
    loop.says("PROJECT_STATE.yaml")
    path.write_bytes(good)
    desk.drop(PASS)
    loop.says("Waiting for you")


@posix
def test_a_project_that_is_moved_away_ends_it_with_an_error(desk, watch, tmp_path):
    loop = watch()
    loop.says("001-review.handoff.md")
    shutil.move(desk.dir, tmp_path / "elsewhere")
    loop.says("Error:")
    assert loop.process.wait(30) == 2
