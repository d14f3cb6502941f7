"""A saved file as prose, for a reader that expects no layout."""

from sdp.reply.clean.prose import clean_line
from sdp.reply.clean.saved import saved_lines
from sdp.reply.clean.scan import Line, Scanner

__all__ = ["clean_line", "reply_text"]


def reply_text(data: bytes) -> str:
    """Without reasoning and wrappers, each line cleaned and in its place. Raises `saved.Unreadable`."""
    lines = saved_lines(data)
    kept = [""] * len(lines)
    for copy in Scanner(lines).copies:
        for item in (*copy.before, *copy.items):
            if isinstance(item, Line):
                kept[item.number - 1] = item.text
    margin = min((len(line) - len(line.lstrip(" ")) for line in kept if line), default=0)
    return "\n".join(line[margin:] for line in kept)
