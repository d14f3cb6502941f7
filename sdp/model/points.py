"""Points: everything that must be answered, each with its thread and its state."""

from typing import Literal

from sdp.model.codec import Stored
from sdp.model.evidence import Proof

PERSON = "person"
CODE = "code"
AUTHOR = "author"
REVIEWER = "reviewer"

_SETTLED = ("resolved", "withdrawn", "waived", "dropped")
_CLOSED = ("resolved", "withdrawn", "dropped", "accepted", "rejected")

Move = Literal[
    "dispute_sent_back",
    "fix_dropped",
    "withdrawn_by_other",
    "raised_again",
    "held_by_one",
    "not_given_up",
    "revision_asked",
    "fix_planned",
    "severity_changed",
    "repeated",
    "no_repeat",
    "waived",
]
ANY = "*"

# Every change of a finding's state: for each move, where it leads from each state. A finding begins `open`.
# An answer gives it its status word (`take_answer`), and each `ReplyKind` lists the words for its replies.
MOVES: dict[Move, dict[str, str]] = {
    "dispute_sent_back": {"disputed": "unresolved"},  # by the person, at a gate
    # Added files replace the edit.
    "fix_dropped": {"fixed": "unresolved", "resolved": "unresolved", "accepted": "open"},
    "withdrawn_by_other": {"withdrawn": "disputed"},  # only the seat that raised it may withdraw it
    "raised_again": {"disputed": "unresolved"},  # by one more reviewer, whom the author has to answer
    "held_by_one": {ANY: "unresolved"},  # of those who raised it
    "not_given_up": {"withdrawn": "disputed", "resolved": "disputed"},  # by all who raised it
    "revision_asked": {"must-fix": "open", "nice-to-have": "open"},  # a panel's list goes to the author
    "fix_planned": {ANY: "open"},  # a plan is no answer yet
    "severity_changed": {ANY: "open"},
    "repeated": {"open": "dropped"},  # an earlier review has set the same finding aside
    "no_repeat": {"dropped": "open"},  # the person says that it is another fault
    "waived": {ANY: "waived"},  # by the person, with a reason
}


class Entry(Stored):
    """One answer in a point's thread."""

    by: str  # a seat, or PERSON
    text: str
    status: str = ""
    member: str = ""
    handoff: str = ""
    mode: str = ""
    version: int = 0  # of the work, once this answer was taken in
    place: int = 0  # in its thread, given once some of that thread is shelved

    @property
    def step(self) -> str:
        """The kind of its handoff, which says who spoke where one seat plays every part."""
        return self.handoff.partition("-")[2].rpartition("-")[0]


class Point(Stored):
    """Anything that must be answered, with all that was said about it."""

    id: str
    kind: str
    title: str
    stage: str
    by: str
    mode: str
    state: str = "open"  # else `answered`, `noted`, `waived` or the last status word
    body: str = ""
    parts: dict[str, str] = {}
    quote: str = ""
    file: str = ""
    line: int | None = None
    flags: list[str] = []
    member: str = ""
    handoff: str = ""
    own_id: str = ""  # the reply's id for it, where the project's differs
    version: int = 0
    proofs: list[Proof] = []  # the latest of each reproducer
    thread: list[Entry] = []
    shelved: int = 0  # older answers that are on a shelf, and not in `thread`
    joined: list["Point"] = []  # other reviewers' findings about the same fault, which share its answers
    reviewers: int = 0  # how many seats reviewed the work that it is about, if several did

    @property
    def wordings(self) -> list["Point"]:
        """The finding as each reviewer gave it."""
        return [self, *self.joined]

    @property
    def raisers(self) -> list[str]:
        return list(dict.fromkeys(one.by for one in self.wordings))

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.body}".strip()

    @property
    def holds_code(self) -> bool:
        return any("`" in one.body or "~~~" in one.body for one in self.wordings)

    @property
    def blocks(self) -> bool:
        """Whether it is a blocking finding that still stands. An unchecked fix is the person's to judge."""
        if self.kind != "blocking" or self.state in _SETTLED:
            return False
        return not self.is_unjudged

    @property
    def stands(self) -> bool:
        """Whether a finding still says something of the work. A waived one does, but it does not block."""
        return self.blocks or self.state not in _CLOSED

    @property
    def is_set_aside(self) -> bool:
        """Whether a finding was closed with no fix, so that a later review could find it again."""
        return self.state in ("withdrawn", "rejected", "waived")

    @property
    def is_unjudged(self) -> bool:
        """Whether only its author says that it is fixed. It then goes on to a person's gate."""
        return self.kind == "blocking" and self.state == "fixed" and "unchecked" in self.flags

    @property
    def is_from_check(self) -> bool:
        return "-check-" in self.handoff

    @property
    def was_disputed(self) -> bool:
        return any(entry.status == "disputed" for entry in self.thread)

    @property
    def is_open(self) -> bool:
        return self.state == "open" or self.blocks

    @property
    def is_ruled_out(self) -> bool:
        return self.kind == "ruled-out" or (self.kind == "idea" and self.state in ("killed", "dropped"))

    @property
    def judged_version(self) -> int:
        """The version of the work in which this point was last said to hold. A fix must differ from it."""
        held = [entry.version for entry in self.thread if entry.status == "unresolved"]
        return held[-1] if held else self.version

    def has_id(self, id: str) -> bool:
        return self.id == id or any(one.id == id for one in self.joined)

    def move(self, name: Move) -> bool:
        """Makes the move. False, with no change, if `MOVES` has none from this state."""
        if to := MOVES[name].get(self.state) or MOVES[name].get(ANY):
            self.state = to
        return bool(to)

    def take_answer(self, status: str) -> None:
        """Sets the state after an answer that was asked for."""
        self.state = status or "answered"

    def flag(self, name: str) -> None:
        if name not in self.flags:
            self.flags.append(name)

    def unflag(self, *names: str) -> None:
        self.flags = [flag for flag in self.flags if flag not in names]


class Remark(Stored):
    """Text from a reply that belongs to no point."""

    by: str
    handoff: str
    text: str
    member: str = ""


def point_id(name: str) -> str:
    """A point's id from the ways that people type it: `block1`, `Block 1`, `BLOCK-1:`."""
    typed = name.strip().rstrip(":").upper().replace("_", "-")
    prefix = typed.rstrip("0123456789")
    return f"{prefix.strip(' -#')}-{typed[len(prefix) :]}" if prefix and prefix != typed else typed
