"""A review that some model wrote in its own layout."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from sdp.api.arguments import as_bytes
from sdp.intake.quotes import locate_quotes
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.kinds import BLOCK, FINDING_KINDS, PASSAGE, SUGGEST, UNRATED, strictest
from sdp.model.points import REVIEWER
from sdp.model.reply import MAX_REPLY_BYTES, Raised, Reply
from sdp.model.reviews import MOST_REVIEWERS, free_reviewer_name
from sdp.model.work import Work
from sdp.registry import all_kinds
from sdp.reply.clean.plain_text import reply_text, set_aside
from sdp.reply.submission import read_submission
from sdp.views.results.calls import Finding, ReadReview
from sdp.workspace.reply_files import read_file

_PREFIXES = {prefix.kind: prefix for prefix in (BLOCK, SUGGEST, PASSAGE)}


def read_review(review: str | bytes, *, source: str = "") -> ReadReview:
    """Reads the findings and the verdict of any model's review. `line` counts in the review."""
    reply = _read(as_bytes(review), source)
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
        found[free_reviewer_name(path.stem, [*beside, *found]) if several else REVIEWER] = reply
    return found


def _read(data: bytes, source: str) -> Reply:
    from sdp.importer import read_review as find_review  # slow to load, and most reviews import nothing
    from sdp.reply.standalone import read_standalone

    if len(data) > MAX_REPLY_BYTES:
        raise InputError.of("start.import_too_large", source=source)
    saved = read_submission(data)
    if saved.unreadable:
        cause = Message(
            "start.import_too_long" if saved.unreadable.code == "too_large" else "start.import_not_text"
        )
        raise InputError(cause, Message("start.save_as_text"), source=source)
    text = reply_text(saved.lines)
    own = read_standalone(saved, text, all_kinds())
    try:
        review = find_review(own.rest if own else text)
    except InputError as error:
        raise InputError(error.why, error.advice, source=source, line=error.line) from None
    if not text.strip():
        raise InputError.of("start.import_empty", source=source)
    passages = sorted([*review.passages, *_set_aside(saved.lines, text)], key=_line)
    findings, verdict, headings = review.findings, review.verdict, [review.headings]
    if own:
        # Beside findings with ids, a list with no severity is as likely the answers to the author's points.
        unrated = [replace(one, kind=PASSAGE.kind) for one in findings if not one.kind]
        findings = sorted([*own.findings, *(one for one in findings if one.kind)], key=_line)
        verdict = strictest([own.verdict, None if verdict == "pass" else verdict])
        titles = [one for one in passages if one.reply_line in own.titles and not one.text]
        passages = sorted([*unrated, *(one for one in passages if one not in titles)], key=_line)
        headings += [one.title for one in titles]
    _number([*findings, *passages])
    fields = {"VERDICT": verdict} if verdict else {}
    return Reply("review", raised=[*findings, *passages], fields=fields, loose="\n".join(headings).strip())


def _line(point: Raised) -> int:
    return point.reply_line or 0


def _number(points: Sequence[Raised]) -> None:
    """Gives each its kind and id. An id in sdp's own form stays, since the review may refer to it."""
    written = {point.id for point in points}
    given: set[str] = set()
    numbers = Counter[str]()
    for point in points:
        prefix = _PREFIXES.get(point.kind, UNRATED)
        point.kind = prefix.kind
        if point.id in given or not point.id.startswith(f"{prefix.name}-"):
            numbers[prefix.name] += 1
            while f"{prefix.name}-{numbers[prefix.name]}" in written:
                numbers[prefix.name] += 1
            point.id = f"{prefix.name}-{numbers[prefix.name]}"
        given.add(point.id)


def _set_aside(lines: list[str], kept: str) -> list[Raised]:
    """Makes a passage of each stretch that was cleaned away, in case that was a mistake."""
    found = []
    for number, text in set_aside(lines, kept):
        found.append(Raised.typed(PASSAGE.kind, text))
        found[-1].reply_line = number
    return found
