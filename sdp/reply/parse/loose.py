"""Keeps the text that belongs to no point, and takes what looks like a finding in it as one."""

from collections.abc import Sequence
from itertools import islice
from textwrap import dedent

from sdp.messages import Message
from sdp.model.kinds import VERDICT
from sdp.model.reply import Raised
from sdp.reply.clean.scan import Line
from sdp.reply.notices import Doubt
from sdp.reply.parse.draft import MAX_POINTS, Draft, full_text, same_title, within_limit
from sdp.reply.parse.grammar import Grammar
from sdp.reply.parse.groups import FINDING_PARTS, loose_groups
from sdp.reply.parse.outline import is_section_title
from sdp.reply.parse.points import read_point
from sdp.reply.unreadable import Unreadable
from sdp.text.prose import excerpt, key, unbold


def take_loose(draft: Draft, lines: Sequence[Line], grammar: Grammar, start: int = 0) -> int:
    """Adds loose text and its findings to the draft, and gives the line of the last finding, or 0.

    Lines up to `start` stand above the reply.
    """
    from sdp.reply.parse.grave import grave_sentences  # most replies have no loose text

    inside = [line for line in lines if not line.outside]
    outside = [line for line in lines if line.outside]
    after = [line for line in outside if line.number > start]
    ignored_skeleton = not draft.answers and not draft.raised
    found = _findings(inside, draft, grammar)
    # A greeting or an offer is no part of the reply, unless a plain finding stands in it.
    late = [point for point in _findings(outside, draft, grammar) if point.kind]
    draft.raised += found + late
    if grammar.takes_findings:
        draft.raised += _unread_groups(lines, draft)
        prose = [*([] if found else inside), *([] if late else after)]
        grave = grave_sentences(prose, blocked=bool(draft.open_blocking()))
        past_end = {line.number for line in after}
        for point in list(islice(grave, MAX_POINTS + 1)):
            if point.kind or point.reply_line not in past_end:
                draft.raised.append(point)
            else:  # it may be only an offer to look for one
                draft.notices.append(Doubt("notice.fault_after_end", title=excerpt(point.title)))
    within_limit(len(draft.raised))
    if found and ignored_skeleton and VERDICT in grammar.kind.fields:
        _take_verdict(draft, inside)
    kept = [line for line in (lines if late else inside) if line.fenced or key(line.text)]
    draft.loose[:0] = [
        line.text if line.fenced else unbold(line.text.strip())
        for at, line in enumerate(kept)
        if line.fenced or not _is_empty_title(kept, at)
    ]
    return max((point.reply_line or 0 for point in found), default=0)


def plain_findings(text: str) -> list[Raised]:
    """Finds the findings that a text states without an id."""
    from sdp import importer  # slow to load, and a reply that keeps to the skeleton never needs it

    try:
        return importer.find_findings(text)
    except importer.TooLong:
        raise Unreadable("too_large", "points") from None


def _unread_groups(lines: Sequence[Line], draft: Draft) -> list[Raised]:
    """Finds the groups of Quote, Why and Fix that no finding holds yet. They have no severity."""
    groups = loose_groups(lines)
    within_limit(len(groups))
    said = key(" ".join(f"{full_text(point)} {point.quote}" for point in draft.raised)) if groups else ""
    points = [read_point(entry, "", FINDING_PARTS) for entry in groups]
    return [p for p in points if not any(key(text)[:60] in said for text in p.parts.values())]


def _is_empty_title(lines: Sequence[Line], at: int) -> bool:
    """Whether the line is a short title with no loose text under it, which only introduced points."""
    line = lines[at]
    if not is_section_title(line.text) or len(line.text.split()) > 7:
        return False
    following = lines[at + 1] if at + 1 < len(lines) else None
    return not following or following.number > line.number + 2 or is_section_title(following.text)


def _in_place(lines: Sequence[Line]) -> str:
    texts = [""] * max(line.number for line in lines)
    for line in lines:
        texts[line.number - 1] = (
            f"{texts[line.number - 1]} {line.text}" if texts[line.number - 1] else line.text
        )
    return dedent("\n".join(texts))


def _findings(lines: Sequence[Line], draft: Draft, grammar: Grammar) -> list[Raised]:
    if not grammar.takes_findings or all(
        not line.text or (is_section_title(line.text) and len(line.text.split()) < 4) for line in lines
    ):
        return []
    found = plain_findings(_in_place(lines))
    within_limit(len(found))
    ids = {point.id for point in draft.raised} | set(grammar.known)
    return [point for point in found if not _is_recap(point, draft, ids, grammar)]


def _is_recap(point: Raised, draft: Draft, ids: set[str], grammar: Grammar) -> bool:
    named = ids.intersection(grammar.mention.findall(full_text(point)[:1000]))
    if named and (not point.kind or len(key(grammar.mention.sub("", full_text(point)[:1000]))) < 12):
        return True
    return any(
        point.kind in ("", other.kind) and same_title(point.title, other.title) for other in draft.raised
    )


def _take_verdict(draft: Draft, lines: Sequence[Line]) -> None:
    from sdp.importer import read_review

    if VERDICT.name not in draft.fields and VERDICT.name not in draft.unclear:
        verdict = read_review(_in_place(lines)).verdict
        draft.fields |= {VERDICT.name: verdict} if verdict else {}
        draft.doubts[VERDICT.name] = Message("notice.prose_verdict")
