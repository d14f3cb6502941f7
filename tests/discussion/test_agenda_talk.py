import pytest

from tests.discussion.table import ITEMS, Agenda, action

OBJECTION = "POINT-1: disagree. Most prices are never read."
FOUR = ("Ann", "Bo", "Cy", "Di")


def in_conflict(**settings):
    """Bo disagrees with Ann's POINT-1, and the first round of discussion is over."""
    return Agenda.discussing(apart=True, **settings).through("discuss", Bo=OBJECTION)


def at_the_vote():
    agenda = in_conflict()
    for _ in range(3):
        agenda.through("discuss")
    return agenda


def order_of_round(agenda, **own):
    before = agenda.talk.turns()[-1]["number"]
    agenda.through("discuss", **own)
    return [turn["member"] for turn in agenda.talk.turns(after=before) if turn["member"]]


def test_first_opinions_on_an_item_are_blind(here):
    agenda = (
        Agenda.start().speak(orchestrator=ITEMS).through("diverge").speak(Ann="POINT-1: A secret thought")
    )
    agenda.talk.say("Go on.")
    assert agenda.called == [["Bo"]]
    assert "secret thought" not in agenda.text


def test_an_item_on_which_all_agree_costs_five_pastes(here):
    agenda = Agenda.discussing().through("discuss").speak()
    assert len({turn["handoff"] for turn in agenda.talk.turns() if turn["item"] == "ITEM-2"}) == 5
    assert agenda.result["decisions"][0]["support"] == "consensus"


def test_first_whoever_was_asked_then_a_mediator_then_whoever_was_silent_longest(here):
    agenda = Agenda.discussing(apart=True, names=FOUR)
    agenda.through("discuss", Di=f"{OBJECTION}\nASK-1: Why not?\nTo: Cy")
    assert order_of_round(agenda) == ["Cy", "Bo", "Ann", "Di"]


def test_a_mediator_who_had_the_last_word_waits_for_an_answer(here):
    assert order_of_round(in_conflict()) == ["Ann", "Cy", "Bo"]


def test_a_question_moves_its_expert_to_the_front_of_the_round(here):
    agenda = Agenda.discussing(apart=True, names=FOUR)
    assert order_of_round(agenda, Ann="ASK-1: What does finance say?\nTo: @di") == ["Ann", "Di", "Bo", "Cy"]


def test_a_question_to_nobody_at_the_table_is_listed_as_unanswered(here):
    agenda = (
        Agenda.discussing().through("discuss", Ann="ASK-1: What is the budget?\nTo: the boss").to_the_end()
    )
    assert "What is the budget?" in agenda.file("report.md").split("## Questions")[1]


@pytest.mark.parametrize(("who", "state"), [("Bo", "agreed"), ("Ann", "withdrawn")])
def test_a_concession_ends_the_conflict_and_counts_as_a_changed_mind(here, who, state):
    agenda = in_conflict().through("discuss", **{who: "CONFLICT-1: concede. I had not seen that."})
    assert (agenda.handoff["kind"], agenda.project.show("POINT-1")["state"]) == ("converge", state)
    assert agenda.measure("minds_changed") == (1, False)


def test_a_mediator_cannot_concede_for_a_party(here):
    agenda = in_conflict().through("discuss", Cy="CONFLICT-1: concede. Let us move on.")
    assert agenda.project.show("CONFLICT-1")["state"] == "open"


def test_a_compromise_to_which_all_agree_ends_the_conflict(here):
    agenda = in_conflict().through("discuss", Cy="POINT-9: Only the top sellers\nBuilds-on: POINT-1")
    assert agenda.project.show("CONFLICT-1")["state"] == "open"
    assert agenda.through("discuss").project.show("POINT-1")["state"] == "superseded"
    assert agenda.handoff["kind"] == "converge"
    assert agenda.measure("built_on") == (1, False)


def test_one_with_half_of_the_turns_sits_a_round_out(here):
    agenda = in_conflict()
    agenda.speak().talk.skip("Cy")
    agenda.talk.skip("Bo")
    assert agenda.rules() == [("dominates", "Ann")]
    assert "Say what you have not said yet" in agenda.text
    assert sorted(order_of_round(agenda)) == ["Bo", "Cy"]
    assert "Ann" in order_of_round(agenda)


