"""Tasks, and the handoffs that carry them."""

from collections.abc import Mapping
from typing import Any, Literal

from sdp.model.codec import Stored
from sdp.model.material import Served
from sdp.model.points import REVIEWER
from sdp.model.reply import NOT_AN_ATTEMPT, Problem, Reply

BY_ROUTE = "route"
_REQUESTS_WHEN_ABRIDGED = 5


class Ask(Stored):
    """What a task needs, and from whom."""

    kind: str  # of reply
    seat: str
    template: str = ""  # the prompt; a person or code needs none
    by: Literal["model", "person", "code", "tests"] = "model"  # `code` runs by itself; `tests` never do
    must_answer: list[str] = []
    show: list[str] = []  # further points, for context
    least: dict[str, int] = {}  # new points that are required, by prefix
    min_blocking: int = 0
    variant: str = ""  # how the mode changes the prompt
    form: str = ""  # digest of the venue's form, if the reply fills it in; the engine sets it
    chat: str = ""  # keeps members of one seat apart
    version: int = 0  # of the work; the engine fills it in
    since: int | None = None  # show what changed from this version
    after: int = 0  # only what changed after this version is shown, as the work
    needs_files: list[str] = []  # files that the reply, or the person, must bring
    data: dict[str, Any] = {}  # `flow_data.AskData`

    @property
    def prompt(self) -> tuple[str, ...]:
        """What tasks of one group must agree in to share a handoff."""
        return (self.seat, self.chat, self.template, self.variant)

    @property
    def terms(self) -> tuple[str, ...]:
        """What a reply is held to. When it changes, the handoff gets a new id."""
        return (self.kind, self.by, *self.prompt, *filter(None, [self.form]))


class Share(Stored):
    """The part of the work that one chat reviews, where no chat can hold all of it."""

    of: int  # the task that was shared out
    version: int
    spans: list[list[int]]  # start and end, in characters through all that the version shows
    tokens: int  # the limit that it was cut to
    elsewhere: list[str] = []  # the points that other shares answer


class Task(Stored):
    """One step of a flow, for one member."""

    id: int
    step: str
    group: int  # the tasks of a group are joined when the last one is answered
    round: int = 0
    member: str = ""
    state: Literal["open", "answered", "skipped"] = "open"
    data: dict[str, Any] = {}  # `flow_data.TaskData`
    ask: Ask | None = None
    handoff: str = ""
    alone: bool = False  # shares its handoff with no other task
    reply: Reply | None = None  # held until the join, which keeps ids in task order and reviews blind
    mode: str = ""  # in which it was answered
    share: Share | None = None

    @property
    def after(self) -> int:
        return self.ask.after if self.ask else 0

    @property
    def reviewer(self) -> str:
        """The seat whose review it asks for, or asked for until the person went on without it. Else ""."""
        if self.ask:
            return self.ask.seat if self.ask.template == "review" else ""
        return self.data.get("reviewer", REVIEWER) if "absent" in self.data and self.step != "check" else ""


class Attempt(Stored):
    """One file that was judged as the reply to a handoff."""

    digest: str
    at: str
    outcome: Literal["accepted", "refused", "undone"]
    problems: list[Problem] = []
    next_numbers: dict[str, int] = {}  # free ids for its repair, by prefix
    named: bool = True  # it came under the reply's name, so it needs no id of its own
    stamp: str = ""  # of what it was judged against; when that changes, a refusal is judged again
    via: str = ""  # `route`, or the agent that handed it in, such as `mcp`
    notices: list[str] = []  # how an accepted reply was read. The gate and the report repeat them
    warnings: list[str] = []  # those of the notices that may mean a lost or wrongly closed point
    saw_figures: bool = False  # it gave the code that only the handoff's figures show
    moves: int = 0  # how many moves that `undo` can take back had been made before it


