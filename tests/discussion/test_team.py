import pytest

import sdp
from sdp.flows.agenda.open_points import named_in
from sdp.flows.discussion_api import Discussion
from sdp.routes.config import ALL
from tests.discussion.table import ITEMS, Agenda, Debate
from tests.support import cli, cli_json

TEAM = """members:
  - name: Ann Lee
    expertise: databases
    style: blunt
    hats: [black, White]
    tools: web search
  - name: 小王
    seat: gemini
  - name: no
    active: no
"""


def init(*more):
    return cli("init", "db", "--flow", "debate", "--brief", "Cache?", *more)


def test_the_default_team_has_two_chairs_four_hats_and_news_switched_off(debate):
    assert [(m["name"], m["hats"], m["active"]) for m in debate.talk.team()] == [
        ("manager", ["blue"], True),
        ("secretary", ["blue"], True),
        ("evidence", ["white"], True),
        ("objection", ["black"], True),
        ("inference", ["yellow"], True),
        ("invention", ["green"], True),
        ("news", ["red"], False),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_team_file_names_the_members_and_their_traits_reach_the_handoff(here, encoding):
    (here / "team.yaml").write_text(TEAM, encoding=encoding, newline="\r\n")
    assert init("--team", "team.yaml", "--criteria", "Under 50 euros.").exit_code == 0
    assert [(h["seat"], h["members"]) for h in cli_json("status")["handoffs"]] == [
        ("author", ["Ann Lee"]),
        ("gemini", ["小王"]),
    ]
    text = cli("next").stdout
    assert all(
        words in text for words in ("databases", "blunt", "White hat", "web search", "Under 50 euros.")
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("members:\n  - Ann\n  - name: ann\n", "team.yaml:3: the team has a member ann already"),
        ("- Ann\n- name: Bo\n  hats: blue\n", "team.yaml:2: a member cannot wear the hat 'blue'"),
        ("- Ann\n- name: Bo\n  skill: x\n", "team.yaml:2: a member has no 'skill'"),
        ("- Ann\n- name: Bo\n  role: judge\n", "no role 'judge'"),
        ("- Ann\n- name: Bo\n  seat: ../x\n", "cannot be a seat"),
        ("- Ann\n- expertise: x\n", "a member has no name"),
        ("- Ann\n- [Bo]\n", "team.yaml:2: this is not a member"),
        ("- Ann\n", "1 active member"),
        ("".join(f"- m{n}\n" for n in range(13)), "team.yaml:13: the team would have 13"),
        ("", "no list of members"),
        ("members: [Ann, Bo]\nrounds: 3\n", "team.yaml:2: a team file has no 'rounds'"),
    ],
)
def test_a_bad_team_file_is_refused_by_line_and_starts_nothing(here, text, said):
    (here / "team.yaml").write_text(text, encoding="utf-8")
    result = init("--team", "team.yaml")
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr
    assert not (here / "workspace").exists()


def test_a_team_and_criteria_are_for_discussions_only(desk):
    with pytest.raises(sdp.InputError, match="has no team"):
        sdp.init("x", flow="review", brief="A design.", team=["Ann", "Bo"])
    with pytest.raises(sdp.InputError, match="only a debate"):
        sdp.init("x", flow="agenda", brief="A plan.", criteria="Cheap.")
    with pytest.raises(sdp.IllegalMove, match="not a discussion"):
        Discussion(desk.project)


def test_a_newcomer_joins_a_round_that_has_not_begun_or_else_the_next(debate):
    assert cli("team", "on", "news").exit_code == 0
    assert debate.called == [["objection", "invention"]]
    assert debate.speak().called == [["evidence", "inference", "news"]]
    waiting = debate.handoff["id"]
    cli("team", "add", "lawyer", "--hats", "black", "--seat", "reviewer", "--expertise", "contracts")
    assert debate.handoff["id"] == waiting
    assert debate.round().speak().called == [["objection", "invention", "lawyer"]]
    assert "expertise: contracts" in cli("team").stdout


def test_a_changed_member_gets_a_new_handoff_and_the_others_keep_theirs(debate):
    kept = debate.status["handoffs"][1]["id"]
    cli("team", "set", "evidence", "--seat", "gemini")
    assert debate.handoff["id"] == kept
    debate.speak()
    assert [(h["seat"], h["members"]) for h in debate.status["handoffs"]] == [
        ("gemini", ["evidence"]),
        ("author", ["inference"]),
    ]


