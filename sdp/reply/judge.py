"""Judges the submissions to one handoff: reads each, merges repairs, and checks the result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sdp.messages import Message
from sdp.model.kinds import ABOUT_MEMBERS
from sdp.model.reply import Block, Problem, Reply
from sdp.model.request import Request
from sdp.model.work import Work
from sdp.reply.clean.echo import Sent
from sdp.reply.notices import Doubt, Routine
from sdp.reply.parse.draft import Draft, Unclaimed
from sdp.reply.parse.read import Reading, read_copies
from sdp.reply.repair.merge import Asked, is_repair, merge
from sdp.reply.repair.replace import change_notices, drop_notices, edits_to_keep
from sdp.reply.submission import Submission
from sdp.reply.unreadable import Unreadable
from sdp.reply.validate.accounting import Result, line_notices
from sdp.reply.validate.checks import check
from sdp.reply.validate.closing import doubts
from sdp.reply.validate.problems import problem
from sdp.reply.validate.unclaimed import ask_whose, left_out
from sdp.reply.validate.unraised import ask_for_findings, never_raised

CheckWork = Callable[[Sequence[Reply]], list[Problem]]


class Judgement(NamedTuple):
    replies: tuple[Reply, ...]  # one for each task, as far as it could be read
    problems: list[Problem]
    notices: list[str]  # for the person
    ended: bool  # the last try has `SDP-END`, or is whole JSON
    next_numbers: dict[str, int]
    warnings: Sequence[str] = ()  # those of the notices that a person must see before a gate passes
    routine: Sequence[str] = ()  # those that are not repeated there
    # The intake adds these two, once it has held the reply against the work.
    work: Work | None = None  # the new version, if the reply is accepted and changes anything
    keep_documents: Callable[[], None] | None = None  # moves the files that came with it into that version

    @property
    def ok(self) -> bool:
        return not self.problems


class _Checked(NamedTuple):
    drafts: list[Draft]
    replies: tuple[Reply, ...]
    problems: list[Problem]
    notices: list[str]


def judge(submissions: Sequence[Submission], request: Request, check_work: CheckWork) -> Judgement:
    """Judges the last submission, after the refused ones before it. `check_work` judges the blocks."""
    checked: _Checked | None = None
    refusal: Problem | None = None
    ended, sent = False, Sent(request)
    told: set[tuple[str, str, str]] = set()
    unclaimed: list[Unclaimed] = []
    tries: list[list[str]] = []
    refused_blocks: list[Block] = []
    for one in submissions:
        heard = [draft.expect.member for draft in checked.drafts if draft.present] if checked else []
        try:
            readings = read_copies(one, request, sent, heard)
        except Unreadable as error:
            refusal, ended = problem(error.code, error.detail, excerpt=error.excerpt), False
            continue
        refusal, ended = None, readings[-1].ended
        told |= {(p.code, p.detail, p.member) for p in checked.problems} if checked else set()
        tries.append(_to_account_for(one, readings, sent))
        for reading in readings:
            refused_blocks += _refused_blocks(checked) if checked else []
            old, checked = checked, _apply_reading(checked, reading, sent, check_work)
            for pair in zip(old.drafts, checked.drafts, strict=True) if old else ():
                checked.notices.extend(change_notices(*pair, asked=bool(old and old.problems)))
            unclaimed += reading.unclaimed
    drafts = checked.drafts if checked else [Draft(expect) for expect in request.expects]
    replies = checked.replies if checked else tuple(draft.reply() for draft in drafts)
    if refusal or not checked:
        return Judgement(replies, [refusal] if refusal else [], [], ended, _next_numbers(drafts))
    left = [p for p in checked.problems if not (p.once and (p.code, p.detail, p.member) in told)]
    problems = [_naming_member(one) for one in left]
    notices = [*checked.notices, *never_raised(drafts, sent)]
    notices += [_encoding_notice(one.encoding) for one in submissions if one.encoding]
    if not problems:
        notices += left_out(unclaimed, drafts) if unclaimed else []
        notices += [doubt for draft in drafts if draft.may_close for doubt in doubts(draft)]
        notices += line_notices(tries, drafts, Result(drafts, sent, refused_blocks))
    said = list(dict.fromkeys(notices))
    warnings: list[str] = [notice for notice in said if isinstance(notice, Doubt)]
    routine: list[str] = [notice for notice in said if isinstance(notice, Routine)]
    return Judgement(replies, problems, said, ended, _next_numbers(drafts), warnings, routine)


def _to_account_for(submission: Submission, readings: Sequence[Reading], sent: Sent) -> list[str]:
    """Gives the lines, less the handoff's own where it was pasted back, and less JSON, which has a schema."""
    own = sent.without_echo(submission.lines)[0]
    lines = [
        "" if not left and line.strip() in sent.lines else line
        for line, left in zip(submission.lines, own, strict=False)
    ]
    for reading in readings:
        for at in reading.json_lines:
            lines[at] = ""
    return lines


