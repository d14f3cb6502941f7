"""A reply once it is read, and what can be wrong with one."""

from typing import Literal

from sdp.model.codec import Stored


class Answer(Stored):
    """What a reply says about a point that exists already."""

    point: str
    text: str  # as written, status word included
    status: str = ""
    line: int | None = None  # in the reply
    flags: list[str] = []


class Raised(Stored):
    """A new point. Its id is the reply's own until the engine gives out the project's."""

    id: str
    kind: str  # a Prefix.kind; "" for a finding with no severity
    title: str
    text: str = ""  # all that follows the title, labelled parts included, the quote aside
    parts: dict[str, str] = {}  # by Field.name, the quote aside
    quote: str = ""
    file: str = ""  # where the quote stands in the work
    line: int | None = None
    reply_line: int | None = None
    flags: list[str] = []

    @classmethod
    def typed(cls, kind: str, text: str) -> "Raised":
        """From a person's own words, whose first line is the title."""
        title, _, rest = text.strip().partition("\n")
        return cls("", kind, title, rest.strip())


class Block(Stored):
    """A change to the work: a whole file (`work`), one passage (`edit`) or a removal (`delete`)."""

    action: Literal["work", "edit", "delete"]
    file: str
    text: str = ""
    old: str = ""
    line: int | None = None  # in the reply
    cleaned: list[str] = []  # what the reader took out of it, in words for a notice


class Reply(Stored):
    """The answer to one task."""

    kind: str
    member: str = ""
    answers: list[Answer] = []
    raised: list[Raised] = []
    fields: dict[str, str] = {}  # by Field.name, in its canonical word
    blocks: list[Block] = []
    loose: str = ""  # text that belongs to no point
    flags: list[str] = []

    @property
    def verdict(self) -> str | None:
        return self.fields.get("VERDICT")


ProblemCode = Literal[
    "ambiguous",
    "bad_edit",
    "blocking_rejected",
    "cut_off",
    "missing_part",
    "no_reason",
    "no_severity",
    "not_a_reply",
    "too_few_blocking",
    "too_large",
    "too_long",
    "unanswered",
    "unchanged_work",
    "unknown_point",
    "verdict_conflict",
    "work_conflict",
    "wrong_handoff",
]


class Problem(Stored):
    """One reason to refuse a reply. All but `message` is data, for a repair note in any language."""

    code: ProblemCode
    message: str
    point: str | None = None
    line: int | None = None  # in the reply
    member: str = ""
    part: str = ""  # the Field.name, Prefix.name or file that is concerned
    detail: str = ""  # which case of the code, such as `no_match` for `bad_edit`
    excerpt: str = ""  # a few of the reply's own words, to say which place is meant
    count: int = 0  # how many more are needed
    once: bool = False  # the reply comes back for it one time, and then stands as it is
    block: int | None = None  # index into Reply.blocks
    facts: dict[str, str] = {}  # further values that its words name, such as the nearest passage


# The person saved the wrong thing: there is nothing to merge, and nothing to ask the model for.
NOT_AN_ATTEMPT = ("wrong_handoff", "not_a_reply", "too_large")
MAX_REPLY_BYTES = 5 * 1024 * 1024
