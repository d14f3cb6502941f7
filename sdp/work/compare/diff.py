"""Differences between versions of the work, as people and models read them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.work import LineChange, Work
from sdp.work.compare.align import line_changes, split_lines
from sdp.work.lookup.outline import enclosing

REVIEW_CONTEXT, _GIT_CONTEXT = 4, 3  # lines around a change


def patch(work: Work) -> str:
    """The patch from the work's `base` to its files, as `git apply` takes it."""
    return "".join(_patch(work, name, changes, _GIT_CONTEXT) for name, changes in file_changes(work).items())


def line_counts(work: Work) -> dict[str, tuple[int, int]]:
    """Lines added and removed in each file that differs from `base`."""
    return {
        name: (sum(len(change.new) for change in changes), sum(len(change.old) for change in changes))
        for name, changes in file_changes(work).items()
    }


def shown(work: Work) -> list[tuple[str, str]]:
    """Each file as a handoff shows it: hunks where it differs from the base commit, otherwise whole."""
    if not work.base:
        return list(work.files.items())
    found, changes = [], file_changes(work)
    for name in sorted({*work.files, *work.base}):
        if name in work.base and name in changes:
            found.append((name, _patch(work, name, changes[name], REVIEW_CONTEXT)))
        elif name not in work.base or not work.git or name in work.git.whole:
            found.append((name, work.files[name]))
    return found


def removed_lines(work: Work, files: Sequence[tuple[str, str]]) -> dict[str, str]:
    """What the hunks among these files of `shown` hold that the work itself no longer does."""
    hunks = ((Message("place.removed_lines", name=name), text) for name, text in files if name in work.base)
    return {name: "\n".join(line for line in text.splitlines() if line[:1] == "-") for name, text in hunks}


def sent_texts(work: Work) -> dict[str, str]:
    """All of the work that can reach a handoff."""
    return work.files | removed_lines(work, shown(work))


def file_changes(work: Work) -> dict[str, list[LineChange]]:
    """The changed lines of each file that is new, edited, renamed or deleted since `base`."""
    old, new = work.base, work.files
    names = [n for n in sorted({*old, *new}) if old.get(n) != new.get(n) or work.origin(n) != n]
    edited = {name: (old[name], new[name]) for name in names if name in old and name in new}
    by_git = {}
    if work.git and edited:
        from sdp.work.git.lines import changed_lines  # only a diff needs git

        with suppress(InputError):  # a project opens on a machine without git too
            by_git = dict(zip(edited, changed_lines(tuple(edited.values())), strict=True))
    return {
        name: by_git[name]
        if name in by_git
        else line_changes(split_lines(old.get(name, "")), split_lines(new.get(name, "")))
        for name in names
    }


def _patch(work: Work, name: str, changes: Sequence[LineChange], context: int) -> str:
    before, after, origin = work.base.get(name), work.files.get(name), work.origin(name)
    old, new = split_lines(before or ""), split_lines(after or "")
    lines = []
    if origin != name and after is not None:
        lines += [f"diff --git a/{origin} b/{name}\n", f"rename from {origin}\n", f"rename to {name}\n"]
    if changes or not lines:
        lines += [
            "--- /dev/null\n" if before is None else f"--- a/{origin}\n",
            "+++ /dev/null\n" if after is None else f"+++ b/{name}\n",
        ]
    for hunk in _hunks(changes, context):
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


def _hunks(changes: Sequence[LineChange], context: int) -> Iterator[list[LineChange]]:
    hunk: list[LineChange] = []
    for change in changes:
        if hunk and change.old.start - hunk[-1].old.stop > 2 * context:
            yield hunk
            hunk = []
        hunk.append(change)
    if hunk:
        yield hunk


def _span(start: int, stop: int) -> str:
    return str(stop) if stop - start == 1 else f"{start + (stop > start)},{stop - start}"
