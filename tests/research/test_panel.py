import pytest

import sdp
from sdp import IllegalMove, InputError
from sdp.api import internal
from tests.puppet import fill

MEMBERS = [f"{side}-{reader}" for side in "AB" for reader in ("strict", "novelty", "outside")]
MARKS = {
    "NOVELTY": 10,
    "SOUNDNESS": 5,
    "SIGNIFICANCE": 4,
    "CLARITY": 6,
    "REPRODUCIBILITY": 1,
    "RELATED-WORK": 2,
}


@pytest.fixture
def panel(lab):
    return lambda **settings: lab.wrap(sdp.review("paper.md", panel=True, settings=settings))


def overall(*scores):
    return {member: {"OVERALL": score} for member, score in zip(MEMBERS, scores, strict=True)}


def test_the_author_first_rejects_its_own_paper_for_three_flaws(lab):
    lab = lab("panel", ["paper.md"])
    taken = lab.project.validate(fill(lab.text, counts={"FLAW": 2}))
    assert [problem["code"] for problem in taken["problems"]] == ["missing_part"]
    lab.play()
    assert [h["must_answer"] for h in lab.status["handoffs"]] == [["RISK-1", "QUESTION-1", "FOCUS-1"]] * 2


def test_the_two_sides_are_blind_to_each_other_and_findings_get_ids_in_seat_order(panel):
    panel = panel()
    first, second = panel.status["handoffs"]
    assert [*first["members"], *second["members"]] == MEMBERS
    reply = fill(panel.project.next(to=second["id"])["text"], counts={"BLOCK": 1}, say={"title": "Seen by B"})
    assert panel.project.submit(reply)["ok"]
    panel.project.note("Write it again.")
    assert "Seen by B" not in panel.text
    panel.play(counts={"BLOCK": 1})
    assert [panel.point(f"BLOCK-{n}")["member"] for n in range(1, 7)] == MEMBERS


