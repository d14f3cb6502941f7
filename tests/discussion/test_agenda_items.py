import pytest

import sdp
from sdp.flows.discussion.services.internal import excuse
from tests.discussion.table import ITEMS, Agenda, action, item

THREE = ITEMS + item(4, "Who builds it?", "plan")


def edit(agenda, old, new):
    text = agenda.file("agenda.md")
    assert old in text
    (agenda.dir / "agenda.md").write_text(text.replace(old, new), encoding="utf-8-sig", newline="\r\n")


@pytest.fixture
def agenda(here):
    """At item 1."""
    return Agenda.start().speak(orchestrator=THREE)


def test_item_one_asks_all_experts_side_by_side_whether_to_change_the_agenda(agenda):
    assert agenda.called == [["Ann", "Cy"], ["Bo"]]
    assert "Should the agenda change?" in agenda.text
    assert "Total: 4. Done: 0. In progress: 1." in agenda.file("agenda.md")


def test_an_agenda_that_nobody_would_change_costs_no_revision(agenda):
    agenda.through("diverge")
    assert (agenda.handoff["kind"], agenda.talk.progress()["item"]) == ("diverge", "ITEM-2")
    assert "- [x] ITEM-1" in agenda.file("agenda.md")


def test_each_proposed_change_is_answered_and_the_new_order_respects_dependencies(agenda):
    agenda.through("diverge", Bo="POINT-1: Add an item on the budget")
    assert [p["code"] for p in agenda.send({"orchestrator": "ORDER: ITEM-2"})["problems"]] == ["unanswered"]
    new = item(5, "Which budget?", "design", "ITEM-3")
    agenda.speak(orchestrator=f"{new}ORDER: ITEM-4, ITEM-5, ITEM-3, ITEM-2")
    assert agenda.order() == ["ITEM-1", "ITEM-2", "ITEM-3", "ITEM-5", "ITEM-4"]
    assert agenda.rules() == [("reordered", "ITEM-2, ITEM-3, ITEM-5, ITEM-4")]


def test_nothing_depends_on_an_item_that_was_dropped(agenda):
    agenda.through("diverge", Bo="POINT-1: We know that").speak(orchestrator="ORDER: ITEM-3\nDROP: ITEM-2")
    assert "ITEM-2" not in agenda.text


def test_an_item_goes_only_when_it_is_dropped_by_name(agenda):
    agenda.through("diverge", Bo="POINT-1: Drop the plan").speak(orchestrator="ORDER: ITEM-2\nDROP: ITEM-4")
    assert agenda.order() == ["ITEM-1", "ITEM-2", "ITEM-3"]
    assert "| ITEM-4 | Who builds it? | Plan | dropped |" in agenda.file("report.md")


@pytest.mark.parametrize(
    ("draft", "said"),
    [
        (
            item(2, "Which cache?", "design", "ITEM-3") + item(3, "What size?", "design", "ITEM-2"),
            "depend on each other",
        ),
        (item(2, "Which cache?", "problem", "ITEM-3") + item(3, "What size?", "plan"), "later phase"),
        (item(2, "Which cache?", "problem", "ITEM-9"), "does not exist"),
    ],
)
def test_dependencies_that_no_order_can_meet_come_back(here, draft, said):
    agenda = Agenda.start()
    assert agenda.refused(orchestrator=draft) == ["ambiguous"]
    assert said in agenda.text
    assert agenda.send({"orchestrator": item(2, "Which cache?", "design", "none")})["ok"]


def test_the_person_may_reword_remove_and_add_items_that_have_not_begun(agenda):
    edit(agenda, "Which cache?", "Redis or <none>?")
    edit(agenda, "- [ ] ITEM-4: Who builds it?", "- When do we ship?")
    agenda.through("diverge")
    assert [(i["id"], i["title"], i["phase"]) for i in agenda.result["items"] if i["state"] == "waiting"] == [
        ("ITEM-3", "Redis or <none>?", "design"),
        ("ITEM-5", "When do we ship?", "plan"),
    ]
    assert agenda.rules() == [("edited", "ITEM-3, ITEM-5, ITEM-4")]


