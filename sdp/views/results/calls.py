"""The results that each belong to one call."""

from typing import TypedDict

from sdp.views.results.records import (
    Thread,
)


class Paste(TypedDict):
    """What to paste now."""

    handoff: str
    seat: str
    model: str
    repair: bool  # it goes into the same chat, not a new one
    material: bool  # it is what the model asked for, and no repair note
    part: int
    parts: int
    path: str
    reply_path: str
    figures_path: str | None  # a PDF to attach to this paste
    text: str


class Exchange(TypedDict):
    """All that a model with no chat history needs."""

    text: str  # the whole handoff, with any material that was asked for
    refused: list[str]  # the tries that the note is about
    note: str  # the repair note, or ""


class Awaited(TypedDict):
    """A point that waits for an answer which a person may give."""

    point: Thread
    words: list[str]  # an answer opens with one of them, if there are any
    need_a_reason: list[str]


class ReproducerInfo(TypedDict):
    by: str
    language: str
    code: str
    lacks: str  # why it cannot be run here, if so


class Reproducers(TypedDict):
    """What `prove` would run. `shown` names exactly the code that models wrote."""

    point: str
    shown: str
    reproducers: list[ReproducerInfo]
    command: str  # the person's own, if any


class Applied(TypedDict):
    version: int
    written: list[str]
    deleted: list[str]
    read_only: list[str]
    tracked: list[str]  # those of `written` that got Word's tracked changes
    as_comments: list[str]  # the edits that could only be comments
    backup: str | None


class WorkInfo(TypedDict):
    files: dict[str, str]
    read_only: list[str]
    tracked: list[str]  # docx files, which take edits as tracked changes
    left_out: dict[str, str]
    encodings: dict[str, str]  # of the files that are not UTF-8


class SettingInfo(TypedDict):
    value: str | int | bool
    help: str


class Checkup(TypedDict):
    problem: str
    next_step: str
    mended: bool


class Finding(TypedDict):
    id: str
    severity: str | None
    title: str
    text: str
    quote: str
    line: int | None
    flags: list[str]


class ReadReview(TypedDict):
    findings: list[Finding]
    verdict: str | None
    passages: list[Finding]  # the rest of its text, which the author must call findings or none