def _refused_blocks(checked: _Checked) -> list[Block]:
    """Lists the blocks that a repair note named. The merge asks for each until it comes, or warns."""
    blocks = [block for draft in checked.drafts for block in draft.blocks]
    return [blocks[p.block] for p in checked.problems if p.block is not None and p.block < len(blocks)]


def _encoding_notice(encoding: str) -> str:
    return Message("notice.encoding" if "utf" in encoding else "notice.guessed_encoding", encoding=encoding)


def _naming_member(one: Problem) -> Problem:
    if not one.member or one.detail in ABOUT_MEMBERS:
        return one
    return replace(one, message=Message("common.at", place=one.member, cause=one.message))


def _apply_reading(old: _Checked | None, reading: Reading, sent: Sent, check_work: CheckWork) -> _Checked:
    def checked(drafts: list[Draft], earlier: Sequence[str] = ()) -> _Checked:
        own = [notice for draft in reading.drafts for notice in draft.notices]
        return _check_drafts(drafts, reading.unclaimed, [*earlier, *own], sent, check_work)

    if old is None:
        return checked(reading.drafts)
    pairs = [(a, b, Asked(a, old.problems)) for a, b in zip(old.drafts, reading.drafts, strict=True)]
    if not all(is_repair(*pair) for pair in pairs):
        alone = checked([draft.copy() for draft in reading.drafts])
        if not alone.problems:
            # After a refusal, a model goes on from where it was. After a whole reply, it starts again.
            kept = [edits_to_keep(*pair) if old.problems else [] for pair in pairs]
            if any(kept):
                whole = checked([d.copy(blocks) for d, blocks in zip(reading.drafts, kept, strict=True)])
                whole.notices.append(Message("notice.kept_blocks", count=sum(map(len, kept))))
                alone = alone if whole.problems else whole
            for (before, _, asked), after in zip(pairs, alone.drafts, strict=True):
                alone.notices.extend(drop_notices(before, after, asked))
            return alone
    notices = list(old.notices)
    drafts = [merge(*pair, notices) for pair in pairs]
    return checked(drafts, notices)


def _check_drafts(
    drafts: list[Draft], unclaimed: Sequence[Unclaimed], notices: list[str], sent: Sent, check_work: CheckWork
) -> _Checked:
    for draft in drafts:
        draft.number(notices)
    replies = tuple(draft.reply() for draft in drafts)
    for draft, reply in zip(drafts, replies, strict=True):
        if reply.verdict == "revise" and not draft.open_blocking():
            reply.flags.append("revise_without_blocking")
    problems = [one for draft in drafts for one in check(draft)] + ask_for_findings(drafts, sent)
    if unclaimed:
        problems[:0] = ask_whose(unclaimed, drafts)
    # While a block is open, "the work is the same" and "the file is missing" only say that again.
    broken = any(draft.broken for draft in drafts)
    absent = {draft.expect.member for draft in drafts if not draft.present}  # asked for whole already
    problems += [
        one
        for one in check_work(replies)
        if one.member not in absent and (not broken or one.code not in ("unchanged_work", "missing_part"))
    ]
    return _Checked(drafts, replies, problems, notices)


def _next_numbers(drafts: Sequence[Draft]) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for draft in drafts:
        for name, number in draft.next_numbers().items():
            numbers[name] = max(numbers.get(name, 1), number)
    return numbers