def test_one_who_was_silent_for_two_rounds_is_called_on(here):
    agenda = in_conflict(names=FOUR)
    assert "Di" not in order_of_round(agenda) + order_of_round(agenda)
    assert agenda.rules() == [("silent", "Di")]
    assert "You have been silent" in agenda.speak().text
    assert agenda.called == [["Di"]]


def test_three_rounds_with_nothing_new_bring_a_vote_and_dissent_outlives_it(here):
    agenda = at_the_vote()
    assert agenda.rules() == [("circles", "3")]
    agenda.through("vote")
    assert agenda.refused(orchestrator="DECISION-1: Cache it all\nFrom: POINT-1") == ["missing_part"]
    agenda.send({"orchestrator": action()})
    assert agenda.result["decisions"][0]["support"] == "disputed"
    assert agenda.result["disagreements"][0]["label"] == "needs-data"
    assert "Most prices are never read." in agenda.file("report.md")


def test_saying_a_point_again_is_nothing_new(here):
    agenda = in_conflict(circle_rounds=1).through("discuss", Ann="POINT-9: Cache every price!")
    assert agenda.handoff["kind"] == "vote"


def test_a_new_point_puts_off_the_vote(here):
    agenda = in_conflict(circle_rounds=1).through("discuss", Ann="POINT-9: Warm it up at night")
    assert agenda.handoff["kind"] == "discuss"


def test_a_vote_can_give_the_item_to_an_owner_who_then_has_an_action(here):
    agenda = at_the_vote()
    assert agenda.refused(Ann="VOTE: owner\nNOMINEE: somebody") == ["missing_part"]
    agenda.through("vote", Ann="VOTE: owner\nNOMINEE: Cy", Bo="VOTE: owner\nNOMINEE: cy")
    assert agenda.refused(orchestrator=action(owner="Ann")) == ["missing_part"]
    assert agenda.send({"orchestrator": action(owner="Cy", title="Decide on the scope", number=2)})["ok"]
    assert "given to Cy" in agenda.file("agenda.md")


def test_a_vote_can_go_on_and_a_tie_needs_data(here):
    agenda = at_the_vote().through("vote", Ann="VOTE: continue", Bo="VOTE: continue")
    assert agenda.handoff["kind"] == "discuss"
    for _ in range(3):
        agenda.through("discuss")
    agenda.through("vote", Ann="VOTE: continue", Bo="VOTE: owner\nNOMINEE: Bo")
    assert agenda.rules()[-1] == ("voted_needs-data", "")


def test_an_item_that_runs_out_of_rounds_leaves_its_disagreement_unlabelled(here):
    agenda = in_conflict(item_rounds=1).speak()
    assert agenda.result["disagreements"][0]["label"] == "open"
    assert agenda.measure("labelled") == (0, False)


def test_an_absent_expert_makes_no_consensus(here):
    agenda = Agenda.discussing().speak()
    agenda.talk.skip("Bo", reason="no quota")
    agenda.speak()
    assert agenda.result["decisions"][0]["support"] == "unconfirmed"
    assert (agenda.measure("participation"), agenda.measure("consensus")) == ((66, False), (0, False))


def test_a_decision_must_rest_on_this_items_points(here):
    agenda = Agenda.discussing().through("discuss")
    assert agenda.refused(orchestrator="DECISION-1: My own idea\nFrom: my experience") == ["missing_part"]


def test_the_measures_are_met_by_a_discussion_that_earns_them(here):
    builds = "POINT-3: build. And test that way back."
    agenda = Agenda.discussing(apart=True)
    agenda.through(
        "discuss",
        Ann=builds + "\nPOINT-2: build. At peak.",
        Bo=f"{OBJECTION}\n{builds}",
        Cy="POINT-1: disagree. Too much.",
    )
    assert not all(measure["met"] for measure in agenda.result["measures"])
    agenda.through("discuss", Bo="CONFLICT-1: concede. True.", Cy="CONFLICT-1: concede. True.").to_the_end()
    assert [(m["value"], m["met"]) for m in agenda.result["measures"]] == [
        (n, True) for n in (100, 100, 3, 2, 100, 100)
    ]
