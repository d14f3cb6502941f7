"""Reads a review in sdp's own form where there is no handoff to hold it against."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sdp.model.kinds import FINDINGS, VERDICT, ReplyKind, strictest
from sdp.model.reply import Raised
from sdp.model.request import Expect, Request
from sdp.reply.clean.echo import Sent
from sdp.reply.parse.draft import Draft, full_text
from sdp.reply.parse.grammar import Grammar, label
from sdp.reply.parse.outline import is_section_title
from sdp.reply.parse.read import read_copies
from sdp.reply.submission import Submission
from sdp.reply.unreadable import Unreadable
from sdp.reply.validate.accounting import Result

_MOST_HANDOFFS = 20  # the replies to any more stay in the rest


class Standalone(NamedTuple):
    findings: list[Raised]
    verdict: str | None
    rest: str  # the text, blank where a finding or the verdict holds it
    titles: set[int]  # the numbers of the headings that only lead into a finding


def read_standalone(submission: Submission, text: str, kinds: Sequence[ReplyKind]) -> Standalone | None:
    """Takes the findings in sdp's form out of `text`, which is the submission's `reply_text`, or gives None.

    `kinds` give the status words: `BLOCK-1: resolved` answers an old finding, and raises none.
    """
    answers = {one.kind: one for kind in kinds for one in kind.answers}
    for name, one in answers.items():
        answers[name] = one._replace(words=tuple(word for kind in kinds for word in kind.statuses(name)))
    kind = ReplyKind("review", FINDINGS, tuple(answers.values()), (VERDICT,))
    expect = Expect(kind, "", (), (), {}, 0, {})
    grammar, lines = Grammar(expect), text.split("\n")
    if not submission.handoff_ids and not any(_opens_with_own_id(line, grammar) for line in lines):
        return None
    if not (drafts := _drafts(submission, expect)):
        return None
    # What the reader found in loose prose is left to the reader of free reviews.
    raised = [point for draft in drafts for point in draft.raised if point.id or point.quote]
    findings = list({(point.kind, full_text(point), point.quote): point for point in raised}.values())
    verdicts = [draft.fields.get(VERDICT.name) for draft in drafts]
    verdict = strictest(verdicts)
    if verdict == "pass" and any(VERDICT.name in (*draft.doubts, *draft.unclear) for draft in drafts):
        verdict = None
    taken = Draft(expect, raised=findings, fields={VERDICT.name: verdict} if verdict else {})
    taken.nones = [none for draft in drafts for none in draft.nones]
    result = Result([taken], Sent(Request("", "", (expect,))), ())
    starts = {point.reply_line for point in raised}
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    titles = {at for (at, line), (below, _) in pairwise(filled) if below in starts and _is_short_title(line)}
    inside = False
    for at, line in enumerate(lines):
        inside = inside or at + 1 in starts or bool(grammar.opening(line) or label(line, grammar.fields))
        inside = inside and result.holds(line)
        lines[at] = "" if inside else line
    return Standalone(findings, verdict, "\n".join(lines), titles)


def _is_short_title(line: str) -> bool:
    return is_section_title(line) and len(line.encode("utf-8", "replace")) <= 30


def _opens_with_own_id(line: str, grammar: Grammar) -> bool:
    """Whether it has the very id of the skeleton. "Suggestion 1:" is any review's."""
    opening = grammar.opening(line)
    id = opening.ids[0] if opening else None
    return bool(id and id.name in grammar.raises and f"{id.name}-{id.number}" in line)


def _drafts(submission: Submission, expect: Expect) -> list[Draft]:
    drafts = []
    for handoff in submission.handoff_ids[:_MOST_HANDOFFS] or [""]:
        request = Request(handoff, "", (expect,))
        try:
            readings = read_copies(submission._replace(named=True), request, Sent(request))
        except Unreadable:
            continue  # its text stays in the rest
        drafts += [draft for reading in readings if not reading.json_lines for draft in reading.drafts]
    return drafts
