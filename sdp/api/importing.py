"""A review that some model wrote in its own layout."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sdp.intake.evidence import locate_quotes
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.kinds import BLOCK, FINDING_KINDS, PASSAGE, SUGGEST, UNRATED
from sdp.model.points import REVIEWER
from sdp.model.reply import MAX_REPLY_BYTES, Raised, Reply
from sdp.model.reviews import MOST_REVIEWERS, free_name
from sdp.model.work import Work
from sdp.reply.clean.plain_text import reply_text, set_aside
from sdp.reply.submission import read_submission
from sdp.views.results import Finding, ReadReview
from sdp.workspace.reply_files import read_file

_PREFIXES = {prefix.kind: prefix for prefix in (BLOCK, SUGGEST, PASSAGE)}


def read_review(review: str | bytes, *, source: str = "") -> ReadReview:
    """Reads the findings and the verdict of any model's review. `line` counts in the review."""
    reply = _read(review if isinstance(review, bytes) else review.encode("utf-8", "replace"), source)
    return ReadReview(
        findings=[_finding(raised) for raised in reply.raised if raised.kind != PASSAGE.kind],
        verdict=reply.verdict,
        passages=[_finding(raised) for raised in reply.raised if raised.kind == PASSAGE.kind],
    )


def _finding(raised: Raised) -> Finding:
    return {
        "id": raised.id,
        "severity": raised.kind if raised.kind in FINDING_KINDS else None,
        "title": raised.title,
        "text": raised.text,
        "quote": raised.quote,
        "line": raised.reply_line,
        "flags": raised.flags,
    }


def imported_reviews(paths: Sequence[Path], work: Work, beside: Sequence[str] = ()) -> dict[str, Reply]:
    """The reviews by seat. Where there are several, or reviewers `beside` them, a file's name is its seat."""
    if len(paths) > MOST_REVIEWERS:
        raise InputError.of("start.too_many_imports", count=len(paths), most=MOST_REVIEWERS)
    several = len(paths) > 1 or bool(beside)
    found: dict[str, Reply] = {}
    for path in paths:
        reply = _read(read_file(path), str(path))
        if not reply.raised and not (several and reply.verdict):
            raise InputError.of("start.import_says_nothing", source=str(path))
        locate_quotes(reply, work)
        if reply.raised and reply in found.values():  # it would pass for two reviewers who agree
            raise InputError.of("start.imported_twice", source=str(path))
        found[free_name(path.stem, [*beside, *found]) if several else REVIEWER] = reply
    return found


def _read(data: bytes, source: str) -> Reply:
    from sdp.importer import read_review as find_review  # slow to load, and most reviews import nothing

    if len(data) > MAX_REPLY_BYTES:
        raise InputError.of("start.import_too_large", source=source)
    saved = read_submission(data)
    if saved.unreadable:
        cause = Message(
            "start.import_too_long" if saved.unreadable.code == "too_large" else "start.import_not_text"
        )
        raise InputError(cause, Message("start.save_as_text"), source=source)
    text = reply_text(saved.lines)
    try:
        review = find_review(text)
    except InputError as error:
        raise InputError(error.cause, error.next_step, source=source, line=error.line) from None
    if not text.strip():
        raise InputError.of("start.import_empty", source=source)
    passages = sorted([*review.passages, *_set_aside(saved.lines, text)], key=lambda one: one.reply_line or 0)
    numbers = Counter[str]()
    for raised in (*review.findings, *passages):
        prefix = _PREFIXES.get(raised.kind, UNRATED)
        numbers[prefix.name] += 1
        raised.kind, raised.id = prefix.kind, f"{prefix.name}-{numbers[prefix.name]}"
    fields = {"VERDICT": review.verdict} if review.verdict else {}
    return Reply("review", raised=[*review.findings, *passages], fields=fields, loose=review.headings)


def _set_aside(lines: list[str], kept: str) -> list[Raised]:
    """Makes a passage of each stretch that was cleaned away, in case that was a mistake."""
    found = []
    for number, text in set_aside(lines, kept):
        found.append(Raised.typed(PASSAGE.kind, text))
        found[-1].reply_line = number
    return found
