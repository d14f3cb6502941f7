"""A saved file as prose, for a reader that expects no layout."""

from itertools import groupby

from sdp.reply.clean.scan import Line, Scanner, opens_reasoning
from sdp.text.prose import visible


def reply_text(lines: list[str]) -> str:
    """Gives the text without reasoning and wrappers. Each line is cleaned, and keeps its number."""
    kept = [""] * len(lines)
    for copy in Scanner(lines).copies:
        for item in (*copy.before, *copy.items):
            if isinstance(item, Line):
                kept[item.number - 1] = item.text
    margin = min((len(line) - len(line.lstrip(" ")) for line in kept if line), default=0)
    return "\n".join(line[margin:] for line in kept)


def set_aside(lines: list[str], kept: str) -> list[tuple[int, str]]:
    """Lists, by line number, the stretches that `reply_text` left out as reasoning or as a block.

    Reasoning that opens the file with its tag cannot be a mistake, and is not among them.
    """
    stays = [bool(line.strip()) for line in kept.split("\n")]
    filled = (at for at, line in enumerate(lines) if line.strip())
    found = []
    for place, (kept_too, run) in enumerate(groupby(filled, key=stays.__getitem__)):
        first, *more = run
        stretch = [visible(line) for line in lines[first : (more or [first])[-1] + 1]]
        if kept_too or (place == 0 and any(map(opens_reasoning, stretch[:3]))):
            continue
        # A page's buttons, fences and markers go even where they stand alone.
        if any(" " in line.strip() or not line.isascii() for line in stretch if reply_text([line]).strip()):
            found.append((first + 1, "\n".join(stretch)))
    return found
