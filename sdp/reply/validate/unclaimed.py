"""Reports text that is no member's: a point in it is asked for again, and the rest is a notice."""

from collections.abc import Sequence

from sdp.messages import Message
from sdp.model.reply import Problem
from sdp.reply.notices import Doubt
from sdp.reply.parse.draft import Draft, Unclaimed, full_text
from sdp.reply.validate.problems import problem
from sdp.text.prose import excerpt, terms


def ask_whose(unclaimed: Sequence[Unclaimed], drafts: Sequence[Draft]) -> list[Problem]:
    """Makes problems of unclaimed points: for the first missing section, or else for the whole reply."""
    if not any(draft.present or draft.expect.member for draft in drafts):
        return []  # a lone speaker's missing reply is a problem already
    missing = next((draft.expect.member for draft in drafts if not draft.present), "")
    problems: dict[str, Problem] = {}
    for passage in unclaimed:
        if passage.matters or (passage.name and missing):
            one = problem(
                "ambiguous", "name" if passage.name else "member", line=passage.line, excerpt=passage.name
            )
            one.member = missing
            problems.setdefault(passage.name, one)
    return list(problems.values())[:12]


def left_out(unclaimed: Sequence[Unclaimed], drafts: Sequence[Draft]) -> list[str]:
    """Makes a notice of each unclaimed text that no member has said since."""
    said = terms("\n".join(text for draft in drafts for text in _texts(draft)))
    notices: list[str] = []
    for passage in unclaimed:
        lines = [line for text in passage.texts for line in text.split("\n")]
        if lost := [text for text in lines if 2 * len(terms(text) - said) > len(terms(text))]:
            more = Message("common.more", count=len(lost) - 1) if lost[1:] else ""
            notices.append(
                (Doubt if passage.matters else Message)("notice.no_member", text=excerpt(lost[0]), more=more)
            )
    return notices


def _texts(draft: Draft) -> list[str]:
    return [
        *(f"{point.id} {full_text(point)} {point.quote}" for point in draft.raised),
        *(f"{answer.point} {answer.text}" for answer in draft.answers.values()),
        *(f"{name} {value}" for name, value in draft.fields.items()),
        *(block.file for block in draft.blocks),
        *draft.loose,
    ]
