"""How a flow describes itself to the engine: stages, steps and gates, as tables.

Their functions act on a `Turn`, which in turn reads the tables.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from sdp.engine import effects
from sdp.engine.exhibits import Lead, Table
from sdp.messages import Message
from sdp.model import flow_data
from sdp.model.codec import check_shape, clone
from sdp.model.errors import IllegalMove
from sdp.model.events import Event
from sdp.model.kinds import EXPOSED, PASSAGE, UNRATED, Prefix, ReplyKind
from sdp.model.points import Point, Remark
from sdp.model.reply import Problem, Reply
from sdp.model.settings import BIG_WORK, COMMON, Setting
from sdp.model.state import Decision, State, Undoable
from sdp.model.tasks import Ask, Task

# The modules that a flow may have under `services/`, for what pure rules cannot do.
Service = Literal["start", "jobs", "calls", "outbox", "documents"]

# How a step shows big work: all of it; all of it, in shares that each fit a chat; only what its points cite
# and edits touched; or, past a chat, only the start of each file and section.
Extent = Literal["whole", "shares", "cited", "openings"]

UNDO_DEPTH = 10


class Turn:
    """The working copy of the state during one step, and the effects that the step has caused so far."""

    def __init__(self, state: State, flow: "Flow", now: str) -> None:
        self.before = state
        self.state = clone(state)
        self.flow = flow
        self.now = now
        self.effects: list[effects.Effect] = []

    def ask(self, step: str, *, round: int = 0, members: Sequence[str] = ("",), **data: Any) -> None:
        """Opens one task for each member, as a group. The step's `then` runs when all are answered."""
        group = self.state.count("group")
        for member in members:
            self.state.tasks.append(
                Task(self.state.count("task"), step, group, round, member, data=dict(data))
            )

    def ask_each(
        self, step: str, each: Sequence[Mapping[str, Any]], *, round: int = 0, group: int = 0
    ) -> None:
        """Opens one task with each of these data, as a new group or as more of the one that is named."""
        group = group or self.state.count("group")
        self.state.tasks += [Task(self.state.count("task"), step, group, round, data={**own}) for own in each]

    def change_kind(self, point: Point, kind: str) -> None:
        """Gives a finding another severity and the next id of that kind, and opens it again."""
        name = self.flow.prefix(kind).name
        number = self.state.numbers[name] = self.state.numbers.get(name, 0) + 1
        point.id, point.own_id, point.kind = f"{name}-{number}", point.id, kind
        point.move("severity_changed")

    def keep_fields(self, task: Task, *names: str) -> None:
        """Keeps these fields of the reply as a remark, for the next seat and the person at the gate."""
        fields = task.reply.fields if task.reply else {}
        text = "\n".join(f"{name}: {fields[name]}" for name in names if fields.get(name))
        if text and task.ask:
            self.state.remarks.append(Remark(task.ask.seat, task.handoff, text, task.member))

    def allow_undo(self, what: str, handoff: str = "") -> None:
        """Keeps the state from before this step, so that `undo` can take the move back."""
        number = self.state.count("snapshot")
        self.state.undo = [*self.state.undo, Undoable(number, what, handoff)][-UNDO_DEPTH:]
        self.effects.append(effects.Snapshot(number))

    def signal(self, event: Event) -> bool:
        """Calls the flow's handler for this event. False if it has none."""
        if heard := self.flow.signals.get(type(event)):
            heard(self, event)
        return bool(heard)

    def write(self, path: str, template: str) -> None:
        if effects.Write(path, template) not in self.effects:
            self.effects.append(effects.Write(path, template))

    def log(self, event: str, **facts: Any) -> None:
        known = {name: fact for name, fact in facts.items() if fact not in ("", None, [], {})}
        self.effects.append(effects.Log(event, known))


# A handler of a signal, or of an event that the engine passes on: Reopened, WorkAdded, Tested or Split.
Heard = Callable[[Turn, Any], None]


class Step(Struct, frozen=True):
    # What the task needs as things stand, or None if nothing. It is asked again after a mode switch.
    brief: Callable[[State, Task], Ask | None]
    # What follows once every task of the group is answered or skipped, and their points are recorded.
    then: Callable[[Turn, list[Task]], None]
    # The flow's own reasons to refuse a reply, beyond what its kind describes. It may also add flags.
    vet: Callable[[State, Task, Reply], list[Problem]] | None = None
    extent: Extent = "whole"


class Planned(Struct, frozen=True):
    """One handoff that a stage expects to need, for the estimate."""

    seat: str
    reply_tokens: int
    sure: bool = True
    extent: Extent = "whole"
    blind: bool = False  # it carries no reply of the blind ones beside it


class Stage(Struct, frozen=True):
    name: str
    begin: Callable[[Turn], None]
    plan: Callable[[State, str], list[Planned]]  # for the given mode
    alarms: Callable[[State], list[Message]] | None = None  # what the person should know before deciding
    tables: Callable[[State], list[Table]] | None = None


