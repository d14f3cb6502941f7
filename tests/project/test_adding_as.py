"""`sdp add FILE --as NAME`, where replies have edited NAME."""

import pytest

from tests.support import DESIGN, FIX, REBUT, RESOLVED, REVIEW, cli, edit

FIXED = DESIGN.replace("delete the key, then commit", "commit, then delete the key")
DROPS = "v3 drops the replies' edits to cache.md"


@pytest.mark.parametrize("text", ["Extra.\n" + DESIGN, DESIGN.replace("On a price", "On any price")])
def test_a_text_that_lacks_a_fix_reopens_its_finding_and_says_so(desk, here, text):
    desk.reply(REVIEW, REBUT, RESOLVED)
    (here / "new.md").write_text(text, encoding="utf-8")
    said = cli("add", "new.md", "--as", "cache.md")
    assert said.exit_code == 0
    assert DROPS in said.output
    assert desk.project.work()["files"] == {"cache.md": text}
    assert (desk.project.gate()["blocking"], desk.status["verdict"]) == (["BLOCK-1"], "revise")
    assert DROPS in desk.project.report()["markdown"]
    desk.project.undo()
    assert (desk.point("BLOCK-1")["state"], desk.status["warnings"]) == ("resolved", [])


def test_a_text_that_has_the_fix_reopens_nothing(desk, here):
    desk.reply(REVIEW, REBUT, RESOLVED)
    (here / "new.md").write_text("Extra.\n" + FIXED, encoding="utf-8")
    assert DROPS not in cli("add", "new.md", "--as", "cache.md").output
    assert desk.point("BLOCK-1")["state"] == "resolved"


@pytest.mark.parametrize("how", [("new.md", "--as", "cache.md"), ("cache.md", "--replace")])
def test_an_accepted_suggestion_whose_edit_is_dropped_is_asked_again(desk, here, how):
    metric = edit("ten minutes.", "ten minutes. The metric is hit_rate.")
    desk.reply(REVIEW, f"BLOCK-1: fixed. Reordered.\nSUGGEST-1: accepted. Named.\n{FIX}{metric}", RESOLVED)
    (here / how[0]).write_text("Extra.\n" + DESIGN, encoding="utf-8")
    assert DROPS in cli("add", *how).output
    assert desk.point("SUGGEST-1")["state"] == "open"
    desk.project.reject("final", note="Fix them again.")
    assert "SUGGEST-1: <accepted or rejected>" in desk.text
