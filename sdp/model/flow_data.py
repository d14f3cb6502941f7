"""Types for the four mappings that flows fill: options, memo, task data and ask data. Flows extend them."""

from typing import Any, Literal, NotRequired, TypedDict

from msgspec import Struct

Class = Literal["P0", "P1"]
Term = TypedDict("Term", {"text": str, "class": Class, "pattern": bool})  # forbidden in a deliverable


class Passage(TypedDict):
    """A piece of a document or a memory, as a search finds it."""

    source: str
    line: int
    text: str


class Recording(TypedDict):
    """What a demo plays back."""

    name: NotRequired[str]  # where it is not the flow's
    mode: str
    handoffs: list[str]
    brings: list[str]
    picks: list[str]


class Options(TypedDict, total=False):
    """`State.options`: given at the start. Only a flow's signal changes them."""

    recording: Recording
    criteria: str
    reviewers: list[str]  # the seats that review side by side, in place of the one reviewer


class Memo(TypedDict, total=False):
    """`State.memo`: the flow's notes on the present stage."""

    held: list[str]  # handoffs whose replies still waited for their group when the project was abandoned
    forms: dict[str, dict[str, int]]  # the scores on the venue's form, by reviewer and field


class NumberedLine(TypedDict):
    """What the core reads of a line of `memo["log"]`, where a flow keeps one. Old lines can be shelved."""

    number: int


class TaskData(TypedDict, total=False):
    """`Task.data`: what one step tells the next."""

    reviewer: str  # the seat that the person named for it


class AskData(TypedDict, total=False):
    """`Ask.data`: for the handoff's template, or for the job."""

    wanted: str  # what the person is to bring
    any_name: bool  # a new file may have any name
    files: list[str]  # the only files of the work that the handoff shows
    documents: list[str]  # files that come through the outbox
    depends_on: list[str]  # handoffs; by default the last that was answered
    blind: bool  # the handoff shows no remarks
    fresh: bool  # nor any answer in a thread, and the reply numbers its findings as the first review did
    unheard: list[str]  # findings that may have come after it was pasted; a repair note shows them
    edit: bool  # the skeleton offers an edit
    fields: list[str]  # optional fields that the skeleton offers
    frontmatter: dict[str, str | bool]  # further keys for the handoff's head
    standing: list[str]  # findings left open when the person went back


class Records(Struct, frozen=True):
    """A flow's TypedDict for each of the four."""

    options: Any = Options
    memo: Any = Memo
    task: Any = TaskData
    ask: Any = AskData
