"""Writing: the person's results, then draft, critique, merge and polish."""

from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import open_gate
from sdp.engine.stages import hand_on
from sdp.flows import round
from sdp.flows.research.common import unanswered
from sdp.flows.round.modes import critic, second_opinion, variant
from sdp.messages import Message
from sdp.model.kinds import ONE_OF_EACH
from sdp.model.points import AUTHOR, PERSON
from sdp.model.state import Decision, Settled, State
from sdp.model.tasks import Ask, Task

PAPER = "paper.md"
_RESULTS = "RESULTS"


def _has_results(state: State) -> bool:
    return any(_RESULTS in settled.facts for settled in state.settled)


def _given_paper(state: State) -> list[str]:
    """The files with which a project began at the panel. They are no results, whatever their names."""
    if not state.finished or state.finished[0].name != "panel":
        return []
    return state.lineage[0].changed


def _wait(state: State, task: Task) -> Ask | None:
    """Asks the person for results, unless the project designed no experiment and began with its inputs."""
    no_experiment = any((gate.id, gate.state) == ("experiment", "skipped") for gate in state.gates)
    brought = state.version != state.began_with or (no_experiment and state.began_with)
    if brought or _has_results(state):
        return None
    return Ask("generate", PERSON, by="person", data={"wanted": Message("step.results")})


def _after_results(turn: Turn, tasks: list[Task]) -> None:
    """Locks the person's results against edits, until the experiment is designed anew."""
    state = turn.state
    if files := sorted(set(state.brought) - {PAPER, *_given_paper(state), *state.locked}):
        state.settled.append(Settled("experiment", [_RESULTS], files))
    turn.ask("draft")


def _draft(state: State, task: Task) -> Ask:
    ask = Ask("generate", AUTHOR, "research/draft", least=dict(ONE_OF_EACH))
    if set(_given_paper(state)).difference(state.work.read_only if state.work else ()):
        ask.data["edit"] = True  # the person's paper keeps its name and its format
    else:
        ask.needs_files = [PAPER]
    if not _has_results(state):
        ask.data["no_results"] = True
    return ask


def _critique(state: State, task: Task) -> Ask:
    """Asks for a review of the draft, but not in Lite, where the other model only polishes."""
    ask = round.review(state, task)
    if state.mode == "lite":
        ask.seat, ask.variant = AUTHOR, "own-model"
    return ask


def _after_critique(turn: Turn, tasks: list[Task]) -> None:
    round.note_review(turn.state, tasks[0])
    if turn.state.verdict == "reject":
        open_gate(turn, hard=True)
    else:
        turn.ask("merge", round=1)


def _merge(state: State, task: Task) -> Ask | None:
    ask = round.rebut(state, task)
    if ask and ask.by == "model":
        ask.must_answer += unanswered(state)
    return ask


def _after_merge(turn: Turn, tasks: list[Task]) -> None:
    round.note_rebuttal(turn, tasks[0])
    turn.ask("polish", round=tasks[0].round)


def _polish(state: State, task: Task) -> Ask:
    """Asks for the polish, and for a check of the fixes in the same paste."""
    ask = Ask(
        "polish", critic(state.mode), "research/polish", least=dict(ONE_OF_EACH), variant=variant(state.mode)
    )
    ask.data = {"edit": True}
    if check := round.check(state, task):
        ask.must_answer, ask.since = check.must_answer, check.since
    return ask


def _after_polish(turn: Turn, tasks: list[Task]) -> None:
    state, task = turn.state, tasks[0]
    if task.mode != "lite":
        round.note_check(state, task)
        state.verdict = "revise" if state.blocking else "pass"
    round.end_round(turn)


def _again(turn: Turn, decision: Decision) -> None:
    round.another_round(turn, decision, "merge")


def _plan(state: State, mode: str) -> list[Planned]:
    seats = (AUTHOR, second_opinion(mode), AUTHOR, critic(mode))
    return [Planned(seat, tokens) for seat, tokens in zip(seats, (4000, 1500, 2000, 1500), strict=True)]


STAGE = Stage("writing", lambda turn: turn.ask("results"), _plan, round.alarms)
GATE = GateRule("draft", "writing", _again, lambda turn, decision: hand_on(turn, decision.note), hard=False)
STEPS = {
    "results": Step(_wait, _after_results),
    "draft": Step(_draft, lambda turn, tasks: turn.ask("critique")),
    "critique": Step(_critique, _after_critique),
    "merge": Step(_merge, _after_merge, round.vet_rebuttal, extent="cited"),
    "polish": Step(_polish, _after_polish),
}
