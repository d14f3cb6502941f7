import sys
from pathlib import Path

import pytest

from tests.discussion.table import Agenda
from tests.support import cli

MODEL = f'cmd:"{sys.executable}" "{Path(__file__).with_name("scripted_model.py")}"'


def test_a_debate_runs_to_its_gate_with_each_member_in_a_chat_of_their_own(debate):
    assert cli("run", "--seat", f"all={MODEL}").exit_code == 4
    handoffs = [turn["handoff"] for turn in debate.talk.turns() if turn["member"]]
    assert len(handoffs) == len(set(handoffs)) == 13
    assert {claim["standing"] for claim in debate.talk.claims()} == {"agreed"}


def test_an_agenda_runs_to_its_end(here):
    agenda = Agenda.start()
    assert cli("run", "--seat", f"all={MODEL}").exit_code == 0
    assert agenda.result["decisions"][0]["support"] == "consensus"


def test_a_routed_seat_goes_as_far_as_it_can_beside_a_pasted_one(debate):
    assert cli("run", "--seat", f"reviewer={MODEL}").exit_code == 3
    assert debate.called == [["evidence", "inference"]]


@pytest.mark.parametrize("fault", ["fail", "nonsense"])
def test_members_whose_model_fails_are_absent_and_the_others_go_on(debate, fault):
    assert cli("run", "--seat", f"author={MODEL}", "--seat", f"reviewer={MODEL} {fault}").exit_code == 4
    assert {turn["member"] for turn in debate.talk.turns() if turn["absent"]} == {"objection", "invention"}
    assert {claim["standing"] for claim in debate.talk.claims()} == {"partly-agreed"}
