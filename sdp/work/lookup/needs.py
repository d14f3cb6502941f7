"""Reads what one `NEED:` line asks for."""

import re
from typing import Literal, NamedTuple

_COMMENT = re.compile(r"\s+(?:[-–—]{1,2}\s|#\s|//\s|\((?!lines?\b))|\s*[（，。]")
_NAMES = re.compile(r"(?i)(def(?:inition)?|uses?|usages?|callers?)(?: of)?:? +(.+?)(?: +(?:in|from) +(\S+))?")
_NAME = re.compile(r"[\w$-]+")
_RANGE = re.compile(
    r"(?i)(.+?)(?:[:：#] ?|,? \(?lines? | )L?(\d{1,9})(?: ?(-|–|—|~|\.\.|to) ?L?(\d{1,9})?)?\)?"
)
_AROUND = 20  # lines on each side of a single line


class Need(NamedTuple):
    kind: Literal["file", "def", "uses"]
    text: str  # as the model wrote it
    path: str = ""  # for a name, the file or folder to look in
    name: str = ""
    owner: str = ""  # `Cache` in `Cache.get`
    first: int = 1
    last: int | None = None


def read_needs(text: str) -> list[Need]:
    """Reads the part after `NEED:`. One line may list several names."""
    text = _COMMENT.split(text.replace("`", "").strip(), maxsplit=1)[0].strip("*\"'“” ;,").removesuffix(".")
    if names := _NAMES.fullmatch(text):
        kind: Literal["def", "uses"] = "def" if names[1].lower().startswith("def") else "uses"
        where = f" in {names[3]}" if names[3] else ""
        listed = [name.strip() for name in names[2].split(",")]
        return [need_of_name(kind, f"{kind} {name}{where}", name, names[3] or "") for name in listed if name]
    if lines := _RANGE.fullmatch(text):
        first, last = int(lines[2]), int(lines[4]) if lines[4] else None
        if not lines[3]:
            first, last = first - _AROUND, first + _AROUND
        if last is not None and last < first:
            first, last = last, first
        return [Need("file", text, lines[1], first=max(1, first), last=last)]
    return [Need("file", text, text)]


def need_of_name(kind: Literal["def", "uses"], text: str, name: str, path: str = "") -> Need:
    """A need for a name, which may be qualified: `Cache.get`, `Cache::get()`, `struct cache`."""
    *owners, own = _NAME.findall(name.replace("->", ".").removesuffix("()")) or [""]
    return Need(kind, text, path, own, owners[-1] if owners else "")
