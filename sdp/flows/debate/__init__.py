"""The debate flow: a team argues until the boss's criteria are met, and the boss decides at `result`."""

from sdp.engine.flow import Flow, GateRule, Planned, Stage, Step
from sdp.flows.debate import kinds, result, rounds, speaking
from sdp.flows.debate.stored import RECORDS, cap, memo
from sdp.flows.discussion.log import EVENTS
from sdp.flows.discussion.signals import SIGNALS
from sdp.flows.discussion.team import MANAGER, MEMBER, SECRETARY, seats
from sdp.flows.discussion.turn_taking import LOG
from sdp.model.state import State


def _plan(state: State, mode: str) -> list[Planned]:
    team, least = memo(state)["team"], min(state.settings["min_rounds"], cap(state))
    planned = []
    for number in range(1, cap(state) + 1):
        sure = number <= least
        planned += [Planned(seat, 700, sure) for seat in seats(team, mode, MEMBER, first=number == 1)]
        planned += [Planned(seat, 400, sure) for seat in seats(team, mode, MANAGER, SECRETARY)]
    return planned + [
        Planned(seat, 400) for seat in (*seats(team, mode, MEMBER), *seats(team, mode, MANAGER))
    ]


FLOW = Flow(
    "debate",
    stages=(Stage("debate", rounds.begin, _plan, result.alarms, result.tables),),
    steps={
        "recall": Step(rounds.recall, rounds.after_recall),
        "argue": Step(speaking.argue, rounds.after_turns, speaking.vet_turn),
        "minutes": Step(speaking.chair, rounds.after_minutes, speaking.vet_chair),
        "closing": Step(speaking.argue, rounds.after_turns, speaking.vet_turn),
        "conclude": Step(speaking.conclude, rounds.after_result, speaking.vet_conclusions),
        "remember": Step(rounds.remember, rounds.after_remembering),
    },
    gates=(GateRule("result", "debate", rejected=rounds.reopen, passed=rounds.approved, extends=True),),
    kinds=kinds.KINDS,
    own_settings=kinds.SETTINGS,
    records=RECORDS,
    events=EVENTS,
    signals=SIGNALS,
    most_carried=2000,
    applies=False,
    shelves_itself=True,
    writes=(LOG,),
    undone=lambda turn, given_up: turn.write(LOG, "log"),
    view=result.view,
    lead=result.lead,
    services=("start", "jobs"),
)
