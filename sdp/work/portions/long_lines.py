"""Narrowing a change to where it is, in lines that hold a whole chapter or a minified file."""

from sdp.work.compare.align import same_ends

LONG_LINE = 4000
_KEPT = 400  # characters on each side


def shortened(patch: str) -> str:
    """The patch, with `[…]` for the far parts of long lines that it leaves as they are."""
    lines = patch.split("\n")
    rows = [at for at, line in enumerate(lines) if not line.startswith("\\")]
    for at, below in zip(rows, [*rows[1:], None], strict=True):
        line = lines[at]
        if len(line) > LONG_LINE and line[0] == " ":
            lines[at] = f"{line[:_KEPT]} […] {line[-_KEPT:]}"
        elif len(line) > LONG_LINE and line[0] == "-" and below and lines[below].startswith("+"):
            start, end = (max(0, same - _KEPT) for same in same_ends(line[1:], lines[below][1:]))
            for row in (at, below):
                sign, text = lines[row][0], lines[row][1:]
                lines[row] = (
                    f"{sign}{'[…] ' * bool(start)}{text[start : len(text) - end]}{' […]' * bool(end)}"
                )
    return "\n".join(lines)
