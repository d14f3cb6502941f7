"""The answer to a repair note is merged with the refused try, and no finding is lost."""

from sdp.flows.round.kinds import REVIEW
from tests.reply import samples as s
from tests.reply.samples import ANSWERS, REBUTTING, REVIEWING, accepted, codes, meaning, read, reply, titles

SKIPPED = reply("RISK-1: Real.", "QUESTION-1: Yes.", s.FINDINGS, "VERDICT: revise")
BAD_EDIT = "SDP-EDIT: cache.md\nten hours\nSDP-WITH\none minute\nSDP-EDIT-END"


def test_a_repair_replaces_only_what_the_note_named():
    one = accepted(REVIEWING, SKIPPED, reply("FOCUS-1: Wrong.", "RISK-1: See above."))
    assert [answer.text for answer in one.answers] == ["Real.", "Yes.", "Wrong."]
    assert (len(one.raised), one.verdict) == (2, "revise")


def test_a_wrong_file_between_tries_loses_nothing():
    assert len(accepted(REVIEWING, SKIPPED, REVIEWING.text, reply("FOCUS-1: Wrong.")).raised) == 2


def test_a_reply_that_is_valid_alone_replaces_and_its_dropped_findings_are_named():
    judgement = read(
        REVIEWING, SKIPPED, reply(s.PLAIN_ANSWERS, "SUGGEST-1: Name the hit rate metric", "VERDICT: pass")
    )
    assert (judgement.problems, len(judgement.replies[0].raised)) == ([], 1)
    (notice,) = [notice for notice in judgement.notices if "drops" in notice]
    assert "BLOCK-1" in notice


def test_only_what_was_named_is_merged_even_if_valid_alone():
    asked = s.request(s.expect(REVIEW))
    first = reply(s.FINDINGS, "VERDICT: pass")
    assert len(accepted(asked, first, reply("VERDICT: revise")).raised) == 2
    assert codes(asked, first, reply("VERDICT: pass")) == ["verdict_conflict BLOCK-1 VERDICT"]


def test_more_findings_are_added_even_if_their_numbers_start_again():
    asked = s.request(s.expect(REVIEW, s.EXPOSED, min_blocking=2))
    one = accepted(asked, s.REVIEWED, reply("BLOCK-1: Keys never expire"))
    assert [point.id for point in one.raised] == ["BLOCK-1", "SUGGEST-1", "BLOCK-2"]


def test_a_point_that_was_cut_is_replaced_whole():
    for words in ("ader can put", "the key, then", "caches the old"):
        cut = s.REVIEWED[: s.REVIEWED.index(words)]
        assert meaning(REVIEWING, cut, reply(s.FINDINGS, "VERDICT: revise")) == meaning(REVIEWING, s.REVIEWED)


def test_a_point_that_was_cut_may_come_again_under_the_next_number():
    cut = s.REVIEWED[: s.REVIEWED.index("ader can put")] + "ader"
    one = accepted(REVIEWING, cut, reply(s.FINDINGS.replace("BLOCK-1", "BLOCK-2"), "VERDICT: revise"))
    assert [point.kind for point in one.raised] == ["blocking", "suggestion"]


def test_a_finding_gets_its_severity_once():
    first = reply(ANSWERS, "FINDING-1: The key has no owner\nWhy: Nobody rotates it.", "VERDICT: revise")
    for title in ("The key has no owner", "Secret is unowned"):
        one = accepted(REVIEWING, first, reply(f"BLOCK-1: {title}"))
        assert titles(one) == [("BLOCK-1", title)]
        assert "Nobody rotates it." in one.raised[0].text
    assert codes(REVIEWING, first, reply("VERDICT: revise")) == ["no_severity"]
    assert "no owner" in accepted(REVIEWING, first, reply("BLOCK-1: None")).loose


def test_an_unknown_points_text_is_kept_as_a_remark():
    first = SKIPPED.replace("RISK-1: Real.", "RISK-1: Real.\nFOCUS-2: Wrong order.")
    assert accepted(REVIEWING, first, reply("FOCUS-1: Wrong.")).loose == "FOCUS-2: Wrong order."


def test_a_status_that_changes_unasked_is_a_conflict():
    first = reply("BLOCK-1: disputed. See line 2.")
    again = reply("SUGGEST-1: accepted", "BLOCK-1: fixed.")
    assert codes(REBUTTING, first, again) == ["ambiguous conflict BLOCK-1"]


def test_a_bad_edit_is_replaced_and_good_ones_are_kept_once():
    first, mended = reply(s.STATUSES, s.EDIT, BAD_EDIT), BAD_EDIT.replace("hours", "minutes")
    for repair in (reply(mended), reply(s.EDIT, mended), reply(s.STATUSES, mended)):
        olds = [block.old for block in accepted(REBUTTING, first, repair).blocks]
        assert olds == ["delete the key, then commit", "ten minutes"]
    assert codes(REBUTTING, first, reply()) == ["bad_edit no_match"]


def test_an_open_block_is_asked_for_again_and_never_spliced():
    cut, rest = s.REBUTTED.split("then delete")
    assert "bad_edit malformed" in codes(REBUTTING, cut, rest)
    assert codes(REBUTTING, cut, reply()) == ["cut_off block cache.md"]
    assert accepted(REBUTTING, cut, rest, reply(s.EDIT)).blocks[0].text == "commit, then delete the key"
