from collections import Counter

import pytest

from sdp import IllegalMove, InputError
from tests.puppet import fill
from tests.support import edit

ONE_EACH = {"BLOCK": 1, "SUGGEST": 1}
FIVE = ["ideas", "novelty", "architecture", "experiment", "verdict"]


def findings_once(lab):
    """Each review raises findings and each check is content, as in a project that goes well."""
    played = []
    while lab.status["state"] in ("waiting", "needs_input"):
        if lab.status["state"] == "needs_input":
            lab.project.add("results.csv")
        strict = "least 5" in lab.text or (
            "至少" in lab.text.partition("<<<<<")[0] and lab.status["mode"] == "same-model"
        )
        reviews = lab.handoff["kind"] in ("review", "panel-review")
        played.append(lab.play(counts={**ONE_EACH, "BLOCK": 5 if strict else 1} if reviews else {}))
    return played


@pytest.mark.parametrize(
    ("mode", "lang", "pastes"),
    [
        ("full", "en", {"author": 11, "reviewer": 11}),
        ("lite", "zh", {"author": 14, "reviewer": 5}),
        ("same-model", "en", {"author": 22}),
    ],
)
def test_under_autopilot_it_stops_at_the_five_gates_and_takes_the_pastes_that_it_estimated(
    lab, mode, lang, pastes
):
    lab = lab(mode=mode, lang=lang, autopilot=True)
    stops, played = [], []
    while lab.status["state"] != "done":
        estimate = Counter({seat["seat"]: seat["pastes"] for seat in lab.status["estimate"]["seats"]})
        stage = findings_once(lab)
        if lab.gate["id"] != "verdict":
            assert Counter(handoff["seat"] for handoff in stage) == estimate
        played += stage
        stops.append(lab.gate["id"])
        lab.approve()
    assert stops == FIVE
    assert Counter(handoff["seat"] for handoff in played) == pastes
    passes = [(line["gate"], line["by"]) for line in lab.project.log() if line["event"] == "gate_passed"]
    assert [gate for gate, by in passes if by == "autopilot"] == ["draft"]
    archived = {path.name for path in (lab.dir / "dialogue/archive").iterdir()}
    assert archived == {stage["name"] for stage in lab.status["stages"]}
    points = lab.project.report()["points"]
    assert [p["id"] for p in points if p["kind"] in ("risk", "question", "focus") and not p["thread"]] == []


def test_a_killed_idea_cannot_be_picked_and_stays_ruled_out_with_its_reason(lab):
    lab = lab()
    lab.play()
    lab.play(say={"IDEA-1": "killed", "IDEA-2": "wounded"})
    assert lab.handoff["must_answer"] == ["IDEA-2", "IDEA-3"]
    lab.play()
    idea = lab.point("IDEA-1")
    assert idea["state"] == "killed"
    for pick in ([], ["IDEA-1"]):
        with pytest.raises(IllegalMove, match="pick"):
            lab.project.approve("ideas", pick=pick)
    lab.project.approve("ideas", pick=["IDEA-2"])
    for _ in range(2):
        assert idea["thread"][0]["text"] in lab.text.partition("## Ruled out")[2]
        assert "[IDEA-2]" in lab.text
        assert "IDEA-3" not in lab.text
        lab.to_gate()
        lab.approve()


def test_a_survivor_must_get_a_way_to_be_bolder(lab):
    lab = lab()
    lab.play(counts={"IDEA": 1})
    taken = lab.project.submit(fill(lab.text).replace("Bolder:", "And"))
    assert [(p["code"], p["point"]) for p in taken["problems"]] == [("missing_part", "IDEA-1")]
    lab.reply("IDEA-1: survives. Nothing is fatal.\nBolder: prove it for every order.")
    assert lab.handoff["kind"] == "defend"


def test_with_no_survivor_the_gate_offers_a_new_round(lab):
    lab = lab()
    assert len(lab.to_gate(say={"IDEA": "killed"})) == 2
    assert not any("approve" in step for step in lab.status["next"])
    lab.project.reject("ideas", note="Look at sorting.")
    assert "Look at sorting." in lab.text
    lab.to_gate()
    assert lab.project.gate()["picks"] == ["IDEA-4", "IDEA-5", "IDEA-6"]


@pytest.mark.parametrize(
    ("claim", "papers", "named", "field", "risk"),
    [
        ("low", 50, 3, "ai", "low"),
        ("medium", 30, 3, "other", "medium"),
        ("high", 50, 3, "ai", "high"),
        ("low", 49, 3, "ai", "unknown"),
        ("low", 29, 3, "other", "unknown"),
        ("low", 200, 2, "ai", "unknown"),
    ],
)
def test_a_thin_search_is_unknown_and_only_low_or_medium_pass_by_autopilot(
    lab, claim, papers, named, field, risk
):
    lab = lab("novelty", field=field)
    lab.play(say={"OVERALL-RISK": claim, "PAPERS-SCANNED": papers}, counts={"PRIOR": named})
    assert lab.table("novelty_claims") == [[risk, claim, str(papers), str(named)]]
    lab.project.set({"autopilot": "on"})
    assert lab.status["stage"] == ("novelty" if risk in ("high", "unknown") else "architecture")


