"""Architecture and experiment design: each is one document, which goes through the review round."""

from sdp.engine.exhibits import Table
from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.stages import hand_on
from sdp.flows import round
from sdp.flows.research.common import began_with_inputs
from sdp.flows.research.kinds import ARCHETYPE, SEVEN_PARTS
from sdp.flows.research.stored import memo
from sdp.model.kinds import ONE_OF_EACH
from sdp.model.points import AUTHOR, PERSON
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

_KINDS = {"architecture": "generate", "experiment": "experiment"}
_ARCHETYPES = {"A": "beat the state of the art", "B": "discover a phenomenon", "C": "explain by theory"}


def _write(state: State, task: Task) -> Ask:
    name = f"{state.stage}.md"
    needs = [] if began_with_inputs(state) else [name]
    template = f"research/{state.stage}"
    return Ask(
        _KINDS[state.stage], AUTHOR, template, least=dict(ONE_OF_EACH), needs_files=needs, data={"file": name}
    )


def _after_writing(turn: Turn, tasks: list[Task]) -> None:
    reply = tasks[0].reply
    if reply and ARCHETYPE.name in reply.fields:
        memo(turn.state)["archetype"] = reply.fields[ARCHETYPE.name]
        turn.keep_fields(tasks[0], *(field.name for field in (ARCHETYPE, *SEVEN_PARTS)))
    round.ask_review(turn)


def _approved(turn: Turn, decision: Decision) -> None:
    state = turn.state
    made = [
        version for version in state.lineage if version.number > state.began_with and version.by != PERSON
    ]
    files = {name for version in made or state.lineage for name in version.changed}
    archetype = [f"{ARCHETYPE.name}: {memo(state)['archetype']}"] if "archetype" in memo(state) else []
    hand_on(turn, decision.note, archetype, sorted(files - set(state.locked)))


def _tables(state: State) -> list[Table]:
    letter = memo(state).get("archetype")
    return [Table("archetype", ["archetype", "aim"], [[letter, _ARCHETYPES[letter]]])] if letter else []


def _plan(state: State, mode: str) -> list[Planned]:
    return [Planned(AUTHOR, 2500), *round.plan(state, mode)]


STAGES = tuple(Stage(name, lambda turn: turn.ask("design"), _plan, round.alarms, _tables) for name in _KINDS)
GATES = tuple(
    GateRule(name, name, round.another_round, _approved, can_check=round.can_check) for name in _KINDS
)
STEPS = {"design": Step(_write, _after_writing)}
