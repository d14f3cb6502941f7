"""Phase `research`: the topics side by side, each once those that it needs are done; then the synthesis."""

from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import open_gate
from sdp.flows.delivery import promise, seats
from sdp.flows.delivery.kickoff import needs, standing
from sdp.flows.delivery.kinds import TOPIC
from sdp.flows.delivery.promise import SYNTHESIS, topic_file
from sdp.flows.delivery.stored import memo
from sdp.model.kinds import ONE_OF_EACH
from sdp.model.points import Point
from sdp.model.settings import Setting
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

SETTINGS = (Setting("researchers", 3, "handoffs that the topics are dealt out to", bounds=(1, 50)),)


def waiting(state: State) -> list[Point]:
    """The topics that have not begun."""
    begun = {*_done(state), *(task.member for task in state.tasks)}
    return [topic for topic in standing(state, TOPIC.kind) if topic.id not in begun]


def _done(state: State) -> dict[str, str]:
    """Each finished topic, with the handoff that did it."""
    return dict(memo(state).get("topics", {}))


def _go_on(turn: Turn) -> None:
    ready = [topic.id for topic in waiting(turn.state) if set(needs(topic)) <= set(_done(turn.state))]
    if ready:
        turn.ask("topic", members=ready, wave=ready)
    else:
        turn.ask("synthesis")


def _topic(state: State, task: Task) -> Ask:
    wave, count = task.data["wave"], state.settings["researchers"]
    chat = wave.index(task.member) % count
    # Topics that share a handoff share its material too.
    mates = wave[chat::count]
    needed = list(dict.fromkeys(id for mate in mates for id in needs(state.point(mate))))
    own = topic_file(task.member)
    data = {
        "files": [*promise.inputs(state), *map(topic_file, (*needed, *mates))],
        "writes": [own],
        "depends_on": list(dict.fromkeys(_done(state)[id] for id in needed)),
    }
    ask = Ask(
        "topic", seats.RESEARCHER, "delivery/topic", least=dict(ONE_OF_EACH), needs_files=[own], data=data
    )
    ask.chat = " ".join(mates)
    return ask


def _after_topics(turn: Turn, tasks: list[Task]) -> None:
    memo(turn.state)["topics"] = _done(turn.state) | {task.member: task.handoff for task in tasks}
    _go_on(turn)


def _synthesis(state: State, task: Task) -> Ask:
    done = _done(state)
    return Ask(
        "synthesis",
        seats.ORCHESTRATOR,
        "delivery/synthesis",
        must_answer=promise.unanswered(state, seats.ORCHESTRATOR),
        least=dict(ONE_OF_EACH),
        needs_files=[SYNTHESIS],
        data={
            "files": [*promise.inputs(state), *map(topic_file, done), SYNTHESIS],
            "writes": [SYNTHESIS],
            "depends_on": sorted(set(done.values())),
        },
    )


def _after_synthesis(turn: Turn, tasks: list[Task]) -> None:
    turn.write(SYNTHESIS, "synthesis")
    open_gate(turn)


def _approved(turn: Turn, decision: Decision) -> None:
    turn.write(SYNTHESIS, "synthesis")  # the person may have changed it at the gate
    promise.settle(turn, decision, files=[SYNTHESIS])


def _plan(state: State, mode: str) -> list[Planned]:
    topics = standing(state, TOPIC.kind)
    first = sum(not needs(topic) for topic in topics)
    handoffs = min(first, state.settings["researchers"]) + len(topics) - first
    return [*[Planned(seats.RESEARCHER, 1200)] * handoffs, Planned(seats.ORCHESTRATOR, 1500)]


STAGE = Stage("research", _go_on, _plan)
GATE = GateRule("research", "research", lambda turn, decision: turn.ask("synthesis"), _approved)
STEPS = {
    "topic": Step(_topic, _after_topics, promise.only_its_files),
    "synthesis": Step(_synthesis, _after_synthesis, promise.only_its_files),
}
