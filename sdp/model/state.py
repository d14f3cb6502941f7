"""The state of a project, as `PROJECT_STATE.yaml` holds it."""

from collections.abc import Iterable
from typing import Any, Literal

from sdp.messages import Message
from sdp.model.codec import Stored, digest, to_data
from sdp.model.errors import IllegalMove
from sdp.model.evidence import TestRun
from sdp.model.kinds import FINDING_KINDS
from sdp.model.points import PERSON, REVIEWER, Point, Remark
from sdp.model.reviews import Review
from sdp.model.rubric import Rubric
from sdp.model.tasks import Ask, Handoff, Task
from sdp.model.work import Commits

FORMAT = 1


class Gate(Stored):
    """A gate's latest opening."""

    id: str
    hard: bool
    state: Literal["ahead", "open", "passed", "skipped"] = "ahead"
    by: str | None = None
    opened: str = ""
    opening: int = 0  # counts the project's openings, so that a yes to one is no yes to the next
    shown: str = ""  # digest of the work and the points that stand to be decided
    to_fix: bool = False  # a yes lets a fix begin, so what blocks needs no waiver


class Decision(Stored):
    """What was decided at a gate, on what, and by whom."""

    gate: str
    action: Literal["approve", "reject", "abandon"]
    by: str = ""  # person, autopilot or code. Left out, it passes no hard gate
    who: str = ""
    how: str = ""  # terminal, command, library, ...
    at: str = ""
    shown: str = ""
    version: int = 0
    note: str = ""
    picks: list[str] = []
    waivers: list[str] = []
    extend: int = 0
    back_to: str = ""
    check_only: bool = False  # sent back to the reviewer, past the author
    commits: Commits | None = None  # where a diff was decided on


class Untracked(Stored):
    """An edit of a docx that cannot be a tracked change, and will be a comment."""

    file: str
    passage: str
    reason: str


class Version(Stored):
    """One numbered version of the work. Its files are stored apart from the state."""

    number: int
    digest: str
    by: str  # a handoff's id, or the person
    chars: int  # as a handoff shows it
    tokens: int
    parent: int = 0
    changed: list[str] = []
    read_only: list[str] = []
    pages: dict[str, int] = {}  # of the files that say how many they have
    tracked: list[str] = []
    untracked: list[Untracked] = []
    dropped: list[str] = []  # files in which it takes the replies' edits back


class StageSummary(Stored):
    """What is kept of a finished stage. The rest is in its folder of the archive."""

    name: str
    archive: str
    verdict: str | None = None
    version: int = 0


class Settled(Stored):
    """What a gate approved. Later handoffs carry it, and no reply may edit its files."""

    stage: str
    facts: list[str] = []
    files: list[str] = []
    notes: list[str] = []  # the person's


class Undoable(Stored):
    """A move that `undo` can still take back."""

    number: int  # of the snapshot taken before it
    what: str
    handoff: str = ""  # if it is the reply to one


