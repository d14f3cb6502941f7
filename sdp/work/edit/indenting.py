"""The indentation that was meant for an edit's new lines, where its passage was copied without the file's."""

import re

from sdp.work.compare.align import shared_lines

_OPENS = re.compile(r"(?:[:{(\[]|\b(?:do|then)|<\w[^<>/]*>)\s*$")


def indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def reindented(old: str, new: str, real: str, following: str) -> list[str]:
    """Gives `new` with the file's indentation: one text, two if both may be meant, or none.

    `real` is the passage as the file has it, from the start of its line. `following` is the next line.
    """
    written = [line for line in old.split("\n") if line.strip()]
    actual = [line for line in real.split("\n") if line.strip()]
    lines = new.split("\n")
    first = next((at for at, line in enumerate(lines) if line.strip()), None)
    given, own = indent(written[0]), indent(actual[0])
    if len(written) != len(actual):  # wrapped anew, so only the first lines can be compared
        return [_by_levels(lines, {given: own})]
    pairs = [(indent(one), indent(other)) for one, other in zip(written, actual, strict=True)]
    if first is None or all(one == other for one, other in pairs):
        return [new]
    if indent(lines[first]) == own != given:  # the new half has the file's indentation already
        return [new]
    as_written = "\n".join([*lines[:first], _moved(lines[first], {given: own}), *lines[first + 1 :]])
    if len(pairs) == 1 and own.endswith(given):
        shifted = _by_levels(lines, {given: own})
        relative = _is_relative(lines[first:], written[0], own, following)
        return [shifted, as_written] if relative is None else [shifted if relative else as_written]
    if len(pairs) > 1 and all(one == other for one, other in pairs[1:]):  # the first line alone lost it
        return [as_written]
    levels = dict(pairs)
    if len(levels) == len(set(pairs)):
        return [_by_levels(lines, levels)]
    # The passage lost its shape, so new lines can only take that of the lines which they replace.
    filled = [line for line in lines if line.strip()]
    if [indent(line) for line in filled] != [one for one, _ in pairs]:
        return []
    indents = (other for _, other in pairs)
    return ["\n".join(next(indents) + line.lstrip() if line.strip() else "" for line in lines)]


def with_own_lines(old: str, new: str, real: str) -> str:
    """Gives the lines that an edit only repeats the white space that they have in the file."""
    written, lines, actual = old.strip("\n").split("\n"), new.split("\n"), real.split("\n")
    if len(written) == len(actual):
        for i, j in shared_lines([line.lstrip() for line in written], [line.lstrip() for line in lines]):
            if written[i].split() == actual[i].split():
                lines[j] = indent(lines[j]) + actual[i].lstrip() if actual[i].strip() else actual[i]
    return "\n".join(lines)


def _is_relative(lines: list[str], old: str, own: str, following: str) -> bool | None:
    """Whether the later lines are indented from the first, and not from the file's edge. None if unclear."""
    later = [line for line in lines[1:] if line.strip()]
    if not later:
        return False
    start, depth = len(indent(lines[0])), len(indent(later[0]))
    for line in later:
        if line.strip() == old.strip() and indent(line) == indent(old):  # repeated as it was copied
            return True
    if _OPENS.search(lines[0][-200:]) and depth > start:
        paragraph = "\n".join(lines).split("\n\n")[0].split("\n")[1:]
        return depth <= len(own) or any(len(indent(line)) == start for line in paragraph if line.strip())
    if depth == start + 2 and re.match(r" *- \S+: ", lines[0]) and not later[0].lstrip().startswith("- "):
        return True  # a further key of the same item
    if depth != start or later[0].lstrip()[0] in ")]}":
        return False
    return True if len(indent(following)) >= len(own) and lines[1].strip() else None


def _by_levels(lines: list[str], levels: dict[str, str]) -> str:
    if all(written == own for written, own in levels.items()):
        return "\n".join(lines)
    return "\n".join(_moved(line, levels) if line.strip() else "" for line in lines)


def _moved(line: str, levels: dict[str, str]) -> str:
    depth = indent(line)
    near = max((level for level in levels if depth.startswith(level)), key=len, default=None)
    if near is None:  # further out than any line of the passage
        near = min(levels, key=len)
        if "\t" in levels[near] and "\t" not in near:
            return "\t" * (len(depth) * len(levels[near]) // len(near)) + line.lstrip()
        return levels[near][: max(0, len(levels[near]) - len(near) + len(depth))] + line.lstrip()
    deeper = depth[len(near) :]
    if any("\t" in level for level in levels.values()):
        deeper = deeper.replace(" " * _tab_width(levels), "\t")
    return levels[near] + deeper + line.lstrip()


def _tab_width(levels: dict[str, str]) -> int:
    """How many spaces the model wrote for each of the file's tabs."""
    first, last = min(levels, key=len), max(levels, key=len)
    spaces, tabs = len(last) - len(first), len(levels[last]) - len(levels[first])
    if first == last:
        spaces, tabs = len(last), len(levels[last])
    return spaces // tabs if spaces > tabs > 0 else 4