class GateRule(Struct, frozen=True):
    id: str
    stage: str
    rejected: Callable[[Turn, Decision], None]
    passed: Callable[[Turn, Decision], None] | None = None  # by default, on to the next stage
    hard: bool = True
    picks: Callable[[State], list[str]] | None = None  # the ids that `--pick` may name; one is needed
    extends: bool = False  # takes `--extend`
    exhausted: Callable[[State], str] | None = None  # why it cannot be sent back for another round, if so
    can_check: Callable[[State], bool] = lambda state: False  # whether it takes `--check-only` now

    def why_not_again(self, state: State) -> str:
        return self.exhausted(state) if self.exhausted else ""


class Flow(Struct, frozen=True):
    name: str
    stages: tuple[Stage, ...]
    steps: Mapping[str, Step]
    gates: tuple[GateRule, ...]
    kinds: tuple[ReplyKind, ...]
    own_settings: tuple[Setting, ...] = ()
    records: flow_data.Records = flow_data.Records()
    events: Mapping[str, tuple[str, ...]] = {}  # what it adds to `log_events.EVENTS`
    most_carried: int | None = None  # tokens of earlier replies in a handoff, where minutes stand in for them
    result: str = "report.md"  # what the person takes away
    rubric_for: str = ""  # the kind of reply that fills in a venue's form
    applies: bool = True  # else the work is only material, and `sdp apply` has nothing to copy
    # More values for the flow's documents, from each stage's state and the files of the work.
    view: Callable[[Sequence[State], Mapping[str, str]], Mapping[str, Any]] | None = None
    lead: Callable[[State], Lead] = lambda state: Lead(Message("lead.go_on"))
    signals: Mapping[type[Event], Heard] = {}
    # Brings the flow's own documents in line after an undo. It also gets the state that was given up.
    undone: Callable[[Turn, State], None] | None = None
    shelves_itself: bool = False  # else the engine shelves old rounds when a gate sends the work back
    services: tuple[Service, ...] = ()
    board: tuple[str, str] | None = None  # path and template of a document that every event writes again
    writes: tuple[str, ...] = ()  # its own names in the project's folder, which a start must not write over

    @property
    def settings(self) -> tuple[Setting, ...]:
        abridges = any(step.extent != "whole" for step in self.steps.values())
        return COMMON + self.own_settings + (BIG_WORK if abridges else ())

    @property
    def stage_names(self) -> list[str]:
        return [stage.name for stage in self.stages]

    def check(self, state: State) -> None:
        """Raises `WrongShape` for a key that `records` does not declare, or a value of the wrong type."""
        for name, default in ((one.name, one.default) for one in self.settings):
            check_shape(type(default), state.settings.get(name, default), f"$.settings.{name}")
        check_shape(self.records.options, state.options, "$.options")
        if state.stage:  # else the project has yet to start
            check_shape(self.records.memo, state.memo, "$.memo")
        for at, task in enumerate(state.tasks):
            check_shape(self.records.task, task.data, f"$.tasks[{at}].data")
            if task.ask:
                check_shape(self.records.ask, task.ask.data, f"$.tasks[{at}].ask.data")

    def extent(self, state: State, task: Task) -> Extent | Literal["again"]:
        """How much of the work the task's handoff shows. `again`: little of what an earlier review read."""
        extent, settings = self.steps[task.step].extent, state.settings
        version = state.version_info(task.ask.version) if task.ask else None
        if task.share or version is None or extent not in ("cited", "openings"):
            return extent if task.share else "whole"
        is_long = extent == "cited" and version.chars > settings["whole_chars"]
        if is_long or version.tokens > settings["chat_tokens"]:
            return extent
        return "again" if extent == "cited" and state.reviewed else "whole"

    def before(self, stage: str) -> list[str]:
        return self.stage_names[: self.stage_names.index(stage)]

    def stage(self, name: str) -> Stage:
        for stage in self.stages:
            if stage.name == name:
                return stage
        raise IllegalMove.of(
            "move.no_such_stage", flow=self.name, name=name, stage_names=", ".join(self.stage_names)
        )

    def gate(self, id: str) -> GateRule:
        for rule in self.gates:
            if rule.id == id:
                return rule
        known = ", ".join(rule.id for rule in self.gates)
        raise IllegalMove.of("move.no_such_gate", flow=self.name, id=id, known=known)

    def kind(self, name: str) -> ReplyKind:
        return next(kind for kind in self.kinds if kind.name == name)

    def prefix(self, point_kind: str) -> Prefix:
        raised = (prefix for kind in self.kinds for prefix in kind.raises)
        return next(prefix for prefix in (*raised, *EXPOSED, UNRATED, PASSAGE) if prefix.kind == point_kind)
