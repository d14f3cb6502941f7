"""A docx through a review, as its owner sees it."""

import shutil
from pathlib import Path

import pytest

import sdp
from sdp import InputError
from tests.support import ANSWERS, cli, edit
from tests.tracked.word import NAME, WordDesk, accepted, comments, field, p, parts, save, settled, start

PARAGRAPHS = ("Entries live for ten minutes.", "We delete the key, then commit.", "The chart shows a rise.")
BLOCKS = (*map(p, PARAGRAPHS), p("As ", field("REF top", "Table 1"), " shows."))
TEN = ("ten minutes", "an hour")
LOCK = '<w:documentProtection w:edit="readOnly" w:enforcement="1"/>'


@pytest.fixture
def original(here):
    return save(*BLOCKS)


def test_apply_writes_each_edit_with_its_finding_and_keeps_the_original(original):
    desk = start().find("ten minutes", "delete the key, then commit")
    assert "become Word's tracked changes" in desk.text
    desk.fix(("delete the key, then commit", "commit, then delete the key"), TEN)
    assert Path(NAME).read_bytes() == original
    result = desk.finish()
    assert accepted(result)[:2] == ["Entries live for an hour.", "We commit, then delete the key."]
    assert settled(result, "del") == settled(original, "del")
    assert comments(result)[0] == (
        "BLOCK-1 (fixed): Fault 1\nauthor: fixed. Reworded BLOCK-1.",
        "ten minutesan hour",
    )
    assert [text[:7] for text, _ in comments(result)] == ["BLOCK-1", "BLOCK-2"]
    assert (desk.dir / "backup/1" / NAME).read_bytes() == original
    assert desk.project.apply()["written"] == []
    save(p("Accepted in Word, and worked on."))
    assert desk.project.apply()["written"] == []


def test_the_gate_and_apply_both_name_an_edit_that_becomes_a_comment(original):
    desk = start().find("Table 1").fix(("Table 1", "Table 2"))
    (alarm,) = (one for one in desk.project.gate()["alarms"] if "becomes a comment" in one)
    assert "“As Table 1 shows.”" in alarm
    assert "a field" in alarm
    desk.project.approve("final")
    assert "for you to make by hand, in report.docx: “As Table 1 shows.”" in cli("apply").output
    assert desk.status["next"][0].startswith("In report.docx, make the edits")
    ((text, _),) = comments(result := Path(NAME).read_bytes())
    assert "Now: As Table 1 shows.\nApproved: As Table 2 shows.\nBLOCK-1" in text
    assert accepted(result) == accepted(original)


def test_an_edit_away_from_every_quote_is_not_given_out_as_certain(original):
    desk = start().find("The chart shows").fix(TEN)
    assert comments(desk.finish())[0][0].startswith("Probably for this finding:\nBLOCK-1")


def test_an_edit_at_any_place_that_a_quote_fits_is_for_that_finding(here):
    save(p("It costs ten euros."), p("Other words."), p("All in all, ten euros."))
    desk = start().find("ten euros").fix(("all, ten", "all, twelve"))
    assert comments(desk.finish())[0][0].startswith("BLOCK-1")


def test_a_quote_that_is_a_little_off_still_finds_its_paragraph(original):
    desk = start().find("We delete the key, then commits")
    assert comments(desk.project.docx()) == [
        ("BLOCK-1 (open): Fault 1\n“We delete the key, then commits”", PARAGRAPHS[1])
    ]


def test_a_fixed_with_no_edit_waits_for_the_persons_file(original):
    desk = start().find("ten minutes").fix()
    assert desk.status["state"] == "needs_input"
    mine = save(p("Entries live for a day."), *BLOCKS[1:])
    assert desk.status["state"] == "gate"
    assert desk.finish() == mine


@pytest.mark.parametrize("elsewhere", [False, True])
def test_the_persons_new_file_is_joined_with_the_edits_for_other_findings(original, elsewhere):
    desk = start().find("ten minutes", "a rise").fix(TEN)
    assert "Put the fixes for BLOCK-2 into report.docx" in desk.status["next"][0]
    mine = save(*BLOCKS[:2], p("The chart shows a fall."), BLOCKS[3], name="new.docx" if elsewhere else NAME)
    if elsewhere:
        desk.project.add("new.docx", name=NAME)
    assert desk.status["state"] == "gate"
    desk.finish()
    result = Path("new.docx" if elsewhere else NAME).read_bytes()
    assert accepted(result)[:3] == ["Entries live for an hour.", PARAGRAPHS[1], "The chart shows a fall."]
    assert settled(result, "del") == settled(mine, "del")


