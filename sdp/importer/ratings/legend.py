"""Reads a legend, which defines a review's own severity words and is no list of findings."""

import re

from sdp.importer.ratings.severity import OUTRIGHT, Scale, lower_phrase
from sdp.importer.text.lines import Form, Line

_CUE = re.compile(
    r"\blegend\b|^\W{0,4}(?:key|severities|priorities)\s?:"
    r"|\b(?:severity|priority|rating) (?:scale|key|levels|definitions?|guide|labels|rubric|scheme)"
    r"|图例|标记含义|分级(?:标准|说明|定义)|(?:审查|评审|评级)标准|^严重级别$"
    r"|(?:严重(?:程度|度|性)|优先级|级别|等级)(?:定义|说明|标准|约定|划分)",
    re.I,
)
_BETWEEN = re.compile(r"[|｜;；、。·]|[,，.] ?(?=[^=,，.]{1,16}=)|, (?=[A-Z]\d|[^\w\s])")
_ENTRY = re.compile(
    r"[\s|`\[【]{0,4}([^\w\s]\ufe0f?)?\s?([A-Za-z][A-Za-z0-9-]{0,14}|\w{1,4}(?=\W))?(.{2,200})"
)
_EQUALS = re.compile(r"[^=]{1,20}=[^=]{3,120}[,;，；.|·][^=]{1,20}=")
_MOST = 8  # entries; a longer list is something else


def read_legends(lines: list[Line], scale: Scale) -> None:
    """Teach `scale` the legend's words, and hide the legend's lines from the reader."""
    for index, line in enumerate(lines):
        if line.form not in (Form.TEXT, Form.HEADING, Form.QUOTE, Form.ITEM):
            continue
        cue = _CUE.search(line.text[:60])
        if cue and len(line.text) - cue.end() < 12 and cue.start() < 16 and line.form is not Form.ITEM:
            entries = _listed(lines[index + 1 : index + 2 * _MOST + 4])
            if sum(_learn(entry.text, scale) for entry in entries):
                _hide(entries)
        elif cue or _EQUALS.match(line.text):
            parts = _BETWEEN.split(line.text[cue.end() if cue else 0 :][:600].lstrip(" :："))
            if sum(bool(scale.mention(part)) for part in parts) > 1:
                for part in parts:
                    _learn(part, scale)
                _hide([line])


def _hide(lines: list[Line]) -> None:
    for line in lines:
        line.form = Form.OPAQUE


def _listed(following: list[Line]) -> list[Line]:
    entries: list[Line] = []
    for line in following:
        if line.form is Form.BLANK and entries:
            break
        if line.form in (Form.ITEM, Form.ROW, Form.TEXT):
            entries.append(line)
        elif line.form is not Form.BLANK:
            break
    return entries if len(entries) <= _MOST else []


def _learn(entry: str, scale: Scale) -> bool:
    found = _ENTRY.match(entry.strip())
    if not found:
        return False
    emoji, word, gloss = found.groups("")
    usual, meant = scale.tag(word), scale.mention(gloss)
    # A usual word changes sides only when the legend says outright whether it blocks.
    rating = meant if meant and (meant.force == OUTRIGHT or not usual) else usual
    if not rating or not rating.kind:
        return False
    for name in (emoji, word if rating != usual else ""):
        if name:
            scale.own[lower_phrase(name)] = rating.kind
    return True
