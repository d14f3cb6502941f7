"""Whether two findings are about one fault: the same place in the work, and the same complaint.

A join that is missed costs the author one more answer, and a wrong one may hide a fault. So each rule here
errs towards keeping them apart. `python -m bench.review seats` measures both kinds of error.
"""

import re
from collections.abc import Collection
from math import inf, sqrt

from sdp.model.kinds import BLOCK
from sdp.model.points import Point
from sdp.text.prose import key, terms

ENOUGH = 0.47
# A repeat is held to less: the person is told of it, and few findings were set aside to mistake it for.
_REPEAT_IN_PLACE, _REPEAT_ELSEWHERE = 0.39, 0.49
_EDITED = 0.7  # the share of words in which a quote is still the same passage
_NEAR = 3  # lines between two quotes
_LEAST_SHARED = 4  # words
_ODD_WORDS = 2
_NAMED = 0.88  # a name in common says less of the place than a quote, so the complaint must be more alike
_LEAST_CITED = 4  # letters
_CITED = re.compile(r'`[^`\n]+`|"[^"\n]+"|“[^”\n]+”')
# Labels, and scripts above all, are much alike whatever the fault.
_FORM = re.compile(r"^[ \t]*(`{3,}|~{3,})(?s:.*?)(?:^[ \t]*\1|\Z)|^\w+[:：]", re.MULTILINE)


def groups(points: list[Point], new: Collection[str]) -> list[list[Point]]:
    """Groups in which each finding is like every other, so that no chain links two faults."""
    pairs = [
        (score, one.id, other.id)
        for at, one in enumerate(points)
        for other in points[at + 1 :]
        if (one.id in new or other.id in new) and (score := _score([one], [other])) >= ENOUGH
    ]
    group_of = {point.id: [point] for point in points}
    for _, one, other in sorted(pairs, key=lambda pair: -pair[0]):
        both = [*group_of[one], *group_of[other]]
        # Two old ones have threads of their own, or were parted by the person.
        if sum(p.id not in new for p in both) < 2 and _score(group_of[one], group_of[other]) >= ENOUGH:
            group_of |= {point.id: both for point in both}
    order = list(group_of)
    found = (group for id, group in group_of.items() if len(group) > 1 and group[0].id == id)
    return [sorted(group, key=lambda point: order.index(point.id)) for group in found]


def _score(some: list[Point], others: list[Point]) -> float:
    """The least likeness between the two. What one reviewer raised apart is two faults."""
    pairs = [(a, b) for one in some for a in one.wordings for other in others for b in other.wordings]
    if any((a.by, a.version) == (b.by, b.version) for a, b in pairs):
        return 0
    return min(likeness(a, b) for a, b in pairs)


def repeat_score(new: Point, old: Point) -> float:
    """Above 0 if `new` says `old` again. A graver one does not, nor one about a copy or other new text."""
    if new.kind == BLOCK.kind != old.kind or "quote_ambiguous" in {*new.flags} - {*old.flags}:
        return 0
    if (key(new.title), key(new.quote), new.file) == (key(old.title), key(old.quote), old.file):
        return 1
    scores = ((_same_complaint(new, one), _enough_to_repeat(new, one)) for one in old.wordings)
    return max((score for score, enough in scores if score >= enough), default=0)


def _enough_to_repeat(new: Point, old: Point) -> float:
    """A fault has several lines that can be quoted, and its own may have been edited since."""
    edited = new.file == old.file and _cosine(terms(new.quote), terms(old.quote)) >= _EDITED
    if edited or _same_place(new, old):
        return _REPEAT_IN_PLACE
    is_on_new_text = new.line and not {*new.flags} & {"quote_unchanged", "quote_outside", "quote_removed"}
    return inf if is_on_new_text else _REPEAT_ELSEWHERE


def likeness(one: Point, other: Point) -> float:
    """From 0 to 1. Findings at different places have 0."""
    if one.quote and other.quote:
        return _same_complaint(one, other) if _same_place(one, other) else 0
    if (key(one.text), one.quote) == (key(other.text), other.quote):  # no author could tell them apart
        return 1
    return _NAMED * _same_complaint(one, other) if _name_one_thing(one, other) else 0


def _same_complaint(one: Point, other: Point) -> float:
    """From 0 to 1, by the words that they share beyond their quotes. The title counts for a third."""
    quoted = terms(one.quote) | terms(other.quote)
    first, second = _words(one), _words(other)
    if first == second:
        return 1 if first else 0
    own, other_own = terms(one.title) - second, terms(other.title) - first
    # Each is about another part of the quote, such as another argument of one call.
    if own & quoted and other_own & quoted:
        return 0
    # One text with a word exchanged in its title says two things: too short, and too long.
    if own and other_own and max(len(first - second), len(second - first)) <= _ODD_WORDS:
        return 0
    first, second = first - quoted, second - quoted
    if len(first & second) < _LEAST_SHARED:
        return 0
    return (2 * _cosine(first, second) + _cosine(terms(one.title), terms(other.title))) / 3


def _same_place(one: Point, other: Point) -> bool:
    """By their lines, where those count in one text, and else by their quotes."""
    if one.file != other.file:
        return False
    in_one_text = len({(point.version, "quote_removed" in point.flags) for point in (one, other)}) == 1
    if one.line and other.line and in_one_text:
        ends = (one.line + one.quote.count("\n"), other.line + other.quote.count("\n"))
        return max(one.line, other.line) - min(ends) <= _NEAR
    shorter, longer = sorted((key(one.quote), key(other.quote)), key=len)
    return bool(shorter) and shorter in longer


def _name_one_thing(one: Point, other: Point) -> bool:
    """Whether a name or phrase that one cites is in the other. An imported finding seldom has a quote."""
    return any(
        len(cited := key(span)) >= _LEAST_CITED and cited in key(f"{second.text}\n{second.quote}")
        for first, second in ((one, other), (other, one))
        for span in _CITED.findall(first.text)
    )


def _words(point: Point) -> set[str]:
    return terms(f"{point.title}\n{_FORM.sub('', point.body)}")


def _cosine(one: set[str], other: set[str]) -> float:
    return len(one & other) / sqrt(len(one) * len(other) or 1)
