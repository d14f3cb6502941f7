"""Finds where a review states its verdict on the whole work. A pass in doubt is no verdict."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sdp.importer.ratings.severity import lower_phrase
from sdp.importer.text.lines import Form, Line, split_row
from sdp.importer.verdicts import wording
from sdp.importer.verdicts.statements import FIELD, LABEL, NUMBER, PROSE, fields, statements
from sdp.importer.verdicts.wording import DOUBT, OPTIONS, PASS, REJECT, REVISE

_REFUSAL = re.compile(
    r"\bi (?:cannot|can't|can not|won't|do not|don't) (?:pass|approve|accept) (?:this|it)\b"
)
_REPORTS = re.compile(
    r"\b(?:says|said|states|reads|wrote|claims|quot\w+|previous|earlier|example"
    r"|template|format|one of|if|reply)\b"
    r"|写道|原文|上一轮|示例|模板",
    re.I,
)
_SUMS_UP = re.compile(
    r"summary|verdict|conclusion|overall|final|decision|assessment|recommendation$|bottom line|tl;? ?dr"
    r"|总结|结论|总体|整体|评价|概[况览要]|摘要",
    re.I,
)
_OF_THE_WHOLE = re.compile(
    rf"{NUMBER}(?:(?:executive|review|final|closing|overall|审查|评审|执行) ?)?"
    r"(?:summary|overview|conclusions|thoughts|remarks|scores|metadata|概[况览要述]|摘要|信息)\W{0,4}",
    re.I,
)
_NO_VERDICT = re.compile(
    r"\b(?:legend|template|rubric|(?:verdict|decision|rating) (?:options|scale|criteria|definitions|rules))\b"
    r"|^\W*(?:previous|prior|earlier|original) (?:\w+ )?(?:round|review|verdict)s?\b"
    r"|图例|模板|判定标准|上一?轮(?:结论|评审|审查)",
    re.I,
)
_CHECKS = re.compile(r"\b(?:tests?|testing|checks?|ci|lint\w*|build|verification)\b|测试|验证|构建", re.I)
_ROUND = re.compile(r"(?:round|iteration|r) ?\d{1,2}|第.{1,2}轮|\d{1,2}[-–/]\d{1,3}|final", re.I)
_TITLED = re.compile(r".{0,120}(?:review|审查|评审|复审)[^:：—–]{0,20}(?:[:：—–]| - )(?=[^:：—–]+$)", re.I)
_SHOUTED = re.compile(
    r"\W{0,4}(?:APPROVED?|REQUEST.CHANGES|CHANGES.REQUESTED|NEEDS.REVISION|REJECTED|(?:REVIEW|VERDICT)_[A-Z]+)\b"
)
_BELOW = 8  # lines under a verdict that may qualify it


class _Said(NamedTuple):
    verdict: str | None
    at: int
    firm: bool = False  # under "Verdict", not just "Status"
    whole: bool = True  # plainly about the whole work
    labelled: bool = True


class _Where(NamedTuple):
    general: bool  # the opening, or a section on the whole work
    near: bool  # its heading sums something up, if only a part, as "Test summary" does
    checks: bool  # it reports on a test run
    void: bool  # a legend, or an earlier round


def states_verdict(line: Line) -> bool:
    if line.form not in PROSE:
        return False
    for part in fields(line):
        if found := LABEL.match(part.text):
            if found["firm"] or found["asked"] or found["whole"]:
                return True
            if line.form is Form.TEXT and not found["outcome"] and wording.alone(part.text[found.end() :]):
                return True
    return False


def answers(heading: Line, line: Line) -> bool:
    """Whether `line` is the verdict that `heading` announces, as "Minor revision" may be."""
    found = LABEL.fullmatch(heading.text) if heading.form in (Form.HEADING, Form.TEXT) else None
    if not found or line.form not in PROSE:
        return False
    return bool(wording.alone(line.text) or (line.bold and wording.alone(line.bold)))


def read_verdict(lines: list[Line], blocked: bool = False) -> str | None:
    """Finds the verdict in the lines outside the findings. If `blocked`, a passing remark is no pass."""
    filled = statements(lines)
    places = list(_places(filled))
    said = _without_legends([one for at, place in enumerate(places) for one in _said(filled, at, place)])
    labelled = [one for one in said if one.labelled]
    if against := [one for one in labelled if one.verdict in (REVISE, REJECT)]:
        return ([one for one in against if one.firm] or against)[-1].verdict
    if any(_REFUSAL.search(lower_phrase(line.text)) for line in filled if line.form is not Form.QUOTE):
        return REVISE
    firm = [one for one in labelled if one.firm]
    passes = [one for one in labelled if one.verdict == PASS and (one.whole or len(firm) == 1)]
    if against := [one for one in said if one.verdict in (REVISE, REJECT)]:
        return None if passes else next((one.verdict for one in reversed(against) if one.whole), None)
    passes = passes or [one for one in said if one.verdict == PASS and not (one.labelled or blocked)]
    if not passes or any(one.verdict == DOUBT and one.whole for one in said):
        return None
    if any(one.verdict is None and one.whole and one.at > passes[-1].at for one in firm[-1:]):
        return None
    return None if _taken_back(filled, places, passes) else PASS


def _taken_back(lines: list[Line], places: list[_Where], passes: list[_Said]) -> bool:
    """Whether a later line undoes a pass: "Approved", and then "Fix the lock before merging"."""
    close = {at for at, place in enumerate(places) if place.near and not place.void}
    for one in passes:
        below = _section_below(lines, one.at)
        close.update(range(one.at + 1, one.at + 1 + len(below)))
        if any(wording.turns(line.text) for line in below[:1]):
            return True
    return any(lines[at].form in PROSE and wording.demands(lines[at].text) for at in close)


def _places(lines: list[Line]) -> Iterator[_Where]:
    place, titled = _Where(True, True, False, False), False
    above: list[tuple[int, _Where]] = []
    for at, line in enumerate(lines):
        if line.form is Form.HEADING:
            text = line.text[:80]
            title, titled = not titled and (at < 3 or line.depth == 1) and not _is_part(line), True
            above = [one for one in above if one[0] < line.depth]
            found = LABEL.match(text)
            general = title or bool(_OF_THE_WHOLE.fullmatch(text) or (found and not found["outcome"]))
            final = bool(found and found["whole"] and not found["outcome"])
            tested = len(text.split()) <= 5 and bool(_CHECKS.search(text))
            checks = not final and (tested or any(one.checks for _, one in above))
            void = any(one.void for _, one in above) or bool(_NO_VERDICT.search(text))
            checks, void = checks and not title, void and not title
            place = _Where(general and not checks, general or bool(_SUMS_UP.search(text)), checks, void)
            above.append((line.depth, place))
        yield place


def _is_part(heading: Line) -> bool:
    """Whether the heading names a part of the review, as "## Tests" does, and so is not its title."""
    short = len(heading.text.split()) < 3
    return (
        heading.depth > 1 and short and bool(_CHECKS.search(heading.text) or _NO_VERDICT.search(heading.text))
    )


def _said(lines: list[Line], at: int, place: _Where) -> Iterator[_Said]:
    line, before = lines[at], lines[at - 1].text if at else ""
    if place.void or (before.endswith((":", "：")) and _REPORTS.search(before[-80:])):
        return
    if line.form is Form.ROW and place.near:
        line = replace(line, form=Form.TEXT, text=_row(lines, at))
    elif line.form in PROSE and not LABEL.match(line.text):
        yield from _unlabelled(lines, at, place)
    if line.form not in (*PROSE, Form.HEADING):
        return
    if found := LABEL.match(line.text):
        yield from _labelled(lines, at, place, found)
    elif line.form is Form.HEADING and (place.near or at == len(lines) - 1):
        title = _TITLED.match(line.text) if at == 0 else None
        text = line.text[title.end() :] if title else line.text
        if (title or _SHOUTED.match(text)) and (verdict := wording.alone(text)):
            yield _Said(verdict, at, labelled=False)


def _labelled(lines: list[Line], at: int, place: _Where, found: re.Match[str]) -> Iterator[_Said]:
    heading, asked = lines[at].form is Form.HEADING, bool(found["asked"])
    value, end = found.string[found.end() :], at
    if not any(char.isalnum() for char in value) and (below := _section_below(lines, at, heading)):
        if _lists_options(below):
            yield _Said(OPTIONS, at, firm=True)
            return
        value, end = below[0].text, at + 1
        if LABEL.match(value):
            return
    verdict = wording.judge(value, asked)
    # "结论" also heads any closing prose, so it is firm only where it holds a verdict or little else.
    firm = bool(found["firm"] or asked) and (len(value) < 60 or bool(verdict))
    firm = firm or bool(found["advice"] and wording.alone(value))
    terse = (len(value) < 60 or found["whole"]) and not found["recap"]
    if not (firm or terse or (wording.in_opening if found["recap"] else wording.opens_with)(value)):
        # A summary's prose, in which "revise" may be said of anything.
        if end == at and place.general and (spoken := wording.in_prose(value)):
            yield _Said(spoken, at, labelled=False)
        return
    whole = bool(found["whole"]) or heading or (place.general if verdict == PASS else place.near)
    if verdict == PASS:
        of_a_check = (place.checks and not (firm and found["whole"])) or (
            found["outcome"] and not (place.general or heading)
        )
        if of_a_check or (found["note"] and not _ROUND.fullmatch(found["note"])):
            return
        if not asked and wording.own_word(value):
            if found["firm"] or value.isupper():
                yield _Said(verdict, end, firm, whole, labelled=False)
            return
    if firm or whole:
        yield _Said(verdict, end, firm, whole)


def _unlabelled(lines: list[Line], at: int, place: _Where) -> Iterator[_Said]:
    line, last = lines[at], at == len(lines) - 1
    if _SHOUTED.match(line.text) and (place.general or last) and not place.checks:
        yield _Said(wording.judge(line.text), at)
        return
    verdict = wording.in_prose(line.text)
    if not verdict and line.form is Form.TEXT and (place.general or last):
        verdict = wording.in_opening(line.text)
    whole = (place.general or last) and line.form is Form.TEXT and not FIELD.match(line.text)
    if verdict and (whole or verdict != PASS):
        yield _Said(verdict, at, whole=whole or place.general, labelled=False)


def _section_below(lines: list[Line], at: int, heading: bool = False) -> list[Line]:
    """Lists the lines under a heading that may hold its verdict, subheadings and quotes too."""
    below: list[Line] = []
    for line in lines[at + 1 : at + 1 + _BELOW]:
        set_off = line.form is Form.HEADING or (heading and line.form is Form.QUOTE and line.bold)
        if not (line.form in PROSE or (set_off and not below and wording.opens_with(line.text))):
            break
        below.append(line)
    return below


def _lists_options(below: list[Line]) -> bool:
    return len({wording.opens_with(line.text) for line in below[:4]} - {None}) > 1


def _row(lines: list[Line], at: int) -> str:
    """Rewrites a labelled row, or the labelled column of a one-row table, as "label: value"."""
    cells = split_row(lines[at].text[:1000])
    near = [line for line in lines[at + 1 : at + 4] if line.form is Form.ROW]
    if near and lines[at + 1] is near[0] and not any(char.isalnum() for char in near[0].text):
        if len(near) == 2:
            for name, value in zip(cells, split_row(near[1].text[:1000]), strict=False):
                if (found := LABEL.fullmatch(name)) and (found["firm"] or found["whole"]):
                    return f"{name}: {value}"
        if len(cells) != 2 or not wording.opens_with(cells[1]):
            return ""
    return f"{cells[0]}: {' — '.join(cells[1:])}" if len(cells) > 1 and LABEL.fullmatch(cells[0]) else ""


def _without_legends(said: list[_Said]) -> list[_Said]:
    """Puts in doubt the verdicts that only list the choices, such as a pass beside its opposite."""
    listed = {one.at + step for one in said if one.verdict == OPTIONS for step in range(_BELOW + 1)}
    clash: set[int] = set()
    for one, other in pairwise(said):
        verdicts = {one.verdict, other.verdict}
        alike = other.at == one.at + 1 and one.firm == other.firm
        if alike and PASS in verdicts and verdicts & {REVISE, REJECT}:
            clash |= {one.at, other.at}
    kept = [one for one in said if one.firm or one.at not in listed]
    kept = [one._replace(verdict=None) if one.verdict == OPTIONS else one for one in kept]
    return [one._replace(verdict=DOUBT, whole=True) if one.at in clash else one for one in kept]