def test_the_persons_order_outranks_a_dependency(agenda):
    edit(agenda, "- [ ] ITEM-3: Which cache?", "")
    edit(agenda, "- [ ] ITEM-2:", "- [ ] ITEM-3: Which cache?\n- [ ] ITEM-2:")
    assert agenda.through("diverge").talk.progress()["item"] == "ITEM-3"


def test_an_edit_and_the_orchestrators_revision_both_count(agenda):
    edit(agenda, "Who builds it?", "Who builds it?\n- [ ] Who pays?")
    agenda.through("diverge", Bo="POINT-1: Add risks").speak(
        orchestrator=item(5, "Risks?", "design") + "ORDER: ITEM-2, ITEM-5"
    )
    assert agenda.order() == ["ITEM-1", "ITEM-2", "ITEM-5", "ITEM-3", "ITEM-4", "ITEM-6"]


def test_an_item_that_has_begun_cannot_be_edited_and_the_edit_is_kept(agenda):
    edit(agenda.through("diverge"), "What is slow?", "What is fast?")
    agenda.through("diverge").through("discuss").speak()
    assert "What is slow?" in agenda.file("agenda.md")
    assert agenda.rules() == [("edit_refused", "ITEM-2")]
    (kept,) = (agenda.dir / "dialogue/replaced").glob("agenda.edited-*")
    assert "What is fast?" in kept.read_text("utf-8")


def test_an_emptied_checklist_drops_nothing(agenda):
    (agenda.dir / "agenda.md").write_bytes(b"")
    assert len(agenda.through("diverge").order()) == 4
    assert agenda.rules() == [("edit_unread", "")]


@pytest.mark.parametrize(
    "bad",
    [
        action(owner="TBD"),
        action(owner="the team"),
        action(due="next week"),
        action(due="2031-02-30"),
        action(priority="soon"),
    ],
)
def test_an_action_needs_an_owner_a_date_and_a_priority(here, bad):
    agenda = Agenda.discussing().through("discuss")
    assert agenda.refused(orchestrator=f"DECISION-1: Go\nFrom: POINT-1\n{bad}") == ["missing_part"]
    assert agenda.send({"orchestrator": action()})["ok"]
    assert [(a["owner"], a["due"], a["priority"]) for a in agenda.result["actions"]] == [
        ("Ann", "2031-03-01", "high")
    ]


def test_it_ends_with_exactly_four_files(agenda):
    agenda.to_the_end()
    assert agenda.status["state"] == "done"
    assert {path.name for path in agenda.dir.glob("*.md")} == {
        "agenda.md",
        "discussion-log.md",
        "report.md",
        "action-plan.md",
    }
    assert "Total: 4. Done: 4. In progress: 0." in agenda.file("agenda.md")
    assert "| Measure the hit rate | Ann | 2031-03-01 | high |" in agenda.file("action-plan.md")
    report = agenda.file("report.md")
    assert "## Executive summary" in report
    assert "| ITEM-2 | What is slow? | Problem | decided | 7 | 0:" in report
    assert agenda.file("discussion-log.md").count("Cache every price") == 3
    with pytest.raises(sdp.IllegalMove, match="only a debate"):
        agenda.talk.claims()


def test_the_orchestrator_cannot_be_skipped(here):
    agenda = Agenda.start()
    assert not excuse(agenda.project, agenda.handoff["id"], "down")


def test_the_reply_that_ticked_an_item_can_be_taken_back(agenda):
    agenda.through("diverge").through("diverge").through("discuss").speak()
    assert agenda.talk.progress()["item"] == "ITEM-3"
    agenda.project.undo()
    assert (agenda.handoff["kind"], agenda.result["decisions"]) == ("converge", [])
    agenda.to_the_end()
    assert (len(agenda.result["decisions"]), agenda.rules()) == (3, [])


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_documents_follow_an_undo(here, lang):
    agenda = Agenda.discussing(lang=lang).through("discuss")
    before = agenda.file("agenda.md")
    agenda.speak(orchestrator=f"DECISION-1: Buy more memory\nFrom: POINT-1\n{action()}")
    assert "hit rate" in agenda.file("action-plan.md")
    agenda.project.undo()
    assert agenda.file("agenda.md") == before
    for name in ("report.md", "action-plan.md", "discussion-log.md"):
        assert "Buy more memory" not in agenda.file(name)
        assert "hit rate" not in agenda.file(name)


