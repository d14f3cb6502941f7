"""The repair note: a few lines for the same chat, which ask for just what is missing."""

from collections.abc import Sequence

from sdp.handoff import templates
from sdp.handoff.skeleton import Section, skeleton, whole_section
from sdp.model.kinds import ABOUT_MEMBERS, BLOCK, FINDINGS, SUGGEST, VERDICT, Prefix
from sdp.model.reply import Problem
from sdp.model.request import Expect
from sdp.model.state import State
from sdp.model.tasks import Ask, Handoff
from sdp.text.safe import one_line

_NEEDS_AN_EDIT = ("bad_edit", "unchanged_work", "blocking_rejected")
_SENT_AGAIN = ("missing_part", "ambiguous", "cut_off")
_MOVES_THE_VERDICT = ("verdict_conflict", "no_severity", "too_few_blocking")


def repair_note(state: State, handoff: Handoff, expects: Sequence[Expect], reply_path: str) -> str:
    words = templates.words(state.settings["lang"], state.flow)
    problems = handoff.to_repair
    free = handoff.real_tries[-1].next_numbers
    sections = []
    asks = [task.ask for task in state.tasks_of(handoff.id) if task.ask]
    # Words of unknown owner, where no member's section is missing, could be anyone's.
    whole = any(problem.detail in ABOUT_MEMBERS and not problem.member for problem in problems)
    for expect, ask in zip(expects, asks, strict=True):
        own = [problem for problem in problems if problem.member in ("", expect.member)]
        if not whole:
            expect = expect._replace(next_numbers={**expect.next_numbers, **free})
        if any(problem.detail in ABOUT_MEMBERS for problem in own):
            sections.append(whole_section(expect, ask, editable=True))
        elif own:
            sections.append(_section(expect, own, ask))
    unanswered = {problem.point for problem in problems if problem.code == "unanswered"}
    return templates.render(
        "repair.md.j2",
        w=words,
        id=handoff.id,
        reply_path=reply_path,
        whole=whole,
        ask=asks[0],
        unheard=[state.point(id) for id in asks[0].data.get("unheard", ()) if id in unanswered],
        lines=dict.fromkeys(_say(problem, words, free.get(SUGGEST.name, 1)) for problem in problems),
        skeleton=skeleton(handoff.id, sections, words),
    )


def _say(problem: Problem, words: templates.Words, free_suggestion: int) -> str:
    known = words["problems"]
    detail = "" if problem.detail == "no_end" and not problem.point else problem.detail
    text: str = known.get(f"{problem.code}.{detail}") or known[problem.code]
    text += " " + known["bad_edit.nearest"] if "nearest" in problem.facts else ""
    line = text.format(
        **{name: one_line(fact) for name, fact in problem.facts.items()},
        point=problem.point,
        part=one_line(problem.part),
        subject=" ".join(filter(None, (problem.point, one_line(problem.part)))),
        excerpt=one_line(problem.excerpt, 160),
        count=problem.count,
        suggestion=f"{SUGGEST.name}-{free_suggestion}",
    )
    return f"{problem.member}: {line}" if problem.member and problem.detail not in ABOUT_MEMBERS else line


def _section(expect: Expect, problems: Sequence[Problem], ask: Ask) -> Section:
    kind = expect.kind
    codes = {problem.code for problem in problems}
    points = {problem.point for problem in problems}
    again = _own_points(expect, problems)
    parts = {problem.part for problem in problems if problem.point not in again}
    if "too_few_blocking" in codes:
        parts.add(BLOCK.name)
    if codes & {"no_severity", "cut_off"}:
        parts |= {prefix.name for prefix in FINDINGS}
    needed = {p.part: p.count for p in problems if p.count and p.code != "verdict_conflict"}
    answers = [known for known in expect.asked if known.id in points]
    moves = codes.intersection(_MOVES_THE_VERDICT) or any(p.detail == "finding" for p in problems)
    if moves or any(kind.statuses(known.kind) for known in answers):
        parts.add(VERDICT.name)
    files = [p.part for p in problems if p.detail in ("work", "elided") and p.code != "cut_off"]
    edit = bool(codes.intersection(_NEEDS_AN_EDIT) or answers or any(p.detail == "block" for p in problems))
    return Section(
        expect,
        answers,
        [prefix for prefix in kind.raises if prefix.name in parts for _ in range(needed.get(prefix.name, 1))],
        [field for field in kind.fields if field.name in parts],
        files,
        ask.data.get("edit", False)
        and edit
        and not files
        and not any(p.detail == "read_only" for p in problems),
        list(again.items()),
    )


def _own_points(expect: Expect, problems: Sequence[Problem]) -> dict[str, Prefix]:
    """Points that the reply itself raised, and that are faulty or were cut off."""
    others = {known.id for known in (*expect.asked, *expect.known)}
    prefixes = {prefix.name: prefix for prefix in expect.kind.raises}
    ids = [p.point for p in problems if p.point and p.code in _SENT_AGAIN and p.point not in others]
    return {id: prefixes[name] for id in ids if (name := id.rpartition("-")[0]) in prefixes}
