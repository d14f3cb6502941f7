import json

import frontmatter
import pytest
import yaml
from jsonschema import validate

import sdp
from sdp import InputError
from sdp.handoff.templates import words
from tests.delivery.scenes import (
    DECK,
    LEAK,
    LESSON,
    MEND,
    PASS,
    PLAN,
    TERM,
    THREE,
    Job,
    change,
    finding,
    work,
)
from tests.support import ROOT, cli

PHASES = ["init", "research", "framework", "execution", "audit", "delivery"]


def whole(job):
    """Through every kind of handoff to the end."""
    job.to_execution().write(LEAK).reply("BLOCK-1: fixed. It is gone.\n" + MEND)
    job.reply(finding("P0", 2) + "VERDICT: revise", "BLOCK-2: I will work it out again.").approve()
    job.reply("BLOCK-2: fixed. It was 15.\n" + change("14 months", "15 months"))
    if job.at == "audit-check":
        job.reply("BLOCK-2: resolved. Yes.\n" + PASS).approve()
    return job.to_delivery().reply(LESSON).approve()


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("mode", ["full", "lite", "same-model"])
def test_a_project_runs_to_its_snapshot_and_each_handoff_has_its_form(here, mode, lang):
    job = whole(Job.begin(settings={"mode": mode, "lang": lang, "min_blocking": 1}))
    assert job.at == "done"
    assert [(gate["id"], gate["state"]) for gate in job.status["gates"]] == [(p, "passed") for p in PHASES]
    assert "15 months" in job.file("snapshot/deck.md")
    assert cli("snapshot", "--verify").exit_code == 0

    schema = json.loads((ROOT / "schemas/delivery-handoff.schema.json").read_bytes())
    titles = [f"## {n}. {title}" for n, title in enumerate(words(lang, "delivery")["sections"].values(), 1)]
    posts = list(
        map(frontmatter.loads, [*job.handoffs.values(), job.file("framework-to-execution.handoff.md")])
    )
    for post in posts:
        validate(post.metadata, schema)
        assert [line for line in post.content.splitlines() if line.startswith("## ")] == titles
    assert len(titles) == 8
    reviewers = [post["kind"] for post in posts if post["receiver"] == "reviewer"]
    full = ["framework", "audit", "audit-check", "audit", "audit"]
    assert sorted(reviewers) == sorted({"full": full, "lite": full[:2], "same-model": []}[mode])
    assert sum("[LITE MODE]" in post.content for post in posts) == (2 if mode == "lite" else 0)


def test_chinese_has_each_of_the_english_words():
    english, chinese = words("en", "delivery"), words("zh", "delivery")
    assert [(part, key) for part in english for key in english[part] if key not in chinese[part]] == []


def test_autopilot_passes_none_of_the_persons_gates(here):
    job = Job.begin(settings={"autopilot": True}).to_execution().write().to_delivery().reply(LESSON)
    assert job.at == "gate delivery"
    assert [gate["by"] for gate in job.status["gates"]] == ["person"] * 3 + ["code", "person", None]
    assert not (job.dir / "snapshot").exists()


def test_the_state_file_holds_milestones_and_decisions(job):
    state = yaml.safe_load(job.to_framework().file("PROJECT_STATE.yaml"))
    points = {point["id"]: point for point in state["points"]}
    assert [points[id]["parts"]["Status"] for id in ("MILESTONE-1", "MILESTONE-2")] == ["reached", "open"]
    assert points["DECISION-1"]["title"] == "One town only"
    assert [decision["gate"] for decision in state["decisions"]] == ["init", "research"]


def test_each_phase_is_summed_up_with_what_is_still_open(job):
    readme = job.reply(PLAN).approve().file("PHASE_README.md")
    assert "MILESTONE-1 (research)" in readme
    assert 'DECISION-2: No survey (`sdp answer DECISION-2 "why"`)' in readme
    assert "sdp answer DECISION-1" not in readme
    job.project.answer("DECISION-2", "There is no time.")
    job.research_one().research_one().research_one()
    readme = job.reply(THREE + work("research-synthesis.md", "All told.")).approve().file("PHASE_README.md")
    assert "MILESTONE-1" not in readme
    assert "MILESTONE-2" in readme
    assert "sdp answer" not in readme
    assert "research/topic-3.md" in readme
    assert "All told." in job.file("research-synthesis.md")


