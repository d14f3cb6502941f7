"""A candidate's lines as a finding: title, text, quote and labelled parts."""

import re
from textwrap import dedent

from sdp.importer.findings.candidate import Candidate
from sdp.importer.text.labels import label, labelled
from sdp.importer.text.lines import Form, Line
from sdp.model.kinds import FIX, WHY
from sdp.model.reply import Raised

_SENTENCE_END = re.compile(r"`[^`]{0,200}`|((?<!e\.g)(?<!i\.e)(?<!vs)[.!?](?=\s)|[。！？])")
_QUOTED = re.compile(r"[\"“「『](.*)[\"”」』][.。]?", re.S)
_CITES = re.compile(
    r"(?:\b(?:says|states|reads|claims|you wr[io]te)|写道|写着|文中称"
    r"|原文)[:：,]?\s?[\"“「]([^\"“”「」]{8,500})[\"”」]"
)
_ID = re.compile(r"[A-Za-z-]{0,8}\d[\w-]{0,8}", re.A)
_LONGEST_TITLE = 200
_PARTS = {"WHY": WHY.name, "FIX": FIX.name}


def build_finding(found: Candidate, lines: list[Line]) -> Raised:
    first, body = lines[found.start], found.cells or lines[found.start + 1 : found.end]
    opening = found.opening
    while body and not found.titled and _wraps(opening, body[0]):
        opening, body = f"{opening} {body[0].text}".strip(), body[1:]
    title, after = (opening, "") if found.titled else _split(opening, first.bold)
    text = "\n".join([after, dedent("\n".join(line.raw for line in body))]).strip()
    parts = _parts([Line(0, after, Form.TEXT, after), *body])
    if (
        not title
        or label(opening)[0] not in ("", "PROBLEM")
        or (parts.get("PROBLEM") and _ID.fullmatch(title))
    ):
        text = f"{opening}{text.removeprefix(after) if after else chr(10) + text}".strip()
        title = _split(parts.get("PROBLEM") or title or text, "")[0]
    return Raised(
        id="",
        kind=found.kind,
        title=(label(title)[0] == "PROBLEM" and label(title)[1]) or title or first.text,
        text=text,
        parts={name: parts[ours] for ours, name in _PARTS.items() if parts.get(ours)},
        quote=_quote(parts.get("QUOTE", ""), f"{title} {text}"),
        reply_line=first.number,
    )


def _wraps(opening: str, line: Line) -> bool:
    """Whether `line` goes on with a first sentence that a terminal broke."""
    unfinished = len(opening) < _LONGEST_TITLE and not opening.endswith((".", ":", "?", "!"))
    return line.form is Form.TEXT and line.text[:1].islower() and unfinished and not label(line.text)[0]


def _split(opening: str, bold: str) -> tuple[str, str]:
    """Splits an opening into title and text. The title is the bold lead-in, else the first sentence."""
    opening = opening.partition("\n")[0]
    end = _bold_end(opening, bold)
    if not end:
        stops = (found.end() for found in _SENTENCE_END.finditer(opening[: _LONGEST_TITLE + 1]) if found[1])
        end = next(stops, len(opening))
    if end > _LONGEST_TITLE:
        return opening[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…", opening
    after = opening[end:].lstrip(":：。—– ").removeprefix("- ").removeprefix(". ")
    return opening[:end].rstrip(".。:： "), after


def _bold_end(opening: str, bold: str) -> int:
    """Finds where the bold words end in `opening`, which has lost their number and tag."""
    tail = bold[-12:]
    at = opening.find(tail, 0, len(bold) + 2) if tail else -1
    end = at + len(tail)
    if at < 0 or label(bold)[0]:
        return 0
    apart = bold.endswith((".", ":", "：", "。", "?")) or opening[end : end + 2].strip()[:1] in ":：。.—–-("
    return end if apart else 0


def _parts(body: list[Line]) -> dict[str, str]:
    parts: dict[str, list[str]] = {}
    current = ""
    for line in body:
        if line.form in (Form.TEXT, Form.ITEM, Form.HEADING):
            for at, (name, value) in enumerate(labelled(line.text)):
                current = name or current
                marked = not name and not at and line.form is Form.ITEM and value == line.text
                parts.setdefault(current, []).append(line.raw.strip() if marked else value)
        else:
            parts.setdefault(current, []).append(line.text if line.form is Form.QUOTE else line.raw)
    return {name: "\n".join(values).strip() for name, values in parts.items()}


def _quote(given: str, text: str) -> str:
    """Finds the words that are said to be the work's. Quote marks and `>` alone do not say so."""
    if given := given.partition("\n\n")[0]:
        first = given.partition("\n")[0]
        marked = _QUOTED.fullmatch(first) or _QUOTED.fullmatch(given)
        return marked[1] if marked else "\n".join(row for row in given.split("\n") if "```" not in row)
    cited = _CITES.search(text)
    return cited[1] if cited else ""
