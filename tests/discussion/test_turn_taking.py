"""What both flows share: the boss's word, absences, modes, routed seats and languages."""

import re

import pytest
import yaml

import sdp
from sdp.api import internal
from sdp.flows.discussion.services.internal import excuse
from tests.discussion.table import ITEMS, Agenda, Debate, claim
from tests.support import ROOT, cli


def test_the_boss_reaches_the_very_next_speaker_in_a_new_handoff(debate):
    old = debate.round().handoff
    assert cli("say", "The budget is fixed.").exit_code == 0
    assert debate.handoff["id"] != old["id"]
    assert debate.skeleton(debate.handoff)["evidence"][0].startswith("BOSS-1:")
    assert "The budget is fixed." in debate.text
    assert debate.send({"evidence": "POSITION: Yes."}, old)["problems"][0]["code"] == "wrong_handoff"
    assert debate.refused(evidence="BOSS-1: <your answer>") == ["unanswered"]
    debate.speak(evidence="CLAIM-2: agree. It holds for the basket too.")
    assert debate.talk.turns()[-2]["answers"][0]["point"] == "BOSS-1"
    assert "BOSS-1" not in debate.handoff["must_answer"]
    assert "The budget is fixed." in debate.text


def test_a_reply_that_is_saved_already_is_not_wasted_by_the_bosss_word(debate):
    handoff = debate.handoff
    sections = "".join(
        f"SDP-MEMBER: {name}\n{claim('Cheap')}\nPOSITION: Yes.\n" for name in handoff["members"]
    )
    (debate.dir / handoff["reply_path"]).write_text(
        f"SDP-REPLY: {handoff['id']}\n{sections}SDP-END\n", "utf-8"
    )
    debate.talk.say("Think of the cost.")
    assert debate.called == [["objection", "invention"]]


def test_the_debate_does_not_close_before_a_member_has_answered_the_boss(debate):
    debate.round().through("argue").talk.say("What about staff time?")
    debate.score = 95
    assert debate.handoff["must_answer"] == ["BOSS-1"]
    debate.speak()
    assert (debate.handoff["kind"], debate.handoff["must_answer"]) == ("argue", ["BOSS-1"])


def test_the_boss_can_interrupt_an_agenda_too(here):
    agenda = Agenda.discussing()
    agenda.talk.say("No new servers.")
    assert agenda.handoff["must_answer"][0] == "BOSS-1"
    agenda.to_the_end()
    assert agenda.project.show("BOSS-1")["state"] == "answered"
    assert "No new servers." in agenda.file("discussion-log.md")


def test_an_absent_member_is_never_counted_as_agreeing(debate):
    debate.round().speak()
    assert cli("skip", "--reason", "quota spent").exit_code == 0
    debate.score = 40
    debate.through("minutes").round(90).to_the_end()
    assert debate.claim("CLAIM-1")["standing"] == "partly-agreed"
    assert [answer["member"] for answer in debate.claim("CLAIM-1")["answers"]] == ["inference"]
    assert "objection (1), invention (1)" in debate.project.gate()["alarms"][0]
    assert "Absent, which does not count as agreement: quota spent" in debate.file("discussion-log.md")


def test_nonsense_from_one_member_does_not_cost_the_other_their_turn(debate):
    assert not debate.send({"evidence": "lorem ipsum", "inference": claim("Sound") + "\nPOSITION: Yes."})[
        "ok"
    ]
    assert excuse(debate.project, debate.handoff["id"], "nonsense")
    debate.speak()
    turns = {turn["member"]: turn for turn in debate.talk.turns()}
    assert turns["evidence"]["absent"] == "nonsense"
    assert turns["inference"]["raised"][0]["text"].startswith("Sound")


def test_skipping_one_member_leaves_the_other_a_handoff_and_can_be_undone(debate):
    debate.talk.skip("Evidence")
    assert sorted(debate.called) == [["inference"], ["objection", "invention"]]
    debate.project.undo()
    assert sorted(debate.called) == [["evidence", "inference"], ["objection", "invention"]]


def test_skip_tells_of_a_saved_reply_that_it_judged_on_the_way(debate):
    handoff = debate.handoff
    (debate.dir / handoff["reply_path"]).write_text(f"SDP-REPLY: {handoff['id']}\nHm.\nSDP-END\n", "utf-8")
    taken = debate.talk.skip("objection")["taken"]
    assert [(one["handoff"], one["ok"]) for one in taken] == [(handoff["id"], False)]


def test_the_message_passes_on_when_its_speaker_is_absent(debate):
    debate.round().talk.say("Think of the cost.")
    debate.talk.skip()
    assert (debate.called, debate.handoff["must_answer"][0]) == ([["objection", "invention"]], "BOSS-1")


def test_a_discussion_waits_when_nobody_is_left_to_go_on(debate):
    assert excuse(debate.project, debate.handoff["id"], "down")
    assert not excuse(debate.project, debate.handoff["id"], "down")
    with pytest.raises(sdp.IllegalMove, match="cannot go on"):
        debate.talk.skip()


def test_an_absent_manager_closes_nothing_and_is_awaited_in_the_third_round(here):
    debate = Debate.start(min_rounds=1, silent_rounds=9)
    for _ in range(2):
        assert excuse(debate.project, debate.through("argue").handoff["id"], "down")
    assert not excuse(debate.project, debate.through("argue").handoff["id"], "down")
    assert "First thought of evidence" in debate.text


