"""What a program gets beside the English: codes, actions and the page's wording."""

import pickle

import pytest
import yaml

import sdp
from sdp.api.plain import keeping_codes
from sdp.messages.page import for_page, worded
from tests.support import ANSWERS, BLOCK, DISPUTE, REJECT_SUGGESTION, REVIEW, UNRESOLVED, cli, cli_json


def names(messages):
    return [action["name"] for message in messages for action in message["actions"]]


def on_page(call, lang):
    with keeping_codes():
        return for_page(call(), lang)["result"]


@pytest.fixture
def deadlock(desk):
    return desk.reply(REVIEW, DISPUTE + REJECT_SUGGESTION, UNRESOLVED, DISPUTE, UNRESOLVED)


def test_the_next_step_is_commands_at_the_terminal_and_actions_on_the_page(desk):
    status = desk.status
    assert "`sdp next --copy`" in status["next"][0]
    assert [step["text"] for step in status["coded"]["next"]] == status["next"]
    assert [step["code"] for step in status["coded"]["next"]] == ["step.paste", "step.save_reply"]
    assert names(status["coded"]["next"]) == ["desk"]
    assert on_page(desk.project.status, "en")["next"][0] == (
        "Paste the handoff into a NEW chat with the reviewer's model."
    )
    assert on_page(desk.project.status, "zh")["next"][0] == "把交接文件粘贴到评审人模型的新对话中。"


def test_a_gate_gives_an_action_for_each_choice(deadlock):
    choices = deadlock.project.gate()["coded"]["choices"]
    assert names(choices) == ["approve", "reject", "ask", "abandon"]
    assert choices[2]["actions"] == [{"name": "ask", "facts": {"points": "BLOCK-1"}}]


def test_a_refusal_has_a_code_and_the_ways_on_even_out_of_another_process(deadlock):
    gate = deadlock.project.gate()
    with pytest.raises(sdp.IllegalMove) as raised:
        deadlock.project.approve(gate["id"], shown=gate["shown"])
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.cause, error.code) == ("BLOCK-1 still blocks", "gate.still_blocks")
    assert [action["name"] for action in error.actions] == ["reject", "approve"]
    assert worded(error.message, "zh").startswith("BLOCK-1 仍在阻塞\n下一步：")


def test_an_error_in_json_has_its_code_and_actions(desk):
    error = cli_json("show", "BLOCK-9")["error"]
    assert (error["code"], error["actions"]) == ("move.unknown_point", [{"name": "report", "facts": {}}])


def test_an_error_of_a_plug_in_keeps_its_own_words():
    error = sdp.RouteError("the fax is {off}", "Switch it on.")
    assert (error.code, error.actions) == ("", [])
    assert worded(error.message, "zh") == "the fax is {off}\n下一步：Switch it on."


def test_the_stored_problems_of_a_reply_are_worded_too(desk):
    desk.refused(ANSWERS.replace("RISK-1", "RISK-7") + BLOCK + "VERDICT: revise")
    (handoff,) = on_page(desk.project.status, "zh")["handoffs"]
    assert "RISK-1 没有回答" in [problem["message"] for problem in handoff["problems"]]
    assert "RISK-1 has no answer" in [
        problem["message"] for problem in desk.status["handoffs"][0]["problems"]
    ]


def test_a_persons_own_words_stay_as_they_are_though_they_read_like_a_message(deadlock):
    note = "the file is empty"
    deadlock.project.reject(deadlock.project.gate()["id"], note=note)
    deadlock.reply("RESPONSE: It stays.\n" + DISPUTE, UNRESOLVED)
    assert f"你退回之后材料没有变化。你的意见是：{note}" in on_page(deadlock.project.gate, "zh")["alarms"]


def test_results_stay_plain_data(deadlock):
    with pytest.raises(sdp.SdpError) as raised:
        deadlock.project.add("gone.md")
    error = raised.value
    results = [deadlock.status, deadlock.project.gate(), error.cause, error.next_step, error.summary]
    assert yaml.safe_load(yaml.safe_dump(results)) == results


def test_the_help_leads_with_what_a_review_needs():
    listed = [
        line.split()[0] for line in cli("--help").stdout.partition("start to end:\n")[2].splitlines()[:7]
    ]
    assert listed == ["review", "next", "status", "approve", "reject", "apply", "ui"]