def test_undo_keeps_the_persons_edits_whether_or_not_they_were_read(agenda):
    agenda.through("diverge").through("diverge").through("discuss")
    edit(agenda, "Who builds it?", "Who builds it?\n- [ ] Who pays?")
    agenda.speak()
    edit(agenda, "Who builds it?", "Who runs it?")
    for _ in range(2):
        agenda.project.undo()
        text = agenda.file("agenda.md")
        assert "- [ ] ITEM-2" in text
        assert "- [ ] ITEM-4: Who runs it?\n- [ ] ITEM-5: Who pays?\n" in text
    titles = [item["title"] for item in agenda.to_the_end().result["items"]]
    assert titles[3:] == ["Who runs it?", "Who pays?"]


@pytest.mark.parametrize(("lang", "flag"), [("en", "no item was added"), ("zh", "没有增加")])
def test_a_proposal_accepted_with_no_change_comes_back_once_and_is_then_flagged(here, lang, flag):
    agenda = Agenda.start(lang=lang).speak(orchestrator=THREE)
    agenda.through("diverge", Bo="POINT-1: Add an item on pricing")
    assert agenda.refused(orchestrator="POINT-1: accepted. Good idea.") == ["no_reason"]
    assert agenda.send({"orchestrator": "POINT-1: accepted. A very good idea."})["ok"]
    assert "Add an item on pricing" in agenda.file("report.md")
    assert flag in agenda.file("report.md")


def test_the_missing_item_repairs_a_proposal_that_was_accepted_with_no_change(agenda):
    agenda.through("diverge", Bo="POINT-1: Add an item on pricing").refused()
    assert agenda.send({"orchestrator": item(5, "What price?", "plan")})["ok"]
    assert ("ITEM-5" in agenda.order(), agenda.project.show("POINT-1")["flags"]) == (True, [])


@pytest.mark.parametrize(
    ("doubtful", "flag", "lang"),
    [
        ({"due": "2020-03-01"}, "past_due", "en"),
        ({"due": "2020年3月1日"}, "past_due", "zh"),
        ({"owner": "E1 and E2"}, "several_owners", "en"),
        ({"owner": "Ann/Bo"}, "several_owners", "en"),
        ({"owner": "张三和李四"}, "several_owners", "zh"),
    ],
)
def test_a_past_date_or_a_second_owner_comes_back_once_and_is_then_flagged(here, doubtful, flag, lang):
    agenda = Agenda.discussing(lang=lang).through("discuss")
    decision = "DECISION-1: Go\nFrom: POINT-1\n"
    assert agenda.refused(orchestrator=decision + action(**doubtful)) == ["missing_part"]
    assert agenda.send({"orchestrator": action(**doubtful)})["ok"]
    assert agenda.result["actions"][0]["flags"] == [flag]
    assert "⚠ ACTION-1" in agenda.file("action-plan.md")


@pytest.mark.parametrize("owner", ["Ann (with Bo and Cy)", "Ann, the DBA", "王和平"])
def test_one_owner_may_have_helpers_or_a_title(here, owner):
    agenda = Agenda.discussing().through("discuss")
    agenda.speak(orchestrator=f"DECISION-1: Go\nFrom: POINT-1\n{action(owner=owner)}")
    assert agenda.result["actions"][0]["flags"] == []


def test_a_long_title_gives_an_expert_a_name_of_whole_words(here):
    titles = ["Data protection and security adviser for small charities", "Migration engineer"]
    experts = "".join(f"EXPERT-{n}: {t}\nExpertise: That.\nStyle: plain\n" for n, t in enumerate(titles, 1))
    agenda = Agenda.start(team=None).speak(orchestrator=ITEMS + experts)
    assert "Data protection and security adviser" in [member["name"] for member in agenda.talk.team()]
