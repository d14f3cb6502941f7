"""Several reviewers on one review: blind, the strictest verdict, absences, and one check for all."""

import sys
from itertools import permutations
from pathlib import Path

import pytest

import sdp
from tests.puppet import fill
from tests.reviewers.table import (
    DISPUTED,
    FIXED,
    LIFETIME,
    STALE,
    STALE_TOO,
    Table,
    checked,
    review,
)
from tests.support import cli, cli_json


def test_no_reviewer_sees_anothers_words_and_each_gets_a_handoff(three):
    assert three.waiting == [("ann", "review"), ("bob", "review"), ("cy", "review")]
    three.say(ann=review(STALE))
    three.project.note("Keep the API.")  # writes the open handoffs again
    assert "stale price back" not in three.text_of("bob") + three.project.report()["markdown"]
    assert [(one["state"], one["verdict"]) for one in three.status["reviewers"]] == [
        ("answered", None),
        ("waiting", None),
        ("waiting", None),
    ]


@pytest.mark.parametrize("order", list(permutations(["ann", "bob", "cy"])))
def test_the_order_of_the_replies_changes_nothing(three, order):
    said = {"ann": review(STALE), "bob": review(), "cy": review(LIFETIME, STALE_TOO, verdict="reject")}
    three.say(**{seat: said[seat] for seat in order})
    assert (three.status["state"], three.status["verdict"]) == ("gate", "reject")
    assert three.findings == {"BLOCK-1": ["ann", "cy"], "BLOCK-2": ["cy"]}


def test_two_passes_do_not_outvote_one_finding(three):
    three.say(ann=review(), bob=review(STALE), cy=review())
    assert (three.status["verdict"], three.status["open_blocking"]) == ("revise", 1)
    assert three.point("BLOCK-1")["reviewers"] == 3


def test_one_check_serves_all_and_sees_every_wording(two):
    two.say(ann=review(STALE), bob=review(STALE_TOO), author=FIXED)
    assert two.waiting == [("ann", "check")]
    assert all(words.split("\n")[0] in two.text for words in (STALE, STALE_TOO))
    two.say(ann=checked(b1="resolved"))
    assert (two.status["verdict"], two.status["open_blocking"]) == ("pass", 0)
    for screen in (cli("show", "final").output, two.project.report()["markdown"]):
        assert "aised by 2 of 2 (ann, bob)" in screen
        assert STALE_TOO.split("\n")[0] in screen


def test_a_seat_with_a_dispute_checks_the_fixes_in_the_same_paste(two):
    two.say(ann=review(STALE), bob=review(LIFETIME), author=f"BLOCK-2: {DISPUTED}\n{FIXED}")
    assert two.waiting == [("bob", "check")]
    assert two.handoff["must_answer"] == ["BLOCK-1", "BLOCK-2"]


def test_each_dispute_goes_back_to_whoever_raised_it(three):
    three.say(ann=review(STALE), bob=review(), cy=review(LIFETIME))
    three.say(author=f"BLOCK-1: {DISPUTED}\nBLOCK-2: {DISPUTED}")
    assert {one["seat"]: one["must_answer"] for one in three.status["handoffs"]} == {
        "ann": ["BLOCK-1"],
        "cy": ["BLOCK-2"],
    }
    assert "flash sale" not in three.text_of("ann")


@pytest.mark.parametrize("holds", ["ann", "bob"])
def test_a_joined_finding_stands_while_one_who_raised_it_holds_to_it(two, holds):
    gives_way = {"ann": "bob", "bob": "ann"}[holds]
    two.say(ann=review(STALE), bob=review(STALE_TOO), author=f"BLOCK-1: {DISPUTED}")
    two.say(**{holds: checked(b1="unresolved"), gives_way: checked(b1="withdrawn")})
    assert (two.point("BLOCK-1")["state"], two.status["verdict"]) == ("unresolved", "revise")
    two.say(author=f"BLOCK-1: {DISPUTED} See the schema.")
    assert two.waiting == [(holds, "check")]
    two.say(**{holds: checked(b1="withdrawn")})
    assert (two.status["state"], two.status["open_blocking"]) == ("gate", 0)


@pytest.mark.parametrize("word", ["withdrawn", "resolved"])
def test_a_seat_that_is_absent_from_a_dispute_does_not_give_way(two, word):
    two.say(
        ann=review(STALE),
        bob=review(STALE_TOO),
        author=f"BLOCK-1: {DISPUTED}",
    )
    two.say(ann=checked(b1=word)).project.skip("bob")
    gate = two.project.gate()
    assert (gate["blocking"], gate["verdict"]) == (["BLOCK-1"], "revise")
    assert any("bob did not answer a check" in alarm for alarm in gate["alarms"])


