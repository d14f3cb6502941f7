"""The risks, questions and focus points that a document raises about itself."""

import re
from pathlib import PurePosixPath

from sdp.model.work import Work
from sdp.text.endings import LIGHT_MARKUP, PROSE_DOCUMENTS
from sdp.work.read.paragraphs import Paragraph, paragraphs

_KINDS = {"🔴": "risk", "❓": "question", "🔍": "focus", "🔎": "focus"}
_MARK = re.compile(r"[*_]{0,3}(?:\d[\d.]{0,8} )?([🔴❓🔍🔎])\ufe0f?\s*")
_TOPIC = (
    r"(?:risk|question|focus(?: area| point)?|uncertaint(?:y|ie)|concern|风险点?|问题|疑问|重点|关注点|焦点)"
    r"(?P<plural>s)?"
)
_LABEL = re.compile(
    r"(?i)[*_]{0,3}(?:(?:known|open|main|key|top|biggest|review|reviewer|my|unresolved"
    rf"|已知|主要|最大的?|待解决的?|开放|审[查阅]|评审) ?)?{_TOPIC}"
    r"[- ]?\d{0,3}[*_]{0,3} ?(?:[:：]|[-–—] |$)[*_]{0,3}\s*"
)
_GENERAL = re.compile(rf"(?i){_TOPIC}|^(?:what|where|things|please)\b|review")
_NOTHING = re.compile(
    r"(?i)\W*+(?:none(?: yet| known| so far)?|n/?a|tbd|todo|nothing|无|暂无|没有|待定|)\W*+"
)


def exposed_points(work: Work) -> list[tuple[str, str]]:
    """The kind and text of each point that the work raises. In a diff only new points count."""
    found: dict[tuple[str, str], None] = {}
    for name, text in work.files.items():
        path = PurePosixPath(name.lower())
        prose = path.suffix in LIGHT_MARKUP + PROSE_DOCUMENTS or not (
            path.suffix or text.startswith("#!") or path.name.endswith("file")
        )
        if prose and any(mark in text for mark in _KINDS):
            old = set(_points(work.base.get(name, "")))
            found |= dict.fromkeys(point for point in _points(text) if point not in old)
    return list(found)


def _points(text: str) -> list[tuple[str, str]]:
    parts = paragraphs(text, opens=_MARK.match, alone=_is_label)
    found: list[tuple[str, str]] = []
    at = 0
    while at < len(parts):
        head, at = parts[at], at + 1
        if not (kind := _kind(head)):
            continue
        texts = [_title(head.text)]
        if head.level or _is_label(head.text):
            body = _section(parts, at, head.level)
            at += len(body)
            texts = [_joined([head, *body])] if head.level and _states_a_point(head, body) else _split(body)
        found += [(kind, text) for text in texts if not _NOTHING.fullmatch(text)]
    return found


def _kind(part: Paragraph) -> str:
    """The kind of point that a mark at a line's start or in a heading shows. Tables do not count."""
    if part.row:
        return ""
    kinds = {kind for mark, kind in _KINDS.items() if mark in part.text}
    if part.level:
        return kinds.pop() if len(kinds) == 1 else ""
    mark = _MARK.match(part.text)
    return _KINDS[mark[1]] if mark else ""


def _is_label(text: str) -> bool:
    """Whether a marked line only opens a list, and says nothing itself."""
    mark = _MARK.match(text)
    return bool(mark and (_LABEL.fullmatch(text, mark.end()) or text.rstrip("*_ ").endswith((":", "："))))


def _states_a_point(heading: Paragraph, body: list[Paragraph]) -> bool:
    """Whether a heading is a point, as "Risk 1: Stale prices" is and "What could go wrong?" is not."""
    title, label = _title(heading.text), _LABEL.match(_MARK.sub("", heading.text, count=1))
    if label:
        return bool(title) and not label["plural"]
    if not body:
        return title.endswith(("?", "？", ".", "。")) or not _GENERAL.search(title)
    return not _GENERAL.search(title) and not any(part.item or part.level for part in body)


def _title(words: str) -> str:
    """A heading's words without its mark and a label such as "Risk 1:"."""
    text = _MARK.sub("", words, count=1)
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text
    return (text.replace("**", "", 1) if text.count("**") % 2 else text).strip()


def _section(parts: list[Paragraph], start: int, level: int) -> list[Paragraph]:
    """The paragraphs up to the next mark or heading of this rank. A label has one list or paragraph."""
    end = start
    while end < len(parts):
        part = parts[end]
        if _kind(part) or (part.level and (not level or part.level <= level)):
            break
        if not level and end > start and not (part.item and parts[end - 1].item):
            break
        end += 1
    return parts[start:end]


def _split(body: list[Paragraph]) -> list[str]:
    """Splits a section into points: by subheading, else by item, else by paragraph."""
    headed, listed = any(part.level for part in body), any(part.item for part in body)
    points: list[list[Paragraph]] = []
    for part in body:
        opens = part.level if headed else part.item or not listed
        if points and not opens:
            points[-1].append(part)
        elif opens or not part.text.endswith((":", "：")):
            points.append([part])
    return [_joined(point) for point in points]


def _joined(parts: list[Paragraph]) -> str:
    title = _title(parts[0].text)
    colon = ":" if parts[0].level and len(parts) > 1 and title[-1:].isalnum() else ""
    return " ".join([title + colon, *(part.text for part in parts[1:])]).strip()