def test_adding_the_file_as_it_is_ends_the_wait_and_keeps_the_edits(original):
    desk = start().find("ten minutes", "a rise").fix(TEN)
    desk.project.add(NAME)
    assert accepted(desk.finish())[0] == "Entries live for an hour."


def test_a_file_that_was_only_saved_again_keeps_its_new_formatting(original):
    desk = start().find("ten minutes")
    save(p(PARAGRAPHS[0], style="Quote"), *BLOCKS[1:])
    desk.fix(TEN)
    save(p(PARAGRAPHS[0], style="Caption"), *BLOCKS[1:])
    assert not desk.status["changed_files"]
    assert accepted(desk.finish())[0] == "<Caption>Entries live for an hour."


def test_the_persons_later_words_are_never_written_over_unasked(original):
    desk = start().find("ten minutes").fix(TEN)
    mine = save(*BLOCKS, p("My own line."))
    with pytest.raises(InputError, match="you changed it too"):
        desk.finish()
    desk.project.apply(to="copy")
    assert Path(NAME).read_bytes() == mine
    assert settled(Path("copy", NAME).read_bytes(), "del") == settled(original, "del")
    desk.project.apply(merge=True)
    assert accepted(Path(NAME).read_bytes())[::4] == ["Entries live for an hour.", "My own line."]


def test_a_file_that_is_damaged_by_then_is_left_alone_unless_forced(original):
    desk = start().find("ten minutes").fix(TEN)
    Path(NAME).write_bytes(original[:900])
    with pytest.raises(InputError, match="a damaged docx"):
        desk.finish()
    assert Path(NAME).read_bytes() == original[:900]
    desk.project.apply(force=True)
    assert accepted(Path(NAME).read_bytes())[0] == "Entries live for an hour."


def test_a_second_review_starts_from_what_the_person_made_of_the_first(original):
    start().find("ten minutes").fix(TEN).finish()
    mine = save(*BLOCKS, p("I kept the ten minutes."))
    desk = WordDesk(sdp.review(NAME, again=True))
    assert desk.project.work()["files"][NAME].startswith(PARAGRAPHS[0])
    desk.reply("BLOCK-2: Too vague\nQuote: a rise\nVERDICT: revise").fix(("a rise", "a doubling"))
    result = desk.finish()
    assert accepted(result)[:3] == [*PARAGRAPHS[:2], "The chart shows a doubling."]
    assert settled(result, "del") == settled(mine, "del")


def test_changes_of_a_second_review_join_those_that_are_still_open(original):
    Path("notes.md").write_text("One.\n", encoding="utf-8")
    start(NAME, "notes.md").find("ten minutes").fix(TEN).finish()
    Path("notes.md").write_text("Two.\n", encoding="utf-8")
    desk = WordDesk(sdp.review(NAME, "notes.md", again=True))
    desk.reply("BLOCK-2: Too long\nQuote: an hour\nVERDICT: revise").fix(("an hour", "an instant"))
    result = desk.finish()
    assert accepted(result)[0] == "Entries live for an instant."
    assert settled(result, "del") == settled(original, "del")
    assert [text[:7] for text, _ in comments(result)] == ["BLOCK-1", "BLOCK-2"]


def test_no_reply_deletes_a_docx(original):
    desk = start(NAME, "cache.md").find("Entries live for ten minutes.")
    assert desk.refused(f"BLOCK-1: fixed. Gone.\nSDP-DELETE: {NAME}") == ["bad_edit"]


def test_a_locked_docx_is_read_only_and_stays_so(here):
    save(*BLOCKS, settings=LOCK)
    desk = start().find("ten minutes")
    assert "You cannot edit report.docx" in desk.text
    assert desk.refused("BLOCK-1: fixed. Done.\n" + edit(*TEN, NAME)) == ["bad_edit"]
    desk.project.undo()
    desk.fix()
    mine = save(p("Entries live for an hour."))
    assert (desk.status["state"], desk.project.work()["read_only"]) == ("gate", [NAME])
    assert desk.finish() == mine