def test_the_check_of_an_absent_seat_goes_to_the_next_and_with_none_left_is_flagged(two):
    two.say(ann=review(STALE), bob=review(), author=FIXED).project.skip("ann")
    assert two.waiting == [("bob", "check")]
    two.project.skip()
    assert two.status["state"] == "gate"
    assert "unchecked" in two.point("BLOCK-1")["flags"]


def test_an_absent_reviewer_is_named_and_never_agrees(three):
    three.say(ann=review(), cy=review())
    assert "`sdp skip bob`" in three.status["next"][-1]
    assert cli("skip", "Bob", "--reason", "quota spent").exit_code == 0
    gate = three.project.gate()
    assert "bob is absent (quota spent), which does not count as agreement." in gate["alarms"]
    assert [row[:3] for row in gate["tables"][0]["rows"]] == [
        ["ann", "v1", "pass"],
        ["bob", "v1", "absent"],
        ["cy", "v1", "pass"],
    ]
    three.project.undo()
    assert three.waiting == [("bob", "review")]


def test_somebody_must_review(two, desk):
    two.project.skip("ann")
    for project in (two.project, desk.project):
        with pytest.raises(sdp.IllegalMove, match="cannot go on without"):
            project.skip()


def test_the_author_cannot_be_skipped(two):
    two.say(ann=review(STALE), bob=review())
    with pytest.raises(sdp.IllegalMove, match="cannot go on without"):
        two.project.skip("author")


def test_the_estimate_counts_a_review_for_each_and_one_check(three):
    seats = {one["seat"]: one for one in three.status["estimate"]["seats"]}
    assert {seat: one["pastes"] for seat, one in seats.items()} == {"ann": 2, "bob": 1, "cy": 1, "author": 1}
    assert seats["bob"]["tokens"] == seats["cy"]["tokens"]
    assert [mode["mode"] for mode in three.status["estimate"]["cheaper"]] == ["lite", "same-model"]


def test_in_same_model_mode_the_author_stands_in_once_and_switching_back_wastes_no_reply(three):
    to_cy = three.of("cy")
    three.say(ann=review(STALE)).project.set({"mode": "same-model"})
    assert three.waiting == [("author", "review")]
    three.project.set({"mode": "full"})
    assert three.project.submit(three.wrap(review(), to_cy))["ok"]
    assert three.waiting == [("bob", "review")]


def test_checks_that_lite_mode_dropped_all_come_back(two):
    two.say(ann=review(STALE), bob=review(STALE_TOO), author=f"BLOCK-1: {DISPUTED}")
    before = two.status["handoffs"]
    two.project.set({"mode": "lite"})
    two.project.set({"mode": "full"})
    assert two.status["handoffs"] == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--reviewer", "ann", "--reviewer", "ANN"], "named twice"),
        (["--reviewer", "author"], "cannot be a reviewer's name"),
        (["--reviewer", "api:openai/x"], "cannot be a reviewer's name"),
        (["--reviewer", "2"], "cannot be a reviewer's name"),
        (["--reviewer", ""], "cannot be a reviewer's name"),
        (["--reviewer", "ann=nowhere"], "nowhere"),
        (["--reviewer", "ann", "--mode", "same-model"], "Same-Model"),
        (["--reviewer", "ann", "--panel"], "its own reviewers"),
    ],
)
def test_a_bad_seating_is_refused_and_leaves_no_project(here, words, cause):
    result = cli("review", "cache.md", *words)
    assert result.exit_code == 2
    assert cause in result.output
    assert not (here / "workspace").exists()


def by_program(here, name, body):
    """A route to a program that gives this reply to any handoff."""
    program = here.parent / f"{name}.py"
    id = "re.search(r'SDP-REPLY: \\S+', sys.stdin.read())[0]"
    program.write_text(f"import re, sys\nprint({id}, {body!r}, 'SDP-END', sep='\\n')", encoding="utf-8")
    return f'{name}=cmd:"{sys.executable}" "{program}"'


def test_one_reviewer_goes_by_its_route_while_another_is_pasted(here):
    routed = by_program(here, "ann", review(STALE).removeprefix(review().removesuffix("VERDICT: pass")))
    status = cli_json("review", "cache.md", "--once", "--reviewer", routed, "--reviewer", "通义")
    assert [(one["seat"], one["state"]) for one in status["reviewers"]] == [
        ("ann", "answered"),
        ("通义", "waiting"),
    ]


