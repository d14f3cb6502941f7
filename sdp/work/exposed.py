"""The risks, questions and focus points that a document raises about itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from sdp.model.work import Work

_PROSE = (".md", ".markdown", ".mdx", ".txt", ".rst", ".adoc", ".org", ".qmd", ".pdf", ".docx")
_KINDS = {"🔴": "risk", "❓": "question", "🔍": "focus", "🔎": "focus"}
_FENCE = re.compile(r"\s*(?:[-*+>] +)?(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_ITEM = re.compile(r"(?:[-*+•]\s+|\d{1,3}(?:[.)]\s+|、)|[(（]\d{1,3}[)）])(?:\[[ xX]\] )?")
_MARK = re.compile(r"[*_]{0,3}(?:\d[\d.]{0,8} )?([🔴❓🔍🔎])\ufe0f?\s*")
_RULE = re.compile(r"([-=*_~])(?: ?\1){2,}")
_LABEL = re.compile(
    r"(?i)[*_]{0,3}(?:(?:known|open|main|key|top|biggest|review|reviewer|my|unresolved"
    r"|已知|主要|最大的?|待解决的?|开放|审[查阅]|评审) ?)?"
    r"(?:risks?|questions?|focus(?: areas?| points?)?|uncertaint(?:y|ies)|concerns?"
    r"|风险点?|问题|疑问|重点|关注点|焦点)"
    r"[- ]?\d{0,3}[*_]{0,3} ?(?:[:：]|[-–—] |$)[*_]{0,3}\s*"
)
_NOTHING = re.compile(r"(?i)\W*(?:none(?: yet| known| so far)?|n/?a|tbd|todo|nothing|无|暂无|没有|待定|)\W*")
_LABEL_LEVEL = 7  # a marked line that is no heading ends at any heading


def exposed_points(work: Work) -> list[tuple[str, str]]:
    """Kind and text of each. In a diff only new points count, since the old ones are about other changes."""
    found: dict[tuple[str, str], None] = {}
    for name, text in work.files.items():
        path = PurePosixPath(name.lower())
        prose = path.suffix in _PROSE or not (
            path.suffix or text.startswith("#!") or path.name.endswith("file")
        )
        if prose and any(mark in text for mark in _KINDS):
            old = set(_points(work.base.get(name, "")))
            found |= dict.fromkeys(point for point in _points(text) if point not in old)
    return list(found)


@dataclass
class _Paragraph:
    """A heading, a list item with what is nested in it, a table's row, or plain lines."""

    lines: list[str] = field(default_factory=list)
    level: int = 0
    item: bool = False
    indent: int = 0

    @property
    def text(self) -> str:
        # Chinese lines are joined with no space.
        return re.sub(r"(?<=[\u3000-\u9fff，：；])\n(?=[\u3000-\u9fff])", "", "\n".join(self.lines)).replace(
            "\n", " "
        )


def _prose_lines(text: str) -> Iterator[str]:
    fence = ""
    for line in re.sub(r"(?s)(?<!`)<!--.*?(?:-->|\Z)", "", text).split("\n"):
        found = _FENCE.match(line)
        if fence:
            if found and found[1].startswith(fence) and not line[found.end() :].strip():
                fence = ""
        elif found:
            fence = found[1]
        yield "" if fence or found else re.sub(r"^(?: {0,3}> ?)++", "", line).expandtabs(4)


def _paragraphs(text: str) -> list[_Paragraph]:
    found = [_Paragraph(level=1)]
    gap = True
    for line in _prose_lines(text):
        words, last = line.strip(), found[-1]
        indent = len(line) - len(line.lstrip())
        item = _ITEM.match(words)
        marked = _MARK.match(words, item.end() if item else 0)
        if not words or _RULE.fullmatch(words):
            if words[:1] in ("=", "-") and not gap and not last.item and not last.level:
                last.level = 1 if words[0] == "=" else 2
            elif words:
                found.append(_Paragraph(level=_LABEL_LEVEL))
        elif heading := _HEADING.match(line):
            found.append(_Paragraph([heading[2].rstrip("# ")], level=len(heading[1])))
        elif words.startswith("|"):
            _add_row(found, words)
        elif last.item and indent > last.indent + 1 and not marked:
            last.lines.append(words)
        elif indent >= 4 and gap and not item:
            continue  # indented code
        elif item or marked or gap or last.level or _is_label(last.text if len(last.lines) == 1 else ""):
            found.append(_Paragraph([words[item.end() if item else 0 :]], item=bool(item), indent=indent))
        else:
            last.lines.append(words)
        gap = not words
    return found


def _add_row(found: list[_Paragraph], row: str) -> None:
    if not row.strip("|-: "):
        found[-1].lines.clear()  # that was the header
        return
    cells = [cell.strip() for cell in row.strip("|").split("|")]
    text = " – ".join(cell for cell in cells if cell and not cell.isdigit())
    # In a table a red dot is a status light, so a row is a point only within a section.
    found.append(_Paragraph([_MARK.sub("", text)], item=True))


def _is_label(text: str) -> bool:
    """A marked line that opens a list and says nothing itself."""
    mark = _MARK.match(text)
    return bool(mark and (_LABEL.fullmatch(text, mark.end()) or text.rstrip("*_ ").endswith((":", "："))))


def _points(text: str) -> list[tuple[str, str]]:
    paragraphs = [paragraph for paragraph in _paragraphs(text) if paragraph.lines or paragraph.level]
    found: list[tuple[str, str]] = []
    at = 0
    while at < len(paragraphs):
        head, at = paragraphs[at], at + 1
        words = head.text
        marks = {_KINDS[mark] for mark in _KINDS if mark in words}
        mark = _MARK.match(words)
        if not mark and not (head.level and len(marks) == 1):
            continue
        kind, title = _KINDS[mark[1]] if mark else marks.pop(), _title(words)
        if head.level or _is_label(words):
            body = _section(paragraphs, at, head.level)
            at += len(body)
            stated = bool(title) and (
                bool(re.search(r"[:：?？]", title[:-1] if not head.level else words)) or not body
            )
            texts = (
                [" ".join([title, *(part.text for part in body)])] if stated and head.level else _split(body)
            )
        else:
            texts = [title]
        found += [(kind, text) for text in texts if not _NOTHING.fullmatch(text)]
    return found


def _title(words: str) -> str:
    """Without its mark and a label such as "Risk 1:"."""
    text = _MARK.sub("", words, count=1)
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text
    return (text.replace("**", "", 1) if text.count("**") % 2 else text).strip()


def _section(paragraphs: list[_Paragraph], start: int, level: int) -> list[_Paragraph]:
    """Up to the next heading of its rank or the next mark. A label has only one list or paragraph."""
    end = start
    while end < len(paragraphs):
        part = paragraphs[end]
        if 0 < part.level <= (level or _LABEL_LEVEL) or _MARK.match(part.text):
            break
        if not level and end > start and not (part.item and paragraphs[end - 1].item):
            break
        end += 1
    return paragraphs[start:end]


def _split(body: list[_Paragraph]) -> list[str]:
    """A point for each subheading, else for each item, else for each paragraph."""
    headed = any(part.level and part.lines for part in body)
    listed = any(part.item for part in body)
    points: list[list[str]] = []
    for part in body:
        if not part.lines:
            continue
        if part.level if headed else part.item or not listed:
            points.append([_title(part.text) + ":" * (headed and part.text[-1:].isalnum())])
        elif points:
            points[-1].append(part.text)
        elif not part.text.endswith((":", "：")):
            points.append([part.text])
    return [" ".join(parts).strip(": ") for parts in points]
