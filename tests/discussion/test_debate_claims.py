import pytest

from tests.discussion.table import Debate, claim

SOURCED = claim("Redis costs 40 euros", "evidence", "practical", "doc:costs.md")
OBJECTION = "CLAIM-1: disagree. That was last year. Evidence: the list price rose in March."


@pytest.fixture
def with_costs(here):
    (here / "costs.md").write_text("Redis costs 40 euros a month.\n", encoding="utf-8")
    return Debate.start("costs.md")


def test_first_opinions_are_blind_and_each_needs_a_claim(debate):
    assert debate.called == [["evidence", "inference"], ["objection", "invention"]]
    taken = debate.send({"evidence": "POSITION: No view.", "inference": claim("X") + "\nPOSITION: Yes."})
    assert [problem["code"] for problem in taken["problems"]] == ["missing_part"]
    debate.speak(evidence=claim("A secret thought"))
    debate.talk.say("Go on.")
    assert debate.called == [["objection", "invention"]]
    assert "secret thought" not in debate.text
    assert "view of evidence" not in debate.text


def test_a_claim_without_its_type_comes_back(debate):
    assert debate.refused(evidence="CLAIM-1: It is cheap\nType: hunch\nLevel: practical") == ["missing_part"]


@pytest.mark.parametrize("source", ["", "none", "N/A.", "无", "Common knowledge"])
def test_evidence_with_no_source_is_downgraded(debate, source):
    debate.round(evidence=claim("It is cheap", "evidence", "practical", source))
    assert (debate.claim("CLAIM-1")["type"], debate.claim("CLAIM-1")["flags"]) == ("inference", ["no_source"])
    assert "counts as inference" in debate.text


def test_a_third_claim_is_kept_in_the_log_and_put_to_nobody(debate):
    debate.round(
        evidence="\n".join(claim(title, number=n) for n, title in enumerate(("Cheap", "Fast", "Third"), 1))
    )
    assert debate.claim("CLAIM-3")["standing"] == "over-limit"
    assert "Third" not in debate.text
    assert "Third" in debate.file("discussion-log.md")


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        ("doc:costs.md", []),
        ("see DOC: Costs, line 1", []),
        ("doc：costs.md显示如此", []),
        ("doc:costs-2024.md", ["unverified"]),
        ("doc:costs.pdf", ["unverified"]),
        ("doc:costs.md and doc:ghost", ["unverified"]),
    ],
)
def test_a_cited_document_must_exist(with_costs, source, flags):
    with_costs.round(evidence=claim("It is cheap", "evidence", "practical", source))
    assert with_costs.claim("CLAIM-1")["flags"] == flags


def test_a_turn_wears_one_of_its_members_hats(here):
    debate = Debate.start(team=[{"name": "Ann", "hats": "white, black"}, {"name": "Bo", "hats": "green"}])
    assert debate.send({"Ann": claim("X") + "\nPOSITION: Yes."})["problems"][0]["code"] == "missing_part"
    assert [p["code"] for p in debate.send({"Ann": "HAT: blue"})["problems"]] == ["ambiguous"]
    assert "one of: white, black" in debate.text
    assert debate.send({"Ann": "HAT: 黑帽"})["ok"]
    debate.speak()
    assert [turn["fields"]["HAT"] for turn in debate.talk.turns()] == ["black", "green"]


def test_every_open_claim_of_the_others_needs_an_answer(debate):
    debate.round()
    taken = debate.send({"evidence": "POSITION: Yes.", "inference": "POSITION: Yes."})
    assert {(p["code"], p["point"]) for p in taken["problems"]} == {
        ("unanswered", f"CLAIM-{n}") for n in (1, 2, 3, 4)
    }


def test_a_claim_stays_open_until_all_have_answered(debate):
    debate.round().speak()
    assert debate.claim("CLAIM-1")["standing"] == "open"
    debate.speak()
    assert debate.claim("CLAIM-1")["standing"] == "agreed"


def test_a_half_agreement_is_not_read_as_agreement(debate):
    assert debate.round().refused(inference="CLAIM-1: agree, partly, as the load is low.") == ["ambiguous"]