def test_an_experiment_needs_its_archetype_and_seven_parts_and_the_reviewer_sees_them(lab):
    lab = lab("experiment")
    reply = fill(lab.text, say={"ARCHETYPE": "B", "NEGATIVE-RESULT": "We publish it."})
    taken = lab.project.submit(reply.replace("NEGATIVE-RESULT: We publish it.\n", ""))
    assert [problem["code"] for problem in taken["problems"]] == ["missing_part"]
    lab.reply("NEGATIVE-RESULT: We publish it.")
    assert "We publish it." in lab.text
    lab.to_gate()
    assert lab.table("archetype") == [["B", "discover a phenomenon"]]


def test_writing_waits_for_the_results_and_no_reply_can_change_them_or_an_approved_design(lab):
    lab = lab("experiment")
    lab.to_gate()
    lab.approve()
    assert (lab.status["state"], lab.status["handoffs"]) == ("needs_input", [])
    assert "sdp add" in lab.status["next"][0]
    lab.project.add("results.csv")
    assert "ARCHETYPE: A" in lab.text
    for block in (edit("0.5", "0.1", "results.csv"), "SDP-DELETE: experiment.md\n"):
        taken = lab.project.validate(fill(lab.text).replace("SDP-END", block + "SDP-END"))
        assert [problem["code"] for problem in taken["problems"]] == ["bad_edit"]


def test_autopilot_does_not_pass_a_draft_with_a_finding_that_blocks(lab):
    lab = lab("writing", ["results.csv"], autopilot=True)
    lab.to_gate(counts={"BLOCK": 1}, say={"BLOCK": "unresolved"})
    assert lab.gate["id"] == "draft"
    lab.project.reject("draft", note="Try again.")
    assert [lab.play()["kind"], lab.play()["kind"], lab.handoff["kind"]] == ["rebut", "polish", "letter"]


def test_autopilot_does_not_pass_a_draft_whose_fix_had_no_plain_yes(lab):
    lab = lab("writing", ["results.csv"], autopilot=True)
    while lab.handoff["kind"] != "polish":
        lab.play(counts={"BLOCK": 1})
    assert lab.project.submit(
        fill(lab.text).replace("resolved.", "resolved, aber das Rennen bleibt bestehen.")
    )["ok"]
    assert (lab.gate["id"], len(lab.alarms("no plain yes"))) == ("draft", 1)


def test_going_back_reopens_the_gates_and_keeps_the_later_findings_for_their_stage(lab):
    lab = lab()
    for _ in range(2):
        lab.to_gate()
        lab.approve()
    lab.to_gate(counts={"BLOCK": 1}, say={"VERDICT": "reject"})
    with pytest.raises(IllegalMove, match="lies ahead"):
        lab.project.reject("architecture", back_to="panel", note="On.")
    lab.project.reject("architecture", back_to="ideas", note="The idea is at fault.")
    assert {gate["state"] for gate in lab.status["gates"]} == {"ahead"}
    assert "The idea is at fault." in lab.text
    for _ in range(2):
        lab.to_gate()
        assert lab.project.gate()["blocking"] == []
        lab.approve()
    lab.play()
    lab.play()
    assert lab.handoff["must_answer"] == ["BLOCK-1"]


def test_starting_in_the_middle_skips_the_earlier_gates_and_takes_the_design_as_it_is(lab):
    lab = lab("architecture", ["cache.md"])
    assert [gate["state"] for gate in lab.status["gates"]][:3] == ["skipped", "skipped", "ahead"]
    lab.to_gate()
    lab.approve()
    assert "- architecture: cache.md" in lab.text


def test_a_panel_with_no_paper_is_refused_and_leaves_nothing(lab, here):
    with pytest.raises(InputError, match="needs a paper"):
        lab("panel")
    assert not (here / "workspace").exists()


def test_a_fix_that_the_autopilot_passed_unchecked_is_shown_at_the_next_gate_of_a_person(lab):
    lab = lab("writing", ["results.csv"], mode="lite", autopilot=True)
    lab.to_gate(counts={"BLOCK": 1})
    view = lab.project.gate()
    assert (view["id"], view["points"][0]["id"], view["points"][0]["flags"]) == (
        "verdict",
        "BLOCK-1",
        ["unchecked"],
    )