class State(Stored):
    """All that the engine knows of a project."""

    name: str
    flow: str
    created: str
    salt: str  # makes this project's handoff ids differ from another's
    settings: dict[str, Any] = {}
    brief: str = ""
    options: dict[str, Any] = {}  # `flow_data.Options`
    root: str = ""  # where the user's own files are, from the project's folder
    context: str = ""  # digest of the files that are to be read and not reviewed, which are stored apart
    context_paths: list[str] = []  # those of them, and their folders, that never count as the author's change
    stage: str = ""
    outcome: Literal["", "done", "abandoned"] = ""
    verdict: str | None = None
    constraints: list[str] = []
    rubric: Rubric | None = None  # the venue's own form
    sent_back: list[str] = []  # the person's notes on this stage's work
    tasks: list[Task] = []
    handoffs: list[Handoff] = []
    gates: list[Gate] = []
    points: list[Point] = []
    remarks: list[Remark] = []
    reviews: list[Review] = []  # of this stage
    decisions: list[Decision] = []
    memo: dict[str, Any] = {}  # `flow_data.Memo`
    settled: list[Settled] = []
    finished: list[StageSummary] = []
    shelves: int = 0  # how many the project has filled
    version: int = 0
    began_with: int = 0  # the version at the start of this stage
    reviewed: int = 0  # the version that an earlier review covered, if this one continues it
    versions: list[Version] = []
    applied: dict[str, str] = {}  # digest of each file as `apply` wrote it
    applied_version: int = 0
    reached_by: dict[str, str] = {}  # each seat's last route: a name, never run
    tests: list[str] = []  # the user's test commands: names, never run
    test_runs: list[TestRun] = []  # the latest of each command on each version
    undo: list[Undoable] = []
    numbers: dict[str, int] = {}  # the last point id given out, by prefix
    counters: dict[str, int] = {}  # never go back, not even on undo
    revision: int = 0

    @property
    def mode(self) -> str:
        return str(self.settings["mode"])

    @property
    def author_is(self) -> Literal["model", "person"]:
        return "person" if self.settings["author"] == "me" else "model"

    @property
    def open_gate(self) -> Gate | None:
        return next((gate for gate in self.gates if gate.state == "open"), None)

    @property
    def open_handoffs(self) -> list[Handoff]:
        return [handoff for handoff in self.handoffs if handoff.state == "open"]

    @property
    def open_asks(self) -> list[Ask]:
        return [task.ask for task in self.tasks if task.state == "open" and task.ask]

    @property
    def pending_jobs(self) -> list[Task]:
        """The open tasks that code has to do."""
        return [task for task in self.tasks if task.state == "open" and task.ask and task.ask.by == "code"]

    @property
    def review_count(self) -> int:
        """The stage's reviews, with those that are under way."""
        return len(self.reviews) + len({task.reviewer for task in self.tasks} - {""})

    @property
    def left_behind(self) -> list[Handoff]:
        """The handoffs that were replaced while a refused reply to them waited for its repair."""
        return [handoff for handoff in self.handoffs if handoff.state == "replaced" and handoff.real_tries]

    @property
    def repeats(self) -> list[Point]:
        """The findings that code dropped as repeats of settled ones, with the blocking ones first."""
        found = self.stage_points("blocking", "suggestion") if self.reviewed else []
        return sorted((p for p in found if p.state == "dropped"), key=lambda p: p.kind != "blocking")

    @property
    def blocking(self) -> list[Point]:
        """This stage's findings that block. Those of a stage that the person went back from wait for it."""
        return [point for point in self.stage_points() if point.blocks]

    @property
    def to_waive(self) -> list[Point]:
        return [] if self.open_gate and self.open_gate.to_fix else self.blocking

    @property
    def current_points(self) -> list[Point]:
        """The stage's own points, and those that earlier stages left for a seat or a person to judge."""
        return [p for p in self.points if p.stage == self.stage or p.is_open or p.is_unjudged]

    @property
    def wanted(self) -> str:
        """What the flow waits for the person to bring, if anything."""
        return next((str(ask.data["wanted"]) for ask in self.open_asks if "wanted" in ask.data), "")

    @property
    def awaits_files(self) -> bool:
        """Whether the flow waits for the person to edit their files, and for no `sdp answer`."""
        asks = self.open_asks
        return not self.wanted and any(a.by == "person" and not a.must_answer and not a.least for a in asks)

    @property
    def test_results(self) -> list[TestRun]:
        """What the test commands say of the present version."""
        return [
            one for one in self.test_runs if one.run.version == self.version and one.command in self.tests
        ]

    @property
    def untested(self) -> list[str]:
        return [name for name in self.tests if all(one.command != name for one in self.test_results)]

    @property
    def tests_are_due(self) -> bool:
        """Whether the round, a check or the gate would use results that the present version lacks."""
        used_by = (ask.by == "tests" or ask.kind == "check" for ask in self.open_asks)
        return bool(self.untested and not self.outcome and (self.open_gate or any(used_by)))

    @property
    def may_run_code(self) -> bool:
        """Whether there are tests, or findings that have a reproducer or may have one."""
        return bool(self.tests) or any(point.proofs or point.holds_code for point in self.stage_points())

    @property
    def locked(self) -> list[str]:
        return [name for settled in self.settled for name in settled.files]

    @property
    def lineage(self) -> list[Version]:
        """The versions that led to the present one, which leaves out those that were undone."""
        found, wanted = [], self.version
        for version in reversed(self.versions):
            if version.number == wanted:
                found.append(version)
                wanted = version.parent
        return found[::-1]

    @property
    def brought(self) -> list[str]:
        """The files that the person has added or changed, in the order in which they came."""
        own = (name for version in self.lineage if version.by == PERSON for name in version.changed)
        return list(dict.fromkeys(own))

    @property
    def archive_folder(self) -> str:
        """The name of the present stage's folder in the archive."""
        visits = sum(summary.name == self.stage for summary in self.finished)
        return f"{self.stage}-{visits + 1}" if visits else self.stage

    @property
    def work(self) -> Version | None:
        return self.version_info(self.version)

    def model_label(self, seat: str) -> str:
        """The label of a seat's chat tab. A flow's further seats use the author's, and a team's its name."""
        label = self.settings.get(f"{seat}_model", seat)
        return str(label or ("" if seat == REVIEWER else self.settings["author_model"]))

    def version_info(self, number: int) -> Version | None:
        return next((version for version in reversed(self.versions) if version.number == number), None)

    def gate(self, id: str) -> Gate:
        return next(gate for gate in self.gates if gate.id == id)

    def handoff(self, id: str) -> Handoff | None:
        return next((handoff for handoff in self.handoffs if handoff.id == id), None)

    def refuse_if_ended(self) -> None:
        if self.outcome:
            raise IllegalMove(Message("move.ended", outcome=self.outcome), Message("advice.see_report"))

    def find_open(self, name: str) -> Handoff:
        """The open handoff with this id, stem, number or seat. With no name, the only one."""
        wanted, handoffs = name.strip().lower(), self.open_handoffs
        if not handoffs:
            raise IllegalMove(Message("move.no_handoff"), Message("advice.see_status"))
        for handoff in handoffs:
            if handoff.is_named(wanted):
                return handoff
        if len(own := [handoff for handoff in handoffs if wanted in ("", handoff.seat)]) == 1:
            return own[0]
        cause = Message("move.not_open", name=name) if wanted else Message("move.several_handoffs")
        raise IllegalMove(cause, Message("move.name_a_handoff", listed=", ".join(h.id for h in handoffs)))

    def tasks_of(self, handoff: str) -> list[Task]:
        return [task for task in self.tasks if task.handoff == handoff]

    def family(self, task: Task) -> list[Task]:
        """The tasks that have the shares of this one's work, in their order, or else itself."""
        share = task.share
        return [one for one in self.tasks if one.share and one.share.of == share.of] if share else [task]

    def share_number(self, handoff: str) -> tuple[int, int] | None:
        """Which share the handoff has, and of how many."""
        task = next((task for task in self.tasks_of(handoff) if task.share), None)
        ids = [one.id for one in self.family(task)] if task else []
        return (ids.index(task.id) + 1, len(ids)) if task else None

    def asks_of(self, handoff: str) -> list[Ask]:
        return [task.ask for task in self.tasks_of(handoff) if task.ask]

    def unanswered(self, *kinds: str) -> list[Point]:
        """The open points of these kinds, from whichever stage."""
        return [point for point in self.points if point.kind in kinds and point.state == "open"]

    def stage_points(self, *kinds: str) -> list[Point]:
        return [p for p in self.points if p.stage == self.stage and (not kinds or p.kind in kinds)]

    def findings_of(self, tasks: Iterable[Task]) -> list[Point]:
        """The findings that the replies to these tasks raised."""
        handoffs = {task.handoff for task in tasks if task.reply}
        return [point for point in self.stage_points(*FINDING_KINDS) if point.handoff in handoffs]

    def point(self, id: str) -> Point:
        """The point with this id, or the one to which it was joined."""
        for point in self.points:
            if point.has_id(id):
                return point
        raise IllegalMove.of("move.no_such_point", id=id)

    def count(self, name: str) -> int:
        self.counters[name] = self.counters.get(name, 0) + 1
        return self.counters[name]

    def shown_digest(self, gate: Gate) -> str:
        work = self.work.digest if self.work else ""
        said = [to_data(self.points), to_data(self.remarks), *to_data(self.test_results)]
        return digest([gate.id, gate.opening, work, self.verdict, *said])


def latest_points(stages: Iterable[State]) -> dict[str, Point]:
    """Every point by its id, as the last stage that had it left it."""
    return {point.id: point for stage in stages for point in stage.points}
