"""The way in: the tries at one handoff, read, merged and checked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sdp.model.kinds import ABOUT_MEMBERS
from sdp.model.reply import Problem, Reply
from sdp.model.request import Request
from sdp.reply.clean.echo import Sent
from sdp.reply.clean.saved import Unreadable
from sdp.reply.parse.document import to_document
from sdp.reply.parse.draft import Draft, Stray
from sdp.reply.parse.read import Attempt, read_attempts
from sdp.reply.repair.merge import Named, dropped, is_repair, merge
from sdp.reply.validate.checks import check, open_blocking
from sdp.reply.validate.problems import problem
from sdp.reply.validate.schema import faults
from sdp.reply.validate.unraised import ask_for_findings, never_raised

CheckWork = Callable[[Sequence[Reply]], list[Problem]]


class Try(NamedTuple):
    data: bytes
    named: bool  # saved under the reply's own name or submitted to this handoff: it may lack `SDP-REPLY`


class Judgement(NamedTuple):
    replies: tuple[Reply, ...]  # one for each task, as far as it could be read
    problems: list[Problem]
    notices: list[str]  # for the person
    ended: bool  # the last try has `SDP-END`, or is whole JSON
    next_numbers: dict[str, int]


class _Standing(NamedTuple):
    drafts: list[Draft]
    replies: tuple[Reply, ...]
    problems: list[Problem]
    notices: list[str]


def judge(tries: Sequence[Try], request: Request, check_work: CheckWork) -> Judgement:
    """`tries` are the refused attempts in order, then the new one. `check_work` judges the blocks."""
    standing: _Standing | None = None
    refusal: Problem | None = problem("not_a_reply", "empty")
    ended, sent = False, Sent(request)
    told: set[tuple[str, str, str]] = set()
    strays: list[Stray] = []
    for one in tries:
        heard = [draft.expect.member for draft in standing.drafts if draft.present] if standing else []
        try:
            attempts = read_attempts(one.data, request, sent, named=one.named, heard=heard)
        except Unreadable as error:
            refusal, ended = problem(error.code, error.detail, excerpt=error.excerpt), False
            continue
        refusal, ended = None, attempts[-1].ended
        told |= {(p.code, p.detail, p.member) for p in standing.problems} if standing else set()
        for attempt in attempts:
            standing = _take(standing, attempt, sent, check_work)
            strays += attempt.strays
    drafts = standing.drafts if standing else [Draft(expect) for expect in request.expects]
    replies = standing.replies if standing else tuple(draft.reply() for draft in drafts)
    if refusal or not standing:
        return Judgement(replies, [refusal] if refusal else [], [], ended, _next_numbers(drafts))
    left = [p for p in standing.problems if not (p.once and (p.code, p.detail, p.member) in told)]
    problems = [_naming_member(one) for one in left or _against_schema(standing)]
    notices = [*standing.notices, *never_raised(drafts, sent)]
    if strays and not problems:
        from sdp.reply.validate.strays import left_out

        notices += left_out(strays, drafts)
    return Judgement(replies, problems, list(dict.fromkeys(notices)), ended, _next_numbers(drafts))


def _naming_member(one: Problem) -> Problem:
    if not one.member or one.detail in ABOUT_MEMBERS:
        return one
    return replace(one, message=f"{one.member}: {one.message}")


def _take(old: _Standing | None, attempt: Attempt, sent: Sent, check_work: CheckWork) -> _Standing:
    if old is None:
        return _assess(attempt.drafts, attempt.strays, [], sent, check_work)
    pairs = [(a, b, Named(a, old.problems)) for a, b in zip(old.drafts, attempt.drafts, strict=True)]
    if not all(is_repair(*pair) for pair in pairs):
        alone = _assess([draft.copy() for draft in attempt.drafts], attempt.strays, [], sent, check_work)
        if not alone.problems:
            alone.notices.extend(
                n for a, b in zip(old.drafts, alone.drafts, strict=True) for n in dropped(a, b)
            )
            return alone
    notices = list(old.notices)
    return _assess([merge(*pair, notices) for pair in pairs], attempt.strays, notices, sent, check_work)


def _assess(
    drafts: list[Draft], strays: Sequence[Stray], notices: list[str], sent: Sent, check_work: CheckWork
) -> _Standing:
    for draft in drafts:
        draft.number(notices)
    replies = tuple(draft.reply() for draft in drafts)
    for draft, reply in zip(drafts, replies, strict=True):
        if reply.verdict == "revise" and not open_blocking(draft):
            reply.flags.append("revise_without_blocking")
    problems = [one for draft in drafts for one in check(draft)] + ask_for_findings(drafts, sent)
    if strays:
        from sdp.reply.validate.strays import ask_whose

        problems[:0] = ask_whose(strays, drafts)
    # While a block is open, "the work is the same" and "the file is missing" only say that again.
    broken = any(draft.broken for draft in drafts)
    absent = {draft.expect.member for draft in drafts if not draft.present}  # asked for whole already
    problems += [
        one
        for one in check_work(replies)
        if one.member not in absent and (not broken or one.code not in ("unchanged_work", "missing_part"))
    ]
    return _Standing(drafts, replies, problems, notices)


def _against_schema(standing: _Standing) -> list[Problem]:
    problems = []
    for draft, reply in zip(standing.drafts, standing.replies, strict=True):
        if fault := next(faults(to_document(reply), draft.expect.kind), None):
            problems.append(problem("missing_part", "schema", excerpt=fault))
            problems[-1].member = reply.member
    return problems


def _next_numbers(drafts: Sequence[Draft]) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for draft in drafts:
        for name, number in draft.next_numbers().items():
            numbers[name] = max(numbers.get(name, 1), number)
    return numbers
