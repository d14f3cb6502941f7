"""Text that is no member's. A point in it is asked for again, and the person hears of the rest."""

from collections.abc import Sequence

from sdp.model.reply import Problem
from sdp.reply.clean.prose import excerpt, terms
from sdp.reply.parse.draft import Draft, Stray, gist
from sdp.reply.validate.problems import problem


def ask_whose(strays: Sequence[Stray], drafts: Sequence[Draft]) -> list[Problem]:
    """The missing sections should bring these words again. With none missing, the whole reply must."""
    if not any(draft.present or draft.expect.member for draft in drafts):
        return []  # a lone speaker's missing reply is a problem already
    missing = next((draft.expect.member for draft in drafts if not draft.present), "")
    problems: dict[str, Problem] = {}
    for stray in strays:
        if stray.matters or (stray.name and missing):
            one = problem(
                "ambiguous", "name" if stray.name else "member", line=stray.line, excerpt=stray.name
            )
            one.member = missing
            problems.setdefault(stray.name, one)
    return list(problems.values())[:12]


def left_out(strays: Sequence[Stray], drafts: Sequence[Draft]) -> list[str]:
    """Notices for what no member has said since."""
    said = terms("\n".join(text for draft in drafts for text in _texts(draft)))
    notices = []
    for stray in strays:
        lines = [line for text in stray.texts for line in text.split("\n")]
        if lost := [text for text in lines if 2 * len(terms(text) - said) > len(terms(text))]:
            more = f" and {len(lost) - 1} more" if lost[1:] else ""
            notices.append(
                f'Left out, since it is not plain which member said it: "{excerpt(lost[0])}"{more}.'
            )
    return notices


def _texts(draft: Draft) -> list[str]:
    return [
        *(f"{point.id} {gist(point)} {point.quote}" for point in draft.raised),
        *(f"{answer.point} {answer.text}" for answer in draft.answers.values()),
        *(f"{name} {value}" for name, value in draft.fields.items()),
        *(block.file for block in draft.blocks),
        *draft.loose,
    ]
