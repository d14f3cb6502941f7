"""Warns where a reply that is accepted closes or passes something without a plain yes."""

from collections.abc import Iterator, Sequence

from sdp.model.kinds import BLOCK, VERDICT, Word
from sdp.reply.notices import Doubt
from sdp.reply.parse.draft import Draft


def doubts(draft: Draft) -> Iterator[Doubt]:
    kind, who = draft.expect.kind, f"{draft.expect.member}: " if draft.expect.member else ""
    asked = [known for known in draft.expect.asked if known.id in draft.answers]
    settled = {
        k.id: word for k in asked if (word := _settling(draft.answers[k.id].status, kind.statuses(k.kind)))
    }
    closed = [known.id for known in asked if known.kind == BLOCK.kind and known.id in settled]
    settled |= {f.name: word for f in kind.fields if (word := _settling(draft.fields.get(f.name), f.words))}
    for name, text in draft.doubts.items():
        if name in settled:
            yield Doubt("notice.no_plain_yes", who=who, name=name, settled=settled[name], text=text)
    verdict = draft.fields.get(VERDICT.name, "pass")
    if closed and verdict != "pass" and not draft.open_blocking():
        yield Doubt("notice.verdict_stands_alone", who=who, verdict=verdict, closed=", ".join(closed))


def _settling(value: str | None, words: Sequence[Word]) -> str:
    return next((word.word for word in words if word.word == value and word.settles), "")
