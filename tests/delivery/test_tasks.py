import re

import frontmatter
import pytest

from tests.delivery.scenes import PLAN, THREE, Job, work

IN_ORDER = PLAN.replace("rivals charge?", "rivals charge?\nNeeds: Topic 1 and 2")


@pytest.fixture
def research(job):
    return job.reply(PLAN).approve()


def board(job):
    rows = re.findall(r"(?m)^\| (\S+?)(?:-[0-9a-f]{4})? \| \w+ \| ([a-z-]+) \|", job.file("TASKS.md"))
    return dict(rows[1:])


def test_topics_go_out_side_by_side_and_join_in_any_order(research):
    handoffs = research.status["handoffs"]
    assert [handoff["members"] for handoff in handoffs] == [["TOPIC-1"], ["TOPIC-2"], ["TOPIC-3"]]
    research.research_one(handoffs[2]).research_one(handoffs[0])
    research.project.note("Be brief.")
    assert "Findings on" not in research.text
    assert board(research)["synthesis"] == "submitted"
    post = frontmatter.loads(research.research_one(handoffs[1]).text)
    assert post["depends_on"] == [handoff["id"] for handoff in handoffs]
    assert re.findall(r"Findings on TOPIC-(\d)", post.content) == ["1", "2", "3"]
    assert len(research.handoff["must_answer"]) == 9


def test_one_researcher_takes_all_topics_in_one_paste(here):
    job = Job.begin(settings={"researchers": 1}).reply(PLAN).approve()
    assert job.handoff["members"] == ["TOPIC-1", "TOPIC-2", "TOPIC-3"]
    assert job.research_one().at == "synthesis"


def test_a_topic_starts_when_those_that_it_needs_are_completed(job):
    first = [handoff["id"] for handoff in job.reply(IN_ORDER).approve().status["handoffs"]]
    assert len(first) == 2
    assert "| TOPIC-3 | researcher | submitted | TOPIC-1, TOPIC-2 |  |" in job.file("TASKS.md")
    assert len(re.findall(r"`dialogue/\d+-[a-z-]+\.handoff\.md`", job.file("TASKS.md"))) == 2
    post = frontmatter.loads(job.research_one().research_one().text)
    assert (job.handoff["members"], post["depends_on"]) == (["TOPIC-3"], first)
    assert "Findings on TOPIC-2" in post.content


@pytest.mark.parametrize("needs", ["TOPIC-3", "TOPIC-9", "TOPIC-1", "the one on rivals"])
def test_a_topic_that_could_never_start_is_refused(job, needs):
    assert job.refused(IN_ORDER.replace("Needs: none", f"Needs: {needs}")) == ["missing_part"]
    assert job.reply("TOPIC-1: What does a van cost?\nNeeds: none").at == "gate init"
    assert len(job.approve().status["handoffs"]) == 2


def test_a_researcher_cannot_write_over_anothers_topic(research):
    both = work("research/topic-2.md", "Mine.") + work("research/topic-1.md", "Mine too.")
    assert research.research_one().refused(THREE + both) == ["bad_edit"]


@pytest.mark.parametrize(
    ("name", "data"),
    [("002-topic.status", b"working"), ("002-Topic.status.txt", "Status: Working\r\n".encode("utf-16"))],
)
def test_an_agent_takes_a_task_and_completes_it_through_files_alone(research, name, data):
    handoff = research.handoff
    research.leave(name, data)
    assert board(research) == {
        "001-kickoff": "completed",
        "002-topic": "working",
        "003-topic": "submitted",
        "004-topic": "submitted",
        "synthesis": "submitted",
    }
    assert (research.handoff["id"], frontmatter.loads(research.text)["status"]) == (handoff["id"], "working")
    research.drop(THREE + work("research/topic-1.md", "Found."))
    assert board(research)["002-topic"] == "completed"
    assert research.status["warnings"] == []


def test_a_question_reaches_the_person_and_a_note_answers_it(research):
    research.leave("002-topic.status", "input-required: New or used?")
    assert "needs your input: “New or used?”" in research.status["warnings"][0]
    assert board(research)["002-topic"] == "input-required"
    research.project.note("A used van.")
    assert board(research)["002-topic"] == frontmatter.loads(research.text)["status"] == "submitted"


def test_a_failed_task_is_put_out_again_and_never_counts_as_done(research):
    research.leave("002-topic.status", "failed. No access to prices.")
    assert (board(research)["002-topic"], board(research)["005-topic"]) == ("failed", "submitted")
    assert research.research_one().research_one().handoff["members"] == ["TOPIC-1"]
    assert "No access to prices." in research.text


def test_a_task_that_is_replaced_is_canceled_and_its_successor_is_free(research, here):
    research.leave("002-topic.status", "working").project.add("cache.md")
    assert (board(research)["002-topic"], board(research)["005-topic"]) == ("canceled", "submitted")
    assert frontmatter.loads(research.text)["status"] == "submitted"


@pytest.mark.parametrize(
    ("name", "text"), [("002-topic.status", "completed"), ("009-topic.status", "working")]
)
def test_no_agent_completes_a_task_by_saying_so(research, name, text):
    assert research.leave(name, text).status["warnings"][0].startswith(f"outbox/{name} is not about")
    assert board(research)["002-topic"] == "submitted"


def test_undoing_one_topics_reply_leaves_anothers_retry_alone(research):
    research.research_one()
    (research.dir / "outbox/003-topic.status").write_text("failed: no web", encoding="utf-8")
    retry = research.status["handoffs"][-1]["id"]
    research.project.undo()
    assert [handoff["id"][:3] for handoff in research.status["handoffs"]] == ["002", "004", "005"]
    assert board(research)["003-topic"] == "failed"
    assert "no web" in research.project.next(to=retry)["text"]
