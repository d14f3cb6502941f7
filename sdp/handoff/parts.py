"""Cutting a long handoff into numbered parts that join up exactly."""

from sdp.handoff.templates import Words


def split(text: str, max_chars: int, handoff: str, words: Words) -> list[str]:
    """Cuts a handoff into parts: a heading, a line of steps, a slice of `text` and a closing line."""
    if len(text) <= max_chars:
        return [text]
    most = len(text)  # no count of parts has more digits
    frame = max(len(_frame("", number, most, handoff, words)) for number in (most - 1, most))
    slices = _slices(text, max_chars - frame)
    return [_frame(piece, n, len(slices), handoff, words) for n, piece in enumerate(slices, 1)]


def _slices(text: str, room: int) -> list[str]:
    """Cuts at line ends. The last section, with the skeleton, is cut only if no part can hold it."""
    slices, start, last = [], 0, text.rfind("\n#") + 1
    while len(text) - start > room:
        end = text.rfind("\n", start + room // 2, start + room) + 1 or start + room
        if start < last < end and len(text) - last <= room:
            end = last
        slices.append(text[start:end])
        start = end
    return [*slices, text[start:]]


def _frame(piece: str, number: int, count: int, handoff: str, words: Words) -> str:
    say = {key: line.format(n=number, count=count, id=handoff) for key, line in words["parts"].items()}
    closing = say["last" if number == count else "more"]
    return f"# SDP Handoff: {say['title']}\n{say['steps']}\n\n{piece}\n{closing}\n"
