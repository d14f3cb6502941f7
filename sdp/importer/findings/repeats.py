"""Keep each finding once, where the review repeats it in a table, a summary or a plan."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby

from sdp.importer.findings.candidate import Candidate, Evidence
from sdp.importer.ratings.severity import BLOCKING, SUGGESTION
from sdp.importer.text.lines import Line

_TOKEN = re.compile(r"[a-z0-9_]{3,}|[\u4e00-\u9fff](?=([\u4e00-\u9fff]))")
_COMMON = frozenset(
    ["the", "and", "for", "not", "are", "with", "that", "this", "from", "add", "fix", "missi"]
)
_KEY_NOISE = re.compile(r"issue|finding|问题|[\s#\[\]-]|(?<!\d)0+(?=\d)", re.I)
_MOST_SHARING = 30  # a word that more findings share tells none apart, and looking at them all is quadratic


def _words(candidate: Candidate) -> set[str]:
    found = _TOKEN.finditer(candidate.opening[:160].lower())
    return {word[0][:5] + (word[1] or "") for word in found} - _COMMON


def _key(candidate: Candidate) -> str:
    return _KEY_NOISE.sub("", candidate.key)


class _Kept:
    def __init__(self) -> None:
        self.all: list[Candidate] = []
        self.kinds: set[str] = set()
        self._sizes: dict[Candidate, int] = {}
        self._by_word: dict[str, list[Candidate]] = defaultdict(list)
        self._by_key: dict[str, list[Candidate]] = defaultdict(list)

    def add(self, candidate: Candidate) -> None:
        words = _words(candidate)
        self.all.append(candidate)
        self.kinds.add(candidate.kind)
        self._sizes[candidate] = len(words)
        self._by_key[_key(candidate)].append(candidate)
        for word in words:
            if len(self._by_word[word]) < _MOST_SHARING:
                self._by_word[word].append(candidate)

    def original(self, candidate: Candidate, share: float = 0.6) -> Candidate | None:
        """Finds the kept finding that `candidate` seems to repeat."""
        words, key = _words(candidate), _key(candidate)
        shared = Counter(other for word in sorted(words) for other in self._by_word.get(word, ()))
        namesakes = self._by_key.get(key, []) if key else []
        # Every list counts from 1, so a bare number needs a recap or a table, and a word in common.
        recap = candidate.evidence is not Evidence.STATED or candidate.cells
        if len(namesakes) == 1 and (not key.isdigit() or (recap and shared[namesakes[0]])):
            return namesakes[0]
        for other, count in shared.most_common(1):
            if count >= max(2, share * min(len(words), self._sizes[other])):
                return other
        return None


def without_repeats(candidates: list[Candidate], lines: list[Line]) -> list[Candidate]:
    kept = _Kept()
    candidates = _without_restated(candidates, lines)
    groups = [list(run) for _, run in groupby(candidates, key=lambda found: (found.group, found.evidence))]
    # The fullest telling of a finding is the one to keep, so tables and one-line lists come after it.
    for group in sorted(groups, key=lambda group: (-group[0].evidence, _is_terse(group))):
        for candidate in _not_repeated(group, kept):
            kept.add(candidate)
    return _without_remedies(sorted(kept.all, key=lambda found: found.start), lines)


def _without_restated(candidates: list[Candidate], lines: list[Line]) -> list[Candidate]:
    """Drops an open point that is raised again in full. Only a blocker replaces a blocker."""
    if all(one.evidence is not Evidence.CARRIED for one in candidates):
        return candidates

    stated, kept = _Kept(), []
    for found in candidates:
        if found.evidence is Evidence.STATED:
            stated.add(_with_first_lines(found, lines))
    for found in candidates:
        if found.evidence is Evidence.CARRIED:
            again = stated.original(
                _with_first_lines(found, lines), share=0.6 if found.kind == BLOCKING else 0.25
            )
            if again and (found.kind != BLOCKING or again.kind == BLOCKING):
                continue
        kept.append(found)
    return kept


def _with_first_lines(found: Candidate, lines: list[Line]) -> Candidate:
    return replace(found, opening=" ".join(line.text for line in lines[found.start : found.end][:4]))


def _without_remedies(candidates: list[Candidate], lines: list[Line]) -> list[Candidate]:
    """Drops the items under "Required changes" that only reword a finding above them."""
    if not any(one.remedy for one in candidates):
        return candidates
    above = _Kept()
    owners: dict[Candidate, Candidate] = {}
    kept: list[Candidate] = []
    for remedy, run in groupby(candidates, key=lambda found: found.remedy):
        told = {found: replace(_with_first_lines(found, lines), key="") for found in run}
        if not remedy:
            kept += told
            for found, whole in told.items():
                owners[whole] = found
                above.add(whole)
            continue
        matches = {found: old for found in told if (old := above.original(told[found], share=0.3))}
        for found in told:
            if 2 * len(matches) >= len(told) and found in matches:
                original = owners[matches[found]]
                original.kind = original.kind or found.kind
                if found.kind != BLOCKING or original.kind == BLOCKING:
                    continue
            kept.append(found)
    return kept


def _is_terse(group: list[Candidate]) -> bool:
    return all(found.end == found.start + 1 for found in group)


def _not_repeated(group: list[Candidate], kept: _Kept) -> list[Candidate]:
    evidence = group[0].evidence
    first = kept.all[0] if kept.all else group[0]
    if evidence is Evidence.CARRIED:
        return group
    if evidence < Evidence.RECAPPED and evidence < first.evidence:
        return []
    if evidence <= Evidence.ADVISED or (evidence is Evidence.STATED and not _may_repeat(group, first)):
        return group
    pairs = [(found, kept.original(found)) for found in group]
    if evidence is Evidence.STATED:  # outside a recap, another severity makes another finding
        pairs = [
            (found, old if old and len({old.kind, found.kind} - {""}) < 2 else None) for found, old in pairs
        ]
    for found, original in pairs:
        if original and not original.kind:
            original.kind = found.kind
    fresh = [found for found, original in pairs if not original]
    by_id = sum(bool(original and found.key and _key(found) == _key(original)) for found, original in pairs)
    if group[0].cells and by_id and by_id == len(group) - len(fresh) and all(found.key for found in group):
        return fresh  # an index, of which only some rows were written out
    if evidence is Evidence.STATED:
        if 2 * len(fresh) > len(group):
            return fresh if group[0].cells else group
    elif first.evidence is evidence or (group[0].weakness and kept.kinds == {SUGGESTION} and fresh == group):
        return fresh  # suggestions are not what a list of weaknesses repeats
    elif group[0].cells and len(fresh) > max(2, 0.6 * len(group)):
        return [found for found in fresh if found.kind]  # a table that mostly says new things
    # A recap rewords freely, but it cannot repeat a severity that no finding has.
    # Findings of unknown severity may be what a list repeats; a table with ids is the review's register.
    # So is a list that grades each of its items.
    unknown = set() if (group[0].cells and group[0].key) or all(found.led for found in group) else {""}
    return [found for found in fresh if found.kind and not kept.kinds & {found.kind, *unknown}]


def _may_repeat(group: list[Candidate], first: Candidate) -> bool:
    return _is_terse(group) and (bool(group[0].cells) or first.end > first.start + 1)