def test_once_is_not_clear_while_one_reviewer_could_not_review(here):
    ann = by_program(here, "ann", f"SUGGEST-1: {LIFETIME}\nVERDICT: pass")
    statuses = [
        cli("review", "cache.md", "--once", "--reviewer", ann, "--reviewer", bob).exit_code
        for bob in (by_program(here, "bob", "VERDICT: pass"), by_program(here, "cy", "VERDICT: revise"))
    ]
    assert statuses == [0, 1]


def test_research_seats_them_at_each_design_review_and_nowhere_else(here):
    table = Table(sdp.init("r", brief="Caches", from_stage="architecture", reviewers=["ann", "bob"]))
    for stage in ("architecture", "experiment"):
        assert table.project.submit(fill(table.text))["ok"]
        table.project.ask("cy")
        assert table.waiting == [("ann", "review"), ("bob", "review"), ("cy", "review")]
        for seat in ("ann", "bob", "cy"):
            assert table.project.submit(fill(table.text_of(seat)))["ok"]
        assert len(table.project.gate(stage)["tables"][0]["rows"]) == 3
        table.project.approve(stage)
    assert len(table.project.report()["reviewers"]) == 6
    with pytest.raises(sdp.IllegalMove, match="takes no further reviewers"):
        table.project.ask("cy")


def test_a_flow_without_reviewers_says_so(here):
    result = cli("init", "d", "--flow", "debate", "--brief", "Shard?", "--reviewer", "ann")
    assert result.exit_code == 2
    assert "takes no further reviewers" in result.output


def test_a_route_that_fails_is_no_verdict_and_the_others_replies_are_kept(here):
    ann, broken = by_program(here, "ann", "VERDICT: pass"), f'bob=cmd:"{sys.executable}" -c "exit(1)"'
    result = cli("review", "cache.md", "--once", "--reviewer", ann, "--reviewer", broken)
    assert result.exit_code == 5
    assert "go on without bob" in result.output
    assert "bob is absent" in cli("skip", "bob").output
    assert sdp.Project().status()["verdict"] == "pass"


def test_a_reply_saved_under_another_reviewers_name_costs_that_reviewer_nothing(three):
    ann, bob = three.of("ann"), three.of("bob")
    Path(bob["reply_path"]).write_text(three.wrap(review(STALE), ann), encoding="utf-8")
    assert three.waiting == [("bob", "review"), ("cy", "review")]
    assert (three.of("bob")["problems"], three.status["strays"]) == ([], [])
    assert "stale price back" in Path(ann["reply_path"]).read_text("utf-8")


@pytest.mark.parametrize("how", ["status", "submit"])
@pytest.mark.parametrize("body", [review(STALE), "VERDICT: pass", "NEED: cache.md"])
def test_a_reply_under_another_seats_name_costs_that_seat_nothing(two, body, how):
    right, wrong = (Path(two.of(seat)["reply_path"]) for seat in ("ann", "bob"))
    text = two.wrap(body, two.of("ann"))
    wrong.write_text(text, encoding="utf-8")
    cli(*([how, wrong] if how == "submit" else [how]))
    later = two.status
    assert (later["taken"], two.of("bob")["problems"]) == ([], [])
    assert (right.read_text("utf-8"), wrong.exists()) == (text, False)


def test_two_replies_under_each_others_names_are_both_taken_and_kept(two):
    ann, bob = two.of("ann"), two.of("bob")
    texts = {two.wrap(review(STALE), ann): bob, two.wrap(review(LIFETIME), bob): ann}
    for text, other in texts.items():
        Path(other["reply_path"]).write_text(text, encoding="utf-8")
    assert [one["ok"] for one in two.status["taken"]] == [True, True]
    assert (two.status["taken"], two.waiting) == ([], [("author", "rebut")])
    assert {path.read_text("utf-8") for path in two.dir.glob("dialogue/*.reply*")} == {*texts}


def test_a_second_try_under_another_seats_name_is_renamed_and_the_first_is_kept(two):
    ann, bob = two.of("ann"), two.of("bob")
    texts = [two.wrap(body, ann) for body in ("VERDICT: pass", review(STALE))]
    for text, handoff, ok in zip(texts, (ann, bob), (False, True), strict=True):
        Path(handoff["reply_path"]).write_text(text, encoding="utf-8")
        assert [one["ok"] for one in two.status["taken"]] == [ok]
    assert (two.status["taken"], two.status["strays"], two.of("bob")["problems"]) == ([], [], [])
    assert {path.read_text("utf-8") for path in two.dir.glob("dialogue/*.reply*")} == {*texts}
