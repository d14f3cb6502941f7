"""Judges the submissions to one handoff: reads each, merges repairs, and checks the result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sdp.model.kinds import ABOUT_MEMBERS
from sdp.model.reply import Problem, Reply
from sdp.model.request import Request
from sdp.model.work import Work
from sdp.reply.clean.echo import Sent
from sdp.reply.parse.draft import Draft, Unclaimed
from sdp.reply.parse.read import Reading, read_copies
from sdp.reply.repair.merge import Asked, dropped, is_repair, merge
from sdp.reply.submission import Submission
from sdp.reply.unreadable import Unreadable
from sdp.reply.validate.checks import check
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
    for one in submissions:
        heard = [draft.expect.member for draft in checked.drafts if draft.present] if checked else []
        try:
            readings = read_copies(one, request, sent, heard)
        except Unreadable as error:
            refusal, ended = problem(error.code, error.detail, excerpt=error.excerpt), False
            continue
        refusal, ended = None, readings[-1].ended
        told |= {(p.code, p.detail, p.member) for p in checked.problems} if checked else set()
        for reading in readings:
            checked = _apply_reading(checked, reading, sent, check_work)
            unclaimed += reading.unclaimed
    drafts = checked.drafts if checked else [Draft(expect) for expect in request.expects]
    replies = checked.replies if checked else tuple(draft.reply() for draft in drafts)
    if refusal or not checked:
        return Judgement(replies, [refusal] if refusal else [], [], ended, _next_numbers(drafts))
    left = [p for p in checked.problems if not (p.once and (p.code, p.detail, p.member) in told)]
    problems = [_naming_member(one) for one in left]
    notices = [*checked.notices, *never_raised(drafts, sent)]
    notices += [_encoding_notice(one.encoding) for one in submissions if one.encoding]
    if unclaimed and not problems:
        notices += left_out(unclaimed, drafts)
    return Judgement(replies, problems, list(dict.fromkeys(notices)), ended, _next_numbers(drafts))


def _encoding_notice(encoding: str) -> str:
    way_on = " If that is wrong: `sdp undo`, then `sdp submit FILE --encoding NAME`."
    return f"The reply is not UTF-8, and was read as {encoding}." + ("" if "utf" in encoding else way_on)


def _naming_member(one: Problem) -> Problem:
    if not one.member or one.detail in ABOUT_MEMBERS:
        return one
    return replace(one, message=f"{one.member}: {one.message}")


def _apply_reading(old: _Checked | None, reading: Reading, sent: Sent, check_work: CheckWork) -> _Checked:
    if old is None:
        return _check_drafts(reading.drafts, reading.unclaimed, [], sent, check_work)
    pairs = [(a, b, Asked(a, old.problems)) for a, b in zip(old.drafts, reading.drafts, strict=True)]
    if not all(is_repair(*pair) for pair in pairs):
        alone = _check_drafts(
            [draft.copy() for draft in reading.drafts], reading.unclaimed, [], sent, check_work
        )
        if not alone.problems:
            alone.notices.extend(
                n for a, b in zip(old.drafts, alone.drafts, strict=True) for n in dropped(a, b)
            )
            return alone
    notices = list(old.notices)
    return _check_drafts(
        [merge(*pair, notices) for pair in pairs], reading.unclaimed, notices, sent, check_work
    )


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