def test_a_member_who_leaves_is_not_waited_for(debate):
    debate.round().speak().talk.remove_member("objection")
    assert debate.called == [["invention"]]
    debate.speak()
    assert debate.handoff["kind"] == "minutes"


def test_a_new_manager_takes_over_the_open_turn(debate):
    debate.through("argue").talk.set_team([{"name": "Mia", "role": "manager"}, *debate.talk.team()[1:]])
    assert debate.called == [["secretary", "Mia"]]


@pytest.mark.parametrize(
    "words",
    [
        ("remove", "manager"),
        ("off", "secretary"),
        ("set", "ghost"),
        ("add",),
        ("--seat", "x"),
        ("add", "evidence"),
    ],
)
def test_a_refused_change_leaves_the_team_as_it_was(debate, words):
    before = debate.talk.team()
    assert cli("team", *words).exit_code == 2
    assert debate.talk.team() == before


def test_the_orchestrator_proposes_the_experts_unless_a_team_names_them(here):
    assert "EXPERT-1" not in Agenda.start().text
    agenda = Agenda.start(team=None)
    assert agenda.refused(orchestrator=ITEMS) == ["missing_part"]
    experts = ["**DBA** (databases)", "DBA", "运维：值班"]
    agenda.send(
        {
            "orchestrator": "".join(
                f"EXPERT-{n}: {name}\nExpertise: field {n}\n" for n, name in enumerate(experts, 1)
            )
        }
    )
    assert agenda.called == [["DBA", "运维"], ["DBA 2"]]


def test_no_seat_has_the_name_that_stands_for_every_seat(debate):
    with pytest.raises(sdp.InputError, match="stands for every seat"):
        debate.talk.add_member("lawyer", seat=ALL.title())


def test_a_name_is_found_without_accents_or_surname_unless_two_fit(here):
    debate = Debate.start(team=["José", "Ann Lee", "Đức", "Hà", "Hạ", "Bo Li", "Bo Wu"])
    assert cli("team", "off", "jose").exit_code == 0
    debate.talk.change_member("duc", active=False)
    debate.talk.change_member("hạ", active=False)
    assert [member["name"] for member in debate.talk.team() if not member["active"]] == ["José", "Đức", "Hạ"]
    for name in ("ha", "Bo"):
        with pytest.raises(sdp.InputError, match="has no member"):
            debate.talk.remove_member(name)
    debate = Debate.start(team=["José", "Ann Lee"])
    debate.talk.skip("ann")
    assert debate.called == [["José"]]
    assert named_in("Jose and Ann", ["José", "Ann Lee", "Bo"]) == ["José", "Ann Lee"]


@pytest.mark.parametrize(
    ("mode", "said"), [("full", "gemini"), ("lite", "gemini ×1, author ×1"), ("same-model", "author")]
)
def test_the_report_names_the_seats_that_really_spoke(here, mode, said):
    team = [{"name": "Ann", "hats": "white"}, {"name": "Bo", "hats": "black", "seat": "gemini"}]
    debate = Debate.start(team=team, mode=mode, max_rounds=1).to_the_end()
    assert f"Ann (author), Bo ({said})\n" in debate.file("report.md")


def test_the_report_keeps_a_member_who_left_and_gives_no_seat_to_one_who_never_spoke(here):
    debate = Debate.start(max_rounds=1).round()
    debate.talk.remove_member("objection")
    while debate.handoff["kind"] != "conclude":
        debate.speak()
    debate.talk.add_member("lawyer", seat="gemini")
    assert "lawyer (did not speak), objection (reviewer)\n" in debate.to_the_end().file("report.md")


def test_a_name_may_have_combining_marks(here):
    debate = Debate.start(
        team=[{"name": name, "seat": "author", "hats": "red"} for name in ("Jose\u0301", "प्रिया", "สมศักดิ์")]
    )
    assert debate.handoff["members"] == ["Jos\u00e9", "प्रिया", "สมศักดิ์"]
    assert [claim["member"] for claim in debate.speak().talk.claims()] == ["Jos\u00e9", "प्रिया", "สมศักดิ์"]
