"""How a flow describes itself to the engine: stages, steps and gates, as tables."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sdp.model.errors import IllegalMove
from sdp.model.exhibits import Alarm, Table
from sdp.model.kinds import EXPOSED, UNRATED, Prefix, ReplyKind
from sdp.model.reply import Problem, Reply
from sdp.model.settings import COMMON, Setting
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

if TYPE_CHECKING:
    from sdp.engine.turn import Turn

# The modules that a flow may have under `services/`, for what pure rules cannot do.
Service = Literal["start", "jobs", "calls", "outbox", "documents"]


class Step(NamedTuple):
    # What the task needs as things stand, or None if nothing. It is asked again after a mode switch.
    brief: Callable[[State, Task], Ask | None]
    # What follows once every task of the group is answered or skipped, and their points are recorded.
    then: Callable[["Turn", list[Task]], None]
    # The flow's own reasons to refuse a reply, beyond what its kind describes. It may also add flags.
    vet: Callable[[State, Task, Reply], list[Problem]] | None = None


class Planned(NamedTuple):
    """One handoff that a stage expects to need, for the estimate."""

    seat: str
    reply_tokens: int
    sure: bool = True


class Stage(NamedTuple):
    name: str
    begin: Callable[["Turn"], None]
    plan: Callable[[State, str], list[Planned]]  # for the given mode
    alarms: Callable[[State], list[Alarm]] | None = None  # what the person should know before deciding
    tables: Callable[[State], list[Table]] | None = None


class GateRule(NamedTuple):
    id: str
    stage: str
    rejected: Callable[["Turn", Decision], None]
    passed: Callable[["Turn", Decision], None] | None = None  # by default, on to the next stage
    hard: bool = True
    picks: Callable[[State], list[str]] | None = None  # the ids that `--pick` may name; one is needed
    extends: bool = False  # takes `--extend`
    exhausted: Callable[[State], str] | None = None  # why it cannot be sent back for another round, if so
    can_check: Callable[[State], bool] = lambda state: False  # whether it takes `--check-only` now

    def why_not_again(self, state: State) -> str:
        return self.exhausted(state) if self.exhausted else ""


class Flow(NamedTuple):
    name: str
    stages: tuple[Stage, ...]
    steps: Mapping[str, Step]
    gates: tuple[GateRule, ...]
    kinds: tuple[ReplyKind, ...]
    own_settings: tuple[Setting, ...] = ()
    most_carried: int | None = None  # tokens of earlier replies in a handoff, where minutes stand in for them
    result: str = "report.md"  # what the person takes away
    applies: bool = True  # else the work is only material, and `sdp apply` has nothing to copy
    # More values for the flow's documents, from each stage's state and the files of the work.
    view: Callable[[Sequence[State], Mapping[str, str]], Mapping[str, Any]] | None = None
    # `absent`, with `handoff` and `reason`, lets a flow go on without a seat that failed.
    signals: Mapping[str, Callable[["Turn", dict[str, Any]], None]] = {}
    # Brings the flow's own documents in line after an undo. It also gets the state that was given up.
    undone: Callable[["Turn", State], None] | None = None
    shelves_itself: bool = False  # else the engine shelves old rounds when a gate sends the work back
    services: tuple[Service, ...] = ()
    board: tuple[str, str] | None = None  # path and template of a document that every event writes again
    writes: tuple[str, ...] = ()  # its own names in the project's folder, which a start must not write over

    @property
    def settings(self) -> tuple[Setting, ...]:
        return COMMON + self.own_settings

    @property
    def stage_names(self) -> list[str]:
        return [stage.name for stage in self.stages]

    def before(self, stage: str) -> list[str]:
        return self.stage_names[: self.stage_names.index(stage)]

    def stage(self, name: str) -> Stage:
        for stage in self.stages:
            if stage.name == name:
                return stage
        raise IllegalMove(
            f"the {self.name} flow has no stage {name!r}", f"Name one of: {', '.join(self.stage_names)}."
        )

    def gate(self, id: str) -> GateRule:
        for rule in self.gates:
            if rule.id == id:
                return rule
        known = ", ".join(rule.id for rule in self.gates)
        raise IllegalMove(f"the {self.name} flow has no gate {id!r}", f"Name one of: {known}.")

    def kind(self, name: str) -> ReplyKind:
        return next(kind for kind in self.kinds if kind.name == name)

    def prefix(self, point_kind: str) -> Prefix:
        raised = (prefix for kind in self.kinds for prefix in kind.raises)
        return next(prefix for prefix in (*raised, *EXPOSED, UNRATED) if prefix.kind == point_kind)