@pytest.mark.parametrize(("who", "cause"), [("", "several handoffs"), ("ghost", "no reply is awaited from")])
def test_skip_never_guesses_whom(debate, who, cause):
    with pytest.raises(sdp.InputError, match=cause):
        debate.talk.skip(who)


def test_turns_go_one_by_one_or_side_by_side_and_that_can_change_meanwhile(here):
    team = [{"name": name, "seat": name, "hats": "white"} for name in "abcde"]
    debate = Debate.start(team=team)
    assert debate.called == [["a"], ["b"], ["c"]]
    debate.round()
    assert debate.called == [["a"]]
    debate.project.set({"side_by_side": 3})
    assert debate.speak().called == [["b"], ["c"], ["d"]]
    with pytest.raises(sdp.InputError, match="1 to 3"):
        debate.project.set({"side_by_side": 4})


def test_on_a_routed_seat_each_member_speaks_alone_and_sees_the_last(debate):
    internal.split(debate.round().project, debate.handoff["id"])
    assert debate.called == [["evidence"]]
    debate.speak(evidence=claim("Just said"))
    assert debate.called == [["inference"]]
    assert "Just said" in debate.text
    assert debate.speak().called == [["objection", "invention"]]


def seats(table):
    return [turn["seat"] for turn in table.talk.turns() if turn["seat"]]


@pytest.mark.parametrize(
    "start",
    [lambda **s: Debate.start(max_rounds=2, **s), lambda **s: Agenda.start(**s).speak(orchestrator=ITEMS)],
)
def test_in_lite_the_other_model_gets_one_marked_handoff(here, start):
    table = start(mode="lite")
    assert "[LITE MODE]" not in table.text
    assert "[LITE MODE]" in table.speak().text
    table.to_the_end()
    assert len({turn["handoff"] for turn in table.talk.turns() if turn["seat"] == "reviewer"}) == 1


@pytest.mark.parametrize(
    "start",
    [lambda **s: Debate.start(max_rounds=1, **s), lambda **s: Agenda.start(**s).speak(orchestrator=ITEMS)],
)
def test_in_same_model_one_seat_does_it_all_and_the_report_warns(here, start):
    table = start(mode="same-model")
    assert "shares its own blind spots" in table.text
    table.to_the_end()
    assert set(seats(table)) == {"author"}
    assert "weaker" in table.file("report.md")


def test_a_switch_of_mode_moves_the_unanswered_turns(debate):
    debate.speak().project.set({"mode": "same-model"})
    assert (debate.handoff["seat"], debate.called) == ("author", [["objection", "invention"]])


def test_a_debate_runs_in_chinese(here):
    debate = Debate.start(lang="zh", brief="要不要用缓存？")
    assert "辩论第 1 轮" in debate.text
    debate.round(evidence="主张1：缓存很便宜\n类型：证据\n层次：实践\n来源：去年的账单\nType: evidence")
    debate.round(
        90,
        inference="CLAIM-1：反对。价格涨了。证据：今年的账单。",
        objection="CLAIM-1：同意。购物车页面也是这样。",
    )
    debate.to_the_end()
    first = debate.claim("CLAIM-1")
    assert (first["type"], first["level"], first["standing"], first["flags"]) == (
        "evidence",
        "practical",
        "contested",
        [],
    )
    assert "成员对 [CLAIM-1](#claim-1-有争议) 仍有分歧" in debate.file("report.md")


def test_an_agenda_runs_in_chinese(here):
    agenda = Agenda.discussing(lang="zh", circle_rounds=1).speak(Cy="POINT-1：反对。太贵了。")
    while agenda.handoff["kind"] != "vote":
        agenda.speak()
    agenda.through("vote", Ann="投票：需要数据\nVOTE: 需要数据")
    agenda.speak(
        orchestrator="ACTION-1: 测量负载\n负责人：小王\nOwner: 小王\n截止日期：2031年3月1日\n优先级：高"
    ).to_the_end()
    assert "| 2031-03-01 | 高 |" in agenda.file("action-plan.md")
    assert "总数：3。已完成：3。" in agenda.file("agenda.md")
    assert "需要数据" in agenda.file("report.md")


def keys(words):
    return {
        (key, *inner)
        for key, value in words.items()
        for inner in (keys(value) if isinstance(value, dict) else [()])
    }


@pytest.mark.parametrize("folder", ["agenda", "debate", "discussion"])
def test_both_languages_have_the_same_words_and_prompts(folder):
    folders = [ROOT / "templates" / lang / folder for lang in ("en", "zh")]
    english, chinese = (yaml.safe_load((path / "words.yaml").read_bytes()) for path in folders)
    assert keys(english) <= keys(chinese)
    # In these two sections a key with no wording is its own English.
    assert {key[0] for key in keys(chinese) - keys(english)} <= {"terms", "tables"}
    assert {path.name for path in folders[0].iterdir()} == {path.name for path in folders[1].iterdir()}


def test_members_words_stay_text_in_every_document(debate):
    hostile = "<script>x</script> [a](http://b) | c"
    debate.round(evidence=claim(hostile), secretary=f"MINUTES: {hostile}").round(90).to_the_end()
    for name in ("report.md", "discussion-log.md"):
        assert "script" in debate.file(name)
        assert not re.search(r"(?<!\\)(<script|\[a)", debate.file(name))
