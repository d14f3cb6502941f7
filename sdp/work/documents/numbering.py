"""The numbers that Word puts before list items, clauses and headings. The file holds only their rules."""

import re
from collections.abc import Iterator
from typing import Any

from sdp.work.documents.word_xml import ON, W, value

_ROMAN = {1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl"}
_ROMAN |= {10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}
_CHINESE = "一二三四五六七八九"
_SERIES = {
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "chicago": "*†‡§",
}


def spelled(number: int, style: str) -> str:
    """A number in one of Word's formats. An unknown format gives digits."""
    style = style.replace("CircleChinese", "Circle")
    if not 0 < number < 4000:
        return str(number)
    if style.endswith(("Letter", "Roman")):
        text = _roman(number) if "Roman" in style else chr(97 + (number - 1) % 26) * ((number + 25) // 26)
        return text.upper() if style.startswith("upper") else text
    if number <= len(_SERIES.get(style, "")):
        return _SERIES[style][number - 1]
    if "Counting" in style and number < 100:
        tens, ones = divmod(number, 10)
        return _CHINESE[tens - 1] * (tens > 1) + "十" * bool(tens) + _CHINESE[ones - 1] * bool(ones)
    return f"{number:02}" if style == "decimalZero" else str(number)


def _roman(number: int) -> str:
    text = ""
    for worth, letters in _ROMAN.items():
        times, number = divmod(number, worth)
        text += letters * times
    return text


class Numbering:
    """Gives the paragraphs of a document their labels. Ask for them in the document's order."""

    def __init__(self, styles: Any, numbering: Any) -> None:
        self._styles = {style.get(W + "styleId"): style for style in styles.iter(W + "style")}
        self._lists = {one.get(W + "numId"): one for one in numbering.iter(W + "num")}
        self._rules = {one.get(W + "abstractNumId"): one for one in numbering.iter(W + "abstractNum")}
        self._counts: dict[str | None, dict[int, int]] = {}  # lists with the same rules count on together
        self._started: set[tuple[str, int]] = set()

    def label(self, paragraph: Any) -> str:
        """What stands before a paragraph's own words: `## 2.1 `, `  (a) `, `- ` or nothing."""
        chain = list(self._with_styles(paragraph))
        names = (value(style, "name") or "" for style in chain[1:2])
        named = re.fullmatch(r"(?i)heading ([1-9])|title", next(names, ""))
        outline = _first(chain, "pPr/outlineLvl") or "9"
        rank = int(named[1] or 1) if named else int(outline) + 1
        indent, number = self._number(chain)
        return ("#" * min(rank, 6) + " " if rank < 10 else "  " * indent) + (number and f"{number} ")

    def _with_styles(self, paragraph: Any) -> Iterator[Any]:
        yield paragraph
        id, seen = value(paragraph, "pPr/pStyle"), set()
        while id in self._styles and id not in seen:
            seen.add(id)
            yield self._styles[id]
            id = value(self._styles[id], "basedOn")

    def _number(self, chain: list[Any]) -> tuple[int, str]:
        id = _first(chain, "pPr/numPr/numId") or ""
        if id not in self._lists:
            return 0, ""
        rules, levels, restarts = self._levels(id)
        styles = [style.get(W + "styleId") for style in chain[1:]]
        by_style = (at for style in styles for at, one in levels.items() if value(one, "pStyle") == style)
        given = _first(chain, "pPr/numPr/ilvl")
        depth = int(given) if given else next(by_style, 0)
        if depth not in levels:
            return 0, ""
        counts = self._counts.setdefault(rules, {})
        starts = {at: int(value(level, "start") or 0) for at, level in levels.items()} | restarts
        for at in range(depth + 1):
            if at in restarts and (id, at) not in self._started:
                counts.pop(at, None)
            self._started.add((id, at))
            counts[at] = counts[at] + (at == depth) if at in counts else starts.get(at, 1)
        for at in [at for at in counts if at > depth]:
            if depth < int(value(levels.get(at), "lvlRestart") or at):
                del counts[at]
        return depth, _written(levels, depth, starts | counts)

    def _levels(self, id: str) -> tuple[str | None, dict[int, Any], dict[int, int]]:
        """A list's rules: their id, each level, and the levels that this list starts anew."""
        rules = value(self._lists[id], "abstractNumId")
        if style := value(self._rules.get(rules), "numStyleLink"):
            shared = self._lists.get(value(self._styles.get(style), "pPr/numPr/numId"))
            rules = value(shared, "abstractNumId")
        holders = [one for one in (self._rules.get(rules), self._lists[id]) if one is not None]
        levels = {int(one.get(W + "ilvl", 0)): one for holder in holders for one in holder.iter(W + "lvl")}
        restarts = {
            int(one.get(W + "ilvl", 0)): int(start)
            for one in self._lists[id].iter(W + "lvlOverride")
            if (start := value(one, "startOverride"))
        }
        return rules, {at: level for at, level in levels.items() if 0 <= at < 9}, restarts


def _first(chain: list[Any], path: str) -> str | None:
    return next((found for one in chain if (found := value(one, path)) is not None), None)


def _written(levels: dict[int, Any], depth: int, counts: dict[int, int]) -> str:
    if value(levels[depth], "numFmt") == "bullet":
        return "-"
    legal = value(levels[depth], "isLgl") in ON

    def number(found: re.Match[str]) -> str:
        at = int(found[1]) - 1
        style = value(levels.get(at), "numFmt") or ""
        return "" if style == "none" else spelled(counts.get(at, 1), "" if legal else style)

    return re.sub(r"%([1-9])", number, value(levels[depth], "lvlText") or "").strip()