def test_the_end_brings_the_decision_log_and_dated_lessons(job):
    log = whole(job).file("DECISION_LOG.md")
    assert "gate `execution`, approved by code (scan)" in log
    assert "Audit round 1, on the plan for a P0 fix" in log
    assert "The client has one shop." in log
    day = job.project.report()["decisions"][-1]["at"][:10]
    assert f"- {day}: Agree on the unit" in job.file("MEMORY.md")


def test_lessons_travel_only_when_asked_for_and_never_with_a_forbidden_name(job):
    job.to_execution().write().to_delivery().reply(f"{LESSON}\nLESSON-2: Do as in {TERM}.").approve()
    assert TERM not in job.file("MEMORY.md")
    assert "LESSON-2" in job.file("MEMORY.md")
    assert "Agree on the unit" not in Job.begin().text
    assert "Agree on the unit" in Job.begin(lessons=[job.dir]).text
    with pytest.raises(InputError, match=r"MEMORY.md:5: this lesson holds the forbidden term 'unit'"):
        Job.begin(["unit"], lessons=[job.dir / "MEMORY.md"])


def test_a_plan_that_is_sent_back_is_replaced_whole(job):
    job.reply(PLAN).reject("One topic is enough.")
    assert "One topic is enough." in job.text
    job.reply("TOPIC-4: What does it all cost?\nMILESTONE-3: Sent\nPhase: 交付\nDIRECTION: Short.").approve()
    assert [handoff["members"] for handoff in job.status["handoffs"]] == [["TOPIC-4"]]
    assert "One town only" not in job.text
    assert "MILESTONE-3 (delivery)" in job.file("PHASE_README.md")


@pytest.mark.parametrize(
    "files", ["../deck.md", "deck.exe", "outline.md", "a.md and b.md", "a.md | A.md", "con.md"]
)
def test_a_framework_promises_only_plain_files_that_can_be_scanned(here, files):
    job = Job.begin(from_stage="framework")
    rest = THREE + work("outline.md", "One slide.") + "SECTIONS: Summary\nACCEPTANCE: Clear.\n"
    assert job.refused(f"{rest}FILES: {files}") == ["ambiguous"]
    job.reply("FILES: `Van plan.pptx` (the slides), 附录.md")
    assert job.project.gate()["tables"][0]["rows"][:2] == [["file", "Van plan.pptx"], ["file", "附录.md"]]


def test_the_executor_writes_what_was_promised_and_nothing_else(job):
    job.to_execution()
    assert job.refused(THREE + work("deck.md", DECK) + work("extra.md", "More.")) == ["bad_edit"]
    assert "may not write or remove extra.md" in job.text


def test_material_that_the_person_adds_never_reaches_the_client(job, here):
    (here / "fees.csv").write_text(f"{TERM},900\n", encoding="utf-8")
    job.to_execution().write().project.add("fees.csv")
    job.to_delivery().reply(LESSON).approve()
    assert sorted(path.name for path in (job.dir / "snapshot").iterdir()) == ["deck.md", "sdp-manifest.json"]


def test_going_back_reopens_the_later_gates_and_their_milestones(job):
    job.to_execution().write().reply(PASS, PASS, PASS).reject("Wrong town.", back_to="research")
    assert [gate["state"] for gate in job.status["gates"]] == ["passed"] + ["ahead"] * 5
    assert "MILESTONE-1" in job.file("PHASE_README.md")
    assert "Wrong town." in job.text
    assert job.research_one().research_one().research_one().at == "synthesis"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"flow": "delivery", "from_stage": "audit"}, "needs a deliverable"),
        ({"flow": "delivery", "from_stage": "audit", "inputs": ["."]}, "a folder might hold more"),
        ({"flow": "delivery", "terms_files": ["none.txt"]}, "no such file"),
        ({"flow": "delivery", "lessons": ["cache.md"]}, "lists no lesson"),
        ({"flow": "review", "terms": ["x"]}, "only a delivery"),
    ],
)
def test_a_start_that_cannot_work_is_refused_and_leaves_nothing(here, options, cause):
    with pytest.raises(InputError, match=cause):
        sdp.init("van", brief="A deck.", **options)
    assert not (here / "workspace").exists()


def test_a_start_never_writes_over_the_users_own_memory(here):
    (here / "MEMORY.md").write_text("Mine.\n", encoding="utf-8")
    with pytest.raises(InputError, match="would write over it"):
        Job.begin(dir=here)
