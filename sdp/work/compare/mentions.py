"""The files and lines that a finding names in its own words."""

import re
from collections.abc import Collection

_SPAN = r"(\d{1,7})(?: ?[-–~] ?L?(\d{1,7}))?"
_PATH = re.compile(rf"([\w.@+/-]{{1,300}})(?:`?(?:[:(]|#L){_SPAN})?", re.ASCII)
_LINE = re.compile(rf"(?:(?i:\blines?:? )|\bL|第 ?(?=[\d ~–-]{{1,20}}行)){_SPAN}", re.ASCII)
_LABEL = re.compile(rf"`?[\w.@+/-]{{1,300}}\.\w{{1,10}}:{_SPAN}`?:? +(?=\S)(?![\w./-]{{1,300}}:\d)", re.ASCII)
_MOST_CHARS = 5000


def named_places(finding: str, files: Collection[str]) -> dict[str, list[range]]:
    """Those of the files that the finding names, each with its lines. Lines alone count for every file.

    Of several files, the first that is named with a line counts, or else the first that is named.
    """
    named = every_mention(finding, files)
    loose = [span for found in _LINE.finditer(finding[:_MOST_CHARS]) for span in _span(found[1], found[2])]
    if named:
        return dict.fromkeys(named[0][0], named[0][1] or loose)
    return dict.fromkeys(files, loose) if loose else {}


def every_mention(finding: str, files: Collection[str]) -> list[tuple[list[str], list[range]]]:
    """For each path in the finding, the files that it can mean and its lines. Those with lines come first."""
    text = finding[:_MOST_CHARS].replace("\\_", "_").replace("\\", "/")
    mentions = [(at.start(), _meant(at[1], files), _span(at[2], at[3])) for at in _PATH.finditer(text)]
    odd = (name for name in files if not _PATH.fullmatch(name) and name in text)  # with spaces, or not ASCII
    for name in odd:
        after = re.search(rf"{re.escape(name)}(?:`?:{_SPAN})?", text)
        mentions += [(after.start(), [name], _span(after[1], after[2]))] if after else []
    named = sorted((one for one in mentions if one[1]), key=lambda one: (not one[2], one[0]))
    return [(names, spans) for _, names, spans in named]


def leading_place(quote: str) -> str:
    """The `a.py:6: ` with which a quote begins, or ""."""
    return found[0] if (found := _LABEL.match(quote)) else ""


def _meant(word: str, files: Collection[str]) -> list[str]:
    word = word.rstrip(".").removeprefix("./")
    if word in files:
        return [word]
    if "." not in word and "/" not in word and word.islower():
        return []
    return [name for name in files if name.endswith(f"/{word}") or word.endswith(f"/{name}")]


def _span(first: str | None, last: str | None) -> list[range]:
    return [range(int(first), max(int(first), int(last or 0)) + 1)] if first else []
