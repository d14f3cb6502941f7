"""One command decodes a reply once, lists the inbox once, and loads the work once."""

import os
import sys
from collections import Counter
from pathlib import Path

import pytest

import sdp
from sdp.model.work import Work
from sdp.text.decode import decode
from sdp.workspace.files import Files
from tests.support import ANSWERS, REBUT, REVIEW


def effects_of(action, monkeypatch):
    """Counts the decodings of each text, the listings of dialogue/, and the loads of a work's record."""
    counts = Counter()

    def note(frame, event, _):
        if event == "call" and frame.f_code is decode.__code__ and b"SDP-REPLY" in frame.f_locals["data"]:
            counts[frame.f_locals["data"]] += 1
        elif event == "call" and frame.f_code is Files.load.__code__:
            counts["work loaded"] += any(value is Work for value in frame.f_locals.values())

    def counting(list_folder):
        def listed(path="."):
            counts["inbox listed"] += str(path).endswith("dialogue")
            return list_folder(path)

        return listed

    for name in ("scandir", "listdir"):
        monkeypatch.setattr(os, name, counting(getattr(os, name)))
    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return counts


@pytest.mark.parametrize("name", ["", "from the chat.txt"])
@pytest.mark.parametrize(("before", "body", "then"), [([], REVIEW, "rebut"), ([REVIEW], REBUT, "check")])
def test_status_takes_a_saved_reply_in_with_one_of_each(desk, monkeypatch, before, body, then, name):
    saved = desk.reply(*before).drop(body, name).read_bytes()

    counts = effects_of(sdp.Project(desk.dir).status, monkeypatch)

    assert (counts[saved], counts["inbox listed"], counts["work loaded"]) == (1, 1, 1)
    assert desk.handoff["kind"] == then


def test_submit_decodes_a_repair_and_the_refused_reply_once_each(desk, monkeypatch):
    refused, repair = desk.wrap(ANSWERS).encode(), desk.wrap("VERDICT: pass").encode()
    assert not desk.project.submit(refused)["ok"]

    counts = effects_of(lambda: sdp.Project(desk.dir).submit(repair), monkeypatch)

    assert (counts[refused], counts[repair], counts["work loaded"]) == (1, 1, 1)
    assert desk.status["handoffs"] == []


def test_a_refused_file_that_has_grown_is_decoded_once(desk, monkeypatch):
    path, whole = Path(desk.handoff["reply_path"]), desk.wrap(REVIEW).encode()
    path.write_bytes(whole[:80])
    assert not desk.status["taken"][0]["ok"]
    path.write_bytes(whole)

    assert effects_of(sdp.Project(desk.dir).status, monkeypatch)[whole] == 1
    assert desk.handoff["kind"] == "rebut"