def test_code_computes_the_totals_and_a_rubric_changes_the_weights(panel, here):
    panel = panel()
    panel.to_gate(say={**MARKS, "ETHICS": 3})
    assert {row[0]: row[1] for row in panel.table("scores")}["weighted"] == "5.1"
    (here / "rubric.yaml").write_text(
        "```\nNovelty:\xa040%\nSoundness: 0\nrelated work: 0.1\n```", encoding="utf-8"
    )
    panel.project.set({"rubric": "rubric.yaml"})
    assert "| weighted | 6.1 |" in (panel.dir / "report.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("novelty: 20\nbeauty: 5\n", "no criterion", 2),
        ("novelty: much\n", "not a whole percentage", 1),
        ("", "", None),
    ],
)
def test_a_bad_rubric_names_its_line(panel, here, text, cause, line):
    (here / "rubric.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause or "rubric.yaml") as caught:
        panel(rubric="rubric.yaml")
    assert caught.value.line == line


def test_a_score_out_of_range_is_asked_for_again_of_that_member_alone(panel):
    panel = panel()
    assert not panel.project.submit(fill(panel.text, member={"A-novelty": {"OVERALL": 11}}))["ok"]
    assert "SDP-MEMBER: A-novelty\nOVERALL: <1 to 10>\nSDP-END" in panel.text
    panel.play()
    assert panel.handoff["members"][0] == "B-strict"


@pytest.mark.parametrize(
    ("scores", "flattery", "sameness"),
    [
        ((5, 6, 7, 8, 8, 9), 0, 0),
        ((6, 6, 7, 8, 8, 9), 1, 0),
        ((5, 7, 7, 8, 8, 9), 1, 0),
        ((8, 8, 8, 8, 8, 9), 2, 1),
    ],
)
def test_the_alarms_for_flattery_and_a_narrow_spread(panel, scores, flattery, sameness):
    panel = panel()
    panel.to_gate(member=overall(*scores))
    assert (len(panel.alarms("flattery")), len(panel.alarms("deviation"))) == (flattery, sameness)


@pytest.mark.parametrize("words", ["The proof of the bound skips a step", "界的证明跳过了一个步骤"])
def test_two_reviews_in_the_same_words_raise_an_alarm(panel, words):
    panel = panel()
    own = {member: {"title": f"unlike{'x' * n} remark{'y' * n}"} for n, member in enumerate(MEMBERS)}
    panel.to_gate(
        counts={"SUGGEST": 1}, member={**own, "A-strict": {"title": words}, "B-outside": {"title": words}}
    )
    assert panel.alarms("overlaps") == ["Sameness: the wording of A-strict and B-outside overlaps by 100%."]


def test_the_report_shows_what_both_found_and_where_they_differ(panel):
    panel = panel()
    played = panel.to_gate(
        counts={"BLOCK": 1}, say={"BLOCK": "agree", "BLOCK-1": "shared", "BLOCK-2": "disagree"}
    )
    assert [(h["kind"], h["seat"], len(h["must_answer"])) for h in played[2:]] == [
        ("cross-review", "reviewer", 3),
        ("cross-review", "author", 3),
        ("decision", "reviewer", 6),
    ]
    assert [panel.table(name)[0][0] for name in ("both_found", "they_differ")] == ["BLOCK-1", "BLOCK-2"]
    report = (panel.dir / "report.md").read_text("utf-8")
    assert "Where the sides differ" in report
    assert "not independent" in report


def test_the_decision_sorts_every_finding_and_what_must_be_fixed_blocks(panel):
    panel = panel()
    while panel.handoff["kind"] != "decision":
        panel.play(counts={"BLOCK": 1, "SUGGEST": 1})
    say = {"BLOCK": "dropped", "SUGGEST": "dropped", "BLOCK-1": "nice-to-have", "SUGGEST-1": "must-fix"}
    taken = panel.project.validate(fill(panel.text, say={**say, "DECISION": "accept"}))
    assert [problem["code"] for problem in taken["problems"]] == ["verdict_conflict"]
    panel.play(say=say)
    assert (panel.project.gate()["blocking"], panel.status["verdict"]) == (["SUGGEST-1"], "minor")
    assert panel.point("BLOCK-1")["flags"] == ["downgraded"]


def test_in_lite_the_other_model_gets_one_handoff_and_the_report_says_it_was_not_blind(panel):
    panel = panel(mode="lite")
    played = panel.to_gate(counts={"BLOCK": 1})
    (theirs,) = [handoff for handoff in played if handoff["seat"] == "reviewer"]
    assert (theirs["members"], theirs["must_answer"]) == (
        [*MEMBERS[3:], "B"],
        ["BLOCK-1", "BLOCK-2", "BLOCK-3"],
    )
    assert "B-strict" in panel.alarms("not blind")[0]


def test_reviews_that_each_had_their_own_handoff_are_independent(panel):
    panel = panel()
    for handoff in panel.status["handoffs"]:
        internal.split(panel.project, handoff["id"])
    assert len(panel.status["handoffs"]) == 6
    panel.to_gate()
    assert panel.alarms("independent") == []


def test_the_paper_can_go_back_twice_and_no_more(panel):
    panel = panel()
    panel.to_gate(counts={"BLOCK": 1})
    for _ in range(2):
        panel.project.reject("verdict", note="Revise.")
        assert [handoff["kind"] for handoff in panel.to_gate()] == ["rebut", "check"]
    assert panel.alarms("before the revision")
    assert not any("another round" in step for step in panel.status["next"])
    with pytest.raises(IllegalMove, match="2 revisions"):
        panel.project.reject("verdict", note="Again.")


def test_a_latex_paper_comes_with_its_includes(lab, here):
    (here / "main.tex").write_text("\\documentclass{article}\n\\input{method}\n", encoding="utf-8")
    (here / "method.tex").write_text("We sort before we sum.\n", encoding="utf-8")
    assert "We sort before we sum." in lab.wrap(sdp.review("main.tex", panel=True)).text