class Handoff(Stored):
    """One paste: it asks one seat for the replies to one or more tasks."""

    id: str  # sequence number, kind and four hex digits: 002-review-7f3a
    kind: str
    seat: str
    created: str
    state: Literal["open", "answered", "replaced"] = "open"
    depends_on: list[str] = []
    digest: str = ""  # of its text as last written
    chars: int = 0
    parts: int = 1
    held: str = ""  # why it was not written
    figures: str = ""  # the key of its `Figures`
    figure_pages: int = 0  # how many go with it
    abridged: bool = False  # it shows only pieces of the work
    attempts: list[Attempt] = []
    served: list[Served] = []  # its requests for material
    questions: list[str] = []  # once it is replaced: digests of what it asked
    version: int = 0  # once it is replaced: the version of the work that it showed
    missed: list[str] = []  # files that were added while its reply was on the way

    @property
    def stem(self) -> str:
        return self.id.rpartition("-")[0]

    def is_named(self, name: str) -> bool:
        """Whether this is its id, stem or number."""
        wanted = name.strip().lower()
        return wanted in (self.id, self.stem) or wanted.zfill(3) == self.id.partition("-")[0]

    def most_requests(self, settings: Mapping[str, Any]) -> int:
        """How often its model may ask for material. What it held back is served whatever the settings."""
        return max(int(settings.get("requests", 0)), _REQUESTS_WHEN_ABRIDGED * self.abridged)

    def just_refused(self, digest: str) -> bool:
        """Whether these bytes were the last to be refused. Judged again, they are the same attempt."""
        return any(last.outcome == "refused" and last.digest == digest for last in self.attempts[-1:])

    @property
    def refusals(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.outcome == "refused"]

    @property
    def real_tries(self) -> list[Attempt]:
        """The refusals that were the model's try at a reply, and not some wrong file."""
        return [a for a in self.refusals if not any(p.code in NOT_AN_ATTEMPT for p in a.problems)]

    @property
    def problems(self) -> list[Problem]:
        return self.refusals[-1].problems if self.state == "open" and self.refusals else []

    @property
    def to_repair(self) -> list[Problem]:
        """What the model can put right. A wrong file saved in between does not cancel its repair note."""
        if self.state != "open" or not self.real_tries:
            return []
        return [problem for problem in self.real_tries[-1].problems if problem.code != "work_conflict"]

    @property
    def has_chat_to_repair(self) -> bool:
        """Whether a repair note has a chat to go to. A route's try was made in none."""
        return bool(self.to_repair) and self.real_tries[-1].via != BY_ROUTE

    @property
    def accepted(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.outcome == "accepted"), None)

    @property
    def saw_figures(self) -> bool:
        return any(attempt.saw_figures for attempt in self.attempts if attempt.outcome != "undone")

    @property
    def warnings(self) -> list[str]:
        return self.accepted.warnings if self.accepted else []

    @property
    def requests(self) -> list[Served]:
        """The requests for material in its present chat. Undoing an accepted reply ends a chat."""
        ends = [at for at, a in enumerate(self.attempts) if a.outcome == "undone" and not a.problems]
        return [one for one in self.served if all(at < one.after for at in ends)]

    @property
    def open_request(self) -> Served | None:
        """The last request, while the model has not replied to its material."""
        if self.state != "open" or not self.requests:
            return None
        since = self.attempts[self.requests[-1].after :]
        return None if any(attempt in self.real_tries for attempt in since) else self.requests[-1]

    @property
    def has_chat_for_material(self) -> bool:
        """Whether material waits to be pasted into the chat that asked for it."""
        return self.open_request is not None and self.open_request.via != BY_ROUTE

    @property
    def answered_by_agent(self) -> bool:
        """Whether a coding agent gave any try. A refused one may be merged into the accepted reply."""
        ways = {attempt.via for attempt in self.attempts if attempt.outcome != "undone"}
        return self.state == "answered" and bool(ways - {"", BY_ROUTE})


def sequence(handoff: str) -> int:
    """The number that a handoff's id opens with. 0 for what came in none."""
    return int(handoff.partition("-")[0] or 0)
