import pytest

from sdp import IllegalMove, InputError
from tests.delivery.scenes import DECK, LEAK, LESSON, MEND, PASS, TERM, THREE, Job, change, work
from tests.support import Desk, cli, cli_json

GONE = "BLOCK-1: fixed. It is gone.\n" + MEND
STANDS = "BLOCK-1: disputed. The client ran that project."


@pytest.fixture
def execution(job):
    return job.to_execution()


def test_a_clean_scan_passes_the_gate_with_no_person_and_no_autopilot(execution):
    assert execution.write().at == "audit"
    assert execution.gate("execution") == {"id": "execution", "hard": False, "state": "passed", "by": "code"}
    assert "forbidden_terms_checked: true" in execution.text


def test_a_hit_sends_the_work_back_with_its_place(execution):
    execution.write(LEAK)
    assert (execution.handoff["seat"], execution.handoff["must_answer"]) == ("executor", ["BLOCK-1"])
    assert "line 9" in execution.point("BLOCK-1")["text"]
    assert "priority: P0\nforbidden_terms_checked: false" in execution.text
    assert execution.reply(GONE).at == "audit"
    assert execution.point("BLOCK-1")["state"] == "resolved"


def test_only_the_handoff_that_sends_a_hit_back_holds_its_term_and_none_holds_the_list(here):
    job = Job.begin([TERM, "Contoso"]).to_execution().write(LEAK).reply(GONE).to_delivery()
    job.reply(LESSON).approve()
    assert [name for name, text in job.handoffs.items() if TERM in text] == ["008-rebut.handoff.md"]
    assert not any("Contoso" in text for text in job.handoffs.values())
    assert "Contoso" not in job.file("audit.jsonl") + job.file("report.md") + str(job.status)


def test_saying_fixed_does_not_satisfy_the_scan_and_a_person_decides_in_the_end(here):
    job = Job.begin(settings={"send_backs": 2, "autopilot": True}).to_execution().write(LEAK)
    job.reply("BLOCK-1: fixed. Truly.\n" + change("14 months", "15 months"))
    assert (job.at, job.point("BLOCK-1")["state"]) == ("rebut", "unresolved")
    job.reply("BLOCK-1: fixed. Truly.\n" + change("15 months", "16 months"))
    assert job.gate("execution") == {"id": "execution", "hard": True, "state": "open", "by": None}
    with pytest.raises(IllegalMove, match="BLOCK-1 still blocks"):
        job.approve()
    assert job.reject().reply(GONE).at == "audit"


def test_a_waiver_holds_for_those_words_in_every_later_scan_and_for_no_others(execution):
    assert execution.write(LEAK).reply(STANDS).at == "gate execution"
    execution.approve(waive=["BLOCK-1"], note="It is their own.")
    execution.reply(
        "SUGGEST-1: Add a title\n" + PASS,
        "SUGGEST-1: accepted. Done.\n" + change("# Summary", "Van\n\n# Summary"),
    )
    assert execution.at == "audit"
    execution.reply(
        "SUGGEST-2: Name a case\n" + PASS, "SUGGEST-2: accepted. Done.\n" + change("20,000", f"as {TERM} did")
    )
    assert execution.handoff["must_answer"] == ["BLOCK-2"]


def test_with_no_terms_the_gate_is_a_persons_until_some_are_given(here):
    job = Job.begin([], settings={"autopilot": True}).to_execution().write()
    assert job.at == "gate execution"
    assert "No term is forbidden" in job.status["warnings"][0]
    job.project.forbid([TERM])
    assert job.at == "audit"


def test_risky_wording_is_p1(here):
    job = Job.begin([], patterns=["guarantee[sd]?"], from_stage="execution")
    job.reply(THREE + work("deliverable.md", "Payback is guaranteed."))
    assert "priority: P1" in job.text


def test_a_term_that_is_added_at_the_last_gate_closes_it_to_a_plain_yes(start_audit):
    job = start_audit(stage="delivery")
    shown = job.project.gate()["shown"]
    job.project.forbid(["20,000"])
    with pytest.raises(IllegalMove, match="changed after they were shown"):
        job.project.approve("delivery", shown=shown)
    assert job.project.gate()["blocking"] == ["BLOCK-1"]
    job.project.forbid(remove=["20,000"])
    assert job.approve().at == "done"


def test_a_file_that_is_added_at_the_last_gate_is_scanned_before_the_yes(start_audit, here):
    job = start_audit(stage="delivery")
    assert job.at == "gate delivery"
    (here / "deck.md").write_text(LEAK, encoding="utf-8")
    job.project.add("deck.md")
    with pytest.raises(IllegalMove, match="still blocks"):
        job.approve()
    assert any("changed after the audit" in alarm for alarm in job.project.gate()["alarms"])
    job.project.undo()
    assert job.approve().file("snapshot/deck.md") == DECK


def test_the_last_check_sends_back_a_missing_section_and_a_placeholder(execution):
    execution.write("# Summary\n\nIt pays back in TBD months.\n").to_delivery().reply(LESSON)
    assert "'Costs'" in execution.text
    assert execution.handoff["must_answer"] == ["BLOCK-1", "BLOCK-2"]
    execution.reply("BLOCK-1: fixed. Filled in.\nBLOCK-2: fixed. Added.\n" + work("deck.md", DECK))
    assert execution.approve().file("snapshot/deck.md") == DECK


def test_what_is_sent_back_from_the_last_gate_is_scanned_again(start_audit):
    job = start_audit(stage="delivery").reject("Name a case.")
    job.reply("RESPONSE: Named.\n" + change("20,000", f"as in {TERM}"))
    assert job.handoff["must_answer"] == ["BLOCK-1"]


def test_with_no_path_the_commands_mean_the_projects_deliverable(execution, here):
    assert "no deliverable yet" in cli("scan").stderr
    execution.write(LEAK + "\nTBD\n")
    assert [(hit["file"], hit["term"]) for hit in cli_json("scan")["hits"]] == [("deck.md", TERM)]
    assert len(cli_json("scan", "--term", "van")["hits"]) == 2
    assert [problem["code"] for problem in cli_json("check")["problems"]] == ["placeholder"]
    made = cli_json("snapshot")
    assert list(made["files"]) == ["deck.md"]
    assert cli("snapshot", "--verify", made["dir"]).exit_code == 0
    (here / "mail.txt").write_text(f"About {TERM}.", encoding="utf-8")
    assert cli("scan", "mail.txt").exit_code == 1


def test_terms_are_given_and_listed_on_the_command_line(here):
    (here / "terms.txt").write_bytes("Contoso\r\n猎鹰\r\n".encode("utf-8-sig"))
    cli("init", "van", "--flow", "delivery", "--brief", "A deck.", "--term", TERM, "--terms", "terms.txt")
    listed = cli("forbid", "contoso", "--pattern", "sure(ly)?", "--remove", TERM.lower()).stdout
    assert listed == "P0  Contoso\nP0  猎鹰\nP1  /sure(ly)?/\n"
    assert "is not forbidden" in cli("forbid", "--remove", "Other").stderr


def test_another_flow_has_no_terms(here):
    with pytest.raises(IllegalMove, match="review flow"):
        Desk.start().project.forbid(["x"])
    assert cli("scan", "--term", "x").exit_code == 2


def test_a_pattern_that_is_no_pattern_changes_nothing(job):
    with pytest.raises(InputError, match="regular expression"):
        job.project.forbid(["Contoso"], patterns=["("])
    assert [term["text"] for term in job.project.forbid()] == [TERM]
