"""Cutting a long handoff into numbered parts that join up exactly."""

import re
from collections.abc import Iterator
from itertools import accumulate

from sdp.handoff import templates
from sdp.text.safe import one_line

_BEGIN = re.compile(r"^<<<<< BEGIN (\w+) (.+)\n", re.MULTILINE)
_NAME_CHARS = 120


def split(text: str, max_chars: int, handoff: str, lang: str, task: str) -> list[str]:
    """Cuts a longer handoff into parts: a heading, a line of steps, a slice of `text` and a closing line.

    The steps name the file that the slice continues. The last closing line repeats the task.
    """
    files, words = list(_enclosed(text)), templates.words(lang, "")
    task = one_line(task)
    task = task if len(task) <= max_chars // 3 else f"{task[: max_chars // 4]} {words['parts']['see_first']}"

    def frame(piece: str, number: int, count: int, name: str) -> str:
        facts = {"n": number, "count": count, "id": handoff, "file": name, "task": task}
        say = {key: line.format(**facts) for key, line in words["parts"].items()}
        steps = f"{say['steps']} {say['continues']}" if name else say["steps"]
        closing = say["last" if number == count else "more"]
        return f"# SDP Handoff: {say['title']}\n{steps}\n\n{piece}\n{closing}\n"

    most = len(text)  # no count of parts has more digits
    longest = max((name for _, name in files), key=len, default="")
    room, last_room = (max_chars - len(frame("", number, most, longest)) for number in (most - 1, most))
    slices = _slices(text, room, last_room)
    starts = accumulate(map(len, slices), initial=0)
    names = (next((name for inside, name in files if start in inside), "") for start in starts)
    return [
        frame(piece, n, len(slices), name)
        for n, (piece, name) in enumerate(zip(slices, names, strict=False), 1)
    ]


def _enclosed(text: str) -> Iterator[tuple[range, str]]:
    """Where each enclosed file stands, up to the end of its closing line's mark, and its name."""
    at = 0
    while begin := _BEGIN.search(text, at):
        at = max(begin.end(), text.find(f"\n>>>>> END {begin[1]}", begin.end() - 1) + 2)
        yield range(begin.end(), at), begin[2][-_NAME_CHARS:]


def _slices(text: str, room: int, last_room: int) -> list[str]:
    """Cuts at line ends. The last section, with the skeleton, is cut only if no part can hold it."""
    slices, start, last = [], 0, text.rfind("\n#") + 1
    while len(text) - start > last_room:
        stop = min(start + room, len(text) - 1)
        end = text.rfind("\n", (start + stop) // 2, stop) + 1 or stop
        if start < last < end and len(text) - last <= last_room:
            end = last
        slices.append(text[start:end])
        start = end
    return [*slices, text[start:]]
