"""The report of each flow, as someone reads it who was not there."""

import json
import re
from urllib.parse import unquote

import pytest

import sdp
from sdp.cli.main import COMMANDS
from sdp.messages import entry
from tests.messages.source import codes
from tests.report.reading import FLOWS, REASON, Page, as_on_github, first_screen, section

COMMAND = re.compile(rf"\bsdp ({'|'.join(COMMANDS)})\b|(?<![\w-])--[a-z]{{2}}|\bterminal\b|终端")


@pytest.mark.parametrize("flow", FLOWS)
def test_every_link_leads_somewhere_and_every_id_is_a_link(played, flow):
    project = played(flow)[0]
    report, page = project.report(), Page(sdp.report_html(project))
    for one in (page, as_on_github(report["markdown"])):
        assert len(one.links) > 10
        assert {unquote(link) for link in one.links} <= {f"#{id}" for id in one.ids}
        assert len(set(one.ids)) == len(one.ids)
    named = set(re.findall(r"\b[A-Z][A-Z-]*-\d+\b", page.plain))
    assert named & {point["id"] for point in report["points"]} == set()


@pytest.mark.parametrize("flow", FLOWS)
def test_the_contents_list_each_later_section_in_order(played, flow):
    project = played(flow)[0]
    titles = re.findall(r"(?m)^## (.*)", project.report()["markdown"])
    listed = re.findall(r"(?m)^\d+\. (.*)", section(project, "Contents"))
    assert listed == titles[titles.index("Contents") + 1 :]
    assert listed[-1].startswith(("Threads", "Stage"))


@pytest.mark.parametrize("flow", FLOWS)
def test_no_report_names_a_command(played, flow):
    done, at = played(flow)
    for project in (done, *at.values()):
        assert not COMMAND.findall(as_on_github(project.report()["markdown"]).text)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_no_warning_that_a_report_can_hold_needs_a_terminal(lang):
    wordings = (entry(code, lang) for code in codes() if code.startswith(("alarm.", "lead.")))
    shown = [one.get("report", one.get("page", one["text"])) for one in wordings]
    assert len(shown) > 50
    assert [text for text in shown if COMMAND.search(text)] == []


def test_research_leads_with_the_verdict_the_waivers_what_nobody_checked_and_the_summary(played):
    project = played("research")[0]
    first = first_screen(project)
    assert "⚠ **Verdict: minor revision**. Approved by Ada on " in first
    waived = project.report()["decisions"][-1]["waivers"]
    assert len(waived) == 5
    assert all(f"- {id} {project.show(id)['title']}\n" in first for id in waived)
    assert REASON in first
    assert "**Architecture**: No check saw the edits from v1 to v2.\n" in first
    assert "The central result is small and well supported" in first
    assert len(first.splitlines()) < 45


def test_an_open_gate_says_so_and_names_what_blocks(played):
    first = first_screen(played("research")[1]["verdict"])
    assert "⛔ **Verdict: minor revision**. Not approved yet" in first
    assert "## ⛔ Still blocking\n\n- BLOCK-1 Compliance with the binding runtime limit" in first


def test_research_has_the_chart_and_the_paper_before_any_thread(played):
    project = played("research")[0]
    html = sdp.report_html(project)
    assert html.index("<svg") < html.index("<strong>Abstract</strong>") < html.index('<details class="point')
    assert "<title>B-novelty: 2</title>" in html
    assert re.search(r"overall +█{8}░{12} +4\.5/10", section(project, "Scores"))
    assert re.findall(r"(?m)^### (.*)", section(project, "The final work")) == ["paper.md"]
    assert '<td class="short">13.1</td>' in html
    assert not re.search(r"<details[^>]* open", html)


def test_a_delivery_shows_the_snapshot_and_only_the_clients_files(played):
    project = played("delivery")[0]
    manifest = json.loads((project.dir / "snapshot/sdp-manifest.json").read_bytes())
    listed = re.findall(r"\| (\S+) \| `(\w+)` \|", section(project, "The snapshot"))
    assert dict(listed) == {name: one["sha256"] for name, one in manifest["files"].items()}
    assert re.findall(r"(?m)^### (.*)", section(project, "The final work")) == ["deck.md"]
    assert "none of the forbidden terms (3)" in first_screen(project)
    assert "This report is not for the client." in first_screen(project)
    assert "work/v" not in project.report()["markdown"]
    assert "## The snapshot" not in played("delivery")[1]["delivery"].report()["markdown"]


def test_an_agenda_has_its_actions(played):
    project = played("agenda")[0]
    plan = (project.dir / "action-plan.md").read_text("utf-8").partition("\n")[2]
    assert plan.count("| ACTION-") == 5
    assert section(project, "Action plan").strip() == plan.strip()
    assert "fetch gets a timeout argument" in first_screen(project)


def test_a_debate_leads_with_its_answer_and_what_is_disputed(played):
    first = first_screen(played("debate")[0])
    assert (
        first.index("How should a new") < first.index("Calculate in Decimal") < first.index("- CLAIM-3 Store")
    )