@pytest.mark.parametrize(
    "answer",
    [
        "It is dear.",
        "It is dear. Evidence: none.",
        "Evidence: doc:ghost.md",
        "I have no evidence: just doubt.",
    ],
)
def test_disagreement_without_evidence_comes_back_once_and_is_then_flagged(debate, answer):
    assert debate.round().refused(inference=f"CLAIM-1: disagree. {answer}") == ["no_reason"]
    assert "name no evidence" in debate.text
    assert "SDP-EDIT" not in debate.text
    assert debate.send({"inference": "CLAIM-1: disagree. I have none, and still doubt it."})["ok"]
    debate.speak()
    assert (debate.claim("CLAIM-1")["standing"], debate.claim("CLAIM-1")["flags"]) == (
        "contested",
        ["no_evidence"],
    )


def test_evidence_that_comes_with_the_repair_counts(debate):
    debate.round().refused(inference="CLAIM-1: disagree. It is dear.")
    assert debate.send({"inference": OBJECTION})["ok"]
    assert debate.claim("CLAIM-1")["flags"] == []
    assert "rose in March" in debate.claim("CLAIM-1")["answers"][0]["text"]


def test_agreement_that_adds_nothing_comes_back_once_and_is_then_flagged(debate):
    assert debate.round().refused(inference="CLAIM-1: agree. Good point.") == ["no_reason"]
    assert debate.send({"inference": "CLAIM-1: agree."})["ok"]
    assert debate.claim("CLAIM-1")["flags"] == ["bare_agreement"]


def conclusions(debate, first, second=None, basis="CLAIM-1"):
    debate.round(evidence=first).round(90, **(second or {}))
    debate.speak(manager=f"CONCLUSION-1: Pay for Redis\nLevel: practical\nFrom: {basis}")
    result = debate.talk.result()
    return [[c["flags"] for c in result[level]] for level in ("proven", "theoretical")]


def test_sourced_practical_evidence_that_was_agreed_proves_a_conclusion(with_costs):
    assert conclusions(with_costs, SOURCED + '\nQuote: "40 euros a month"') == [[[]], []]
    assert "Pay for Redis" in with_costs.file("report.md").split("## Proven")[1].split("## Theoretical")[0]


@pytest.mark.parametrize(
    "first",
    [
        claim("Cheap", "inference", "practical"),
        claim("Cheap", "evidence", "theoretical", "doc:costs.md"),
        claim("Cheap", "evidence", "practical"),
        claim("Cheap", "evidence", "practical", "doc:ghost.md"),
        SOURCED + '\nQuote: "Redis is free of charge"',
    ],
)
def test_anything_less_is_theoretical_whatever_the_manager_says(with_costs, first):
    assert conclusions(with_costs, first) == [[], [["not_proven"]]]


def test_dissent_is_kept_word_for_word_and_proves_nothing(with_costs):
    assert conclusions(with_costs, SOURCED, {"objection": OBJECTION}) == [[], [["contested", "not_proven"]]]
    assert "the list price rose in March" in with_costs.file("report.md")
    assert "Members still disagree on CLAIM-1." in with_costs.project.gate()["alarms"]


def test_a_conclusion_must_rest_on_claims_that_exist(debate):
    debate.round().round(90)
    assert debate.refused(manager="CONCLUSION-1: Do it\nLevel: practical\nFrom: CLAIM-1, 99") == [
        "missing_part"
    ]
    assert debate.send({"manager": "CONCLUSION-1: Do it\nLevel: theoretical\nFrom: claim 1 and CLAIM-2"})[
        "ok"
    ]
    assert debate.talk.result()["theoretical"][0]["claims"] == ["CLAIM-1", "CLAIM-2"]


def after_two_missed_a_round():
    """Only Cy speaks in round 2, so nobody has answered Cy's CLAIM-3."""
    team = [{"name": name, "hats": "white", "seat": name.lower()} for name in ("Ann", "Bo", "Cy")]
    debate = Debate.start(team=team, max_rounds=2).round()
    debate.talk.skip("Ann")
    debate.talk.skip("Bo")
    return debate.round()


def test_a_claim_that_nobody_answered_is_put_again_when_members_are_back(here):
    debate = after_two_missed_a_round()
    assert (debate.handoff["kind"], debate.handoff["must_answer"]) == ("closing", ["CLAIM-3"])
    assert debate.to_the_end().claim("CLAIM-3")["standing"] == "agreed"


def test_a_claim_that_stays_unanswered_is_named_at_the_gate(here):
    debate = after_two_missed_a_round()
    debate.talk.skip("Ann")
    debate.talk.skip("Bo")
    assert "No member answered CLAIM-3." in debate.to_the_end().project.gate()["alarms"]
    assert "No member answered [CLAIM-3](#claim-3-unanswered)." in debate.file("report.md")