def test_a_project_that_was_stored_with_a_read_only_docx_waits_for_the_new_file_and_finishes(here):
    shutil.unpack_archive(Path(__file__).with_name("read-only-project.zip"), here)
    desk = WordDesk(sdp.Project(here / "workspace/report"))
    assert (desk.project.work()["read_only"], desk.project.doctor()) == ([NAME], [])
    assert desk.fix().status["state"] == "needs_input"
    mine = save(p("Entries live for an hour."))
    assert desk.handoff["kind"] == "check"
    assert desk.reply("BLOCK-1: resolved. It is short now.\nVERDICT: pass").finish() == mine


def test_the_report_is_the_document_with_every_finding_at_its_quote(original):
    start().reply(
        ANSWERS + "BLOCK-1: Wrong order\nQuote: “Delete the key … commit”\nWhy: A reader wins.\n"
        "SUGGEST-1: Say why\nQuote: ten minutes\nSUGGEST-2: Add a date\nQuote: not in there\nVERDICT: revise"
    )
    result = cli("report", "--format", "docx").stdout_bytes
    assert comments(result) == [
        ("BLOCK-1 (open): Wrong order\nWhy: A reader wins.", "delete the key, then commit"),
        ("SUGGEST-1 (open): Say why", "ten minutes"),
        (
            "SUGGEST-2 (open): Add a date\nThis finding has no place of its own in the document.\n"
            "“not in there”",
            PARAGRAPHS[0],
        ),
    ]
    assert settled(result, "ins") == settled(original, "ins")
    assert b"<w:ins " not in parts(result)["word/document.xml"]
    assert "File exists" in cli("report", "--format", "docx", "--to", NAME).output
    assert Path(NAME).read_bytes() == original
    cli("report", "--format", "docx", "--to", "review.docx")
    assert Path("review.docx").read_bytes() == result


def test_the_report_needs_one_docx(original):
    with pytest.raises(InputError, match="no docx"):
        sdp.review("cache.md").docx()
    shutil.copy(NAME, "annex.docx")
    project = sdp.review(NAME, "annex.docx")
    with pytest.raises(InputError, match="several"):
        project.docx()
    assert parts(project.docx("annex.docx")) == parts(original)


def test_an_edit_is_not_put_down_to_a_finding_only_for_sharing_its_paragraph(here):
    save(p("The constructor checks each board."), p("It sorts nodes. Then it runs. Ties keep their order."))
    desk = start().find("Ties keep their order", "The constructor checks each board")
    desk.fix((" Ties keep their order.", ""), ("It sorts", "The constructor checks twice. It sorts"))
    added, removed = (text for text, _ in comments(desk.finish()))
    assert added == "Made in answer to one of these:\nBLOCK-2: Fault 2\nBLOCK-1: Fault 1"
    assert removed.startswith("BLOCK-1")


def test_the_gate_points_to_the_words_that_changed_in_a_long_paragraph(here):
    save(p("So it goes on. " * 20 + PARAGRAPHS[0] + " And on."))
    start().find("ten minutes").fix(("for ten", "for five"))
    assert "↳ “for ten minutes.” → “for five minutes.”" in cli("show", "final").output


@pytest.mark.parametrize("way", ["apply", "add", "as"])
def test_the_persons_change_to_another_sentence_of_the_paragraph_is_merged(here, way):
    save(p(" ".join(PARAGRAPHS)))
    desk = start().find("ten minutes").fix(TEN)
    mine = save(p(" ".join(PARAGRAPHS).replace("delete", "drop")), name="new.docx" if way == "as" else NAME)
    if way != "apply":
        desk.project.add("new.docx" if way == "as" else NAME, name=NAME)
    desk.project.approve("final")
    desk.project.apply(merge=way == "apply")
    result = Path("new.docx" if way == "as" else NAME).read_bytes()
    assert accepted(result) == [f"Entries live for an hour. We drop the key, then commit. {PARAGRAPHS[2]}"]
    assert settled(result, "del") == settled(mine, "del")


def test_a_change_to_the_sentence_that_a_reply_edited_is_refused(here):
    save(p(" ".join(PARAGRAPHS)))
    desk = start().find("ten minutes").fix(TEN)
    save(p(" ".join(PARAGRAPHS).replace("Entries", "Keys")))
    with pytest.raises(InputError, match="cannot be merged"):
        desk.project.add(NAME)
