"""A saved file as prose, for a reader that expects no layout."""

from sdp.reply.clean.scan import Line, Scanner


def reply_text(lines: list[str]) -> str:
    """Gives the text without reasoning and wrappers. Each line is cleaned, and keeps its number."""
    kept = [""] * len(lines)
    for copy in Scanner(lines).copies:
        for item in (*copy.before, *copy.items):
            if isinstance(item, Line):
                kept[item.number - 1] = item.text
    margin = min((len(line) - len(line.lstrip(" ")) for line in kept if line), default=0)
    return "\n".join(line[margin:] for line in kept)
