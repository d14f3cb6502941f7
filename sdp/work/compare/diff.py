"""Differences between versions of the work, as people and models read them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sdp.model.work import Work
from sdp.work.compare.align import shared_lines, split_lines
from sdp.work.lookup.outline import enclosing

REVIEW_CONTEXT = 4


class _Change(NamedTuple):
    old: range
    new: range


def unified(old: Mapping[str, str], new: Mapping[str, str], *, context: int = 3) -> str:
    """A patch, as `git apply` takes it."""
    return "".join(_patch(name, old.get(name), new.get(name), context) for name in _differing(old, new))


def line_counts(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, tuple[int, int]]:
    """Lines added and removed in each file that differs."""
    counts = {}
    for name in _differing(old, new):
        before, after = split_lines(old.get(name, "")), split_lines(new.get(name, ""))
        kept = len(shared_lines(before, after))
        counts[name] = (len(after) - kept, len(before) - kept)
    return counts


def shown(work: Work) -> list[tuple[str, str]]:
    """Each file as a handoff shows it: hunks where it differs from the base commit, otherwise whole."""
    found = []
    for name in sorted({*work.files, *work.base}) if work.base else work.files:
        before, after = work.base.get(name), work.files.get(name)
        whole = before is None or before == after
        found.append((name, work.files[name] if whole else _patch(name, before, after, REVIEW_CONTEXT)))
    return found


def _differing(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [name for name in sorted({*old, *new}) if old.get(name) != new.get(name)]


def _patch(name: str, before: str | None, after: str | None, context: int) -> str:
    old, new = split_lines(before or ""), split_lines(after or "")
    lines = [
        "--- /dev/null\n" if before is None else f"--- a/{name}\n",
        "+++ /dev/null\n" if after is None else f"+++ b/{name}\n",
    ]
    for hunk in _hunks(old, new, context):
        lead, trail = min(context, hunk[0].old.start), min(context, len(old) - hunk[-1].old.stop)
        at, end = hunk[0].old.start - lead, hunk[-1].old.stop + trail
        spans = f"-{_span(at, end)} +{_span(hunk[0].new.start - lead, hunk[-1].new.stop + trail)}"
        opening = enclosing(name, old, hunk[0].old.start)
        inside = "" if opening is None or opening >= at else f" {old[opening].strip()[:80]}"
        lines.append(f"@@ {spans} @@{inside}\n")
        for change in hunk:
            lines += [" " + line for line in old[at : change.old.start]]
            lines += ["-" + old[i] for i in change.old] + ["+" + new[j] for j in change.new]
            at = change.old.stop
        lines += [" " + line for line in old[at:end]]
    return "".join(
        line if line.endswith("\n") else line + "\n\\ No newline at end of file\n" for line in lines
    )


def _hunks(old: Sequence[str], new: Sequence[str], context: int) -> Iterator[list[_Change]]:
    hunk: list[_Change] = []
    i = j = 0
    for next_i, next_j in [*shared_lines(old, new), (len(old), len(new))]:
        if (i, j) != (next_i, next_j):
            if hunk and i - hunk[-1].old.stop > 2 * context:
                yield hunk
                hunk = []
            hunk.append(_Change(range(i, next_i), range(j, next_j)))
        i, j = next_i + 1, next_j + 1
    if hunk:
        yield hunk


def _span(start: int, stop: int) -> str:
    return str(stop) if stop - start == 1 else f"{start + (stop > start)},{stop - start}"
