"""A review's text as lines that each know their Markdown role."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from sdp.importer.text.labels import label
from sdp.model.errors import InputError
from sdp.text.decode import with_lf
from sdp.text.prose import clean_line

MOST_LINES = 30_000  # that hold text; each costs about the same, however short


class Form(Enum):
    BLANK = auto()
    RULE = auto()
    HEADING = auto()
    ITEM = auto()
    ROW = auto()
    TEXT = auto()
    QUOTE = auto()
    OPAQUE = auto()  # code or a legend: kept, never read


@dataclass(slots=True)
class Line:
    number: int  # 1-based; a list that was run into one line gives several with one number
    raw: str
    form: Form
    text: str = ""  # without its marker and emphasis
    depth: int = 0  # a heading's level, else the indent
    ordinal: str = ""  # a numbered item's number
    bold: str = ""  # the bold words that open it


_FENCE = re.compile(r"(?:[-*] |\d{1,3}\. )?(`{3,200}|~{3,200})([^`]{0,80})")
_HEADING = re.compile(r"(#{1,6})(?:\s|(?=[^\x00-\x7f]))")
_ITEM = re.compile(
    r"(?:[-*+]\s|[•·◦▪●–]|(\d{1,3})(?:[.)](?:\s|(?=[^\x00-\x7f]))|[、）])|[(（](\d{1,3})[)）])"
)
_BOX = re.compile(r"\[ \]\s|\[[xX]\]\s")
_RULE = re.compile(r"[-*_=─━—⸻][-*_=─━— ]{2,200}|⸻")
_EMPHASIS = re.compile(r"(`[^`]*+`)|\*\*|</?(?:b|strong|summary|details)>")
_BOLD = re.compile(r"([^\w*`]{0,8})\*\*(.{1,400}?)\*\*")
_RUN_IN = re.compile(r"[^:：]{2,80}[:：]\**+\s*+(?=\(?1[.)、）]\s*+\D)")
_FAULTS = re.compile(
    r"\**(?:(?:(?:main|key|critical|major|minor) )?weaknesses|缺点|不足)\**[:：]\**+\s*+(?=\S)", re.I
)
_POINT = re.compile(r"(?:[(（][^()（）]{0,200}[)）]|`[^`]{0,200}`|[^;；])++")
_NEXT_NUMBER = re.compile(r"(?<=[\s。；;])\(?(\d{1,2})(?:[.)]\s|[、）])")
# An editor that escapes Markdown does so everywhere. Elsewhere a backslash is the writer's own.
_ESCAPED = re.compile(r"\\\*\\\*|^ {0,8}(?:- )?(?:\\[#\[*-]|\d{1,3}\\\. )", re.M)
_BAR = re.compile(r"(`[^`]{0,200}`|\\\|)|[|\t]")
_WRAPPERS = ("", "markdown", "md", "text")


class TooLong(InputError):
    """The review has more lines than the reader takes."""


def within_limit(count: int) -> None:
    if count > MOST_LINES:
        raise TooLong.of("start.import_many_lines", most=MOST_LINES)


def split_lines(text: str) -> list[str]:
    return with_lf(text.removeprefix("\ufeff")).split("\n")


def split_row(text: str) -> list[str]:
    marked = _BAR.sub(lambda found: found[1] or "\n", text.removeprefix("|").removesuffix("|"))
    return [cell.strip() for cell in marked.split("\n")]


def scan(text: str) -> list[Line]:
    raws = split_lines(text)
    within_limit(sum(1 for raw in raws if raw.strip()))
    escaped, wrapper = bool(_ESCAPED.search(text)), _wrapper(raws)
    lines: list[Line] = []
    fences: list[str] = []
    blanks = 0
    for index, raw in enumerate(raws):
        if not raw.strip():
            if index > 1 and not (raws[index - 1].strip() or raws[index - 2].strip()):
                continue  # a run of blank lines says no more than two
            blanks += 1
        within_limit(len(lines) - blanks)  # a list that was run into one line counts as many
        cleaned = clean_line(raw, escaped=escaped)
        if index in wrapper:
            lines.append(Line(index + 1, raw, Form.RULE))
        elif _fenced(cleaned, fences):
            lines.append(Line(index + 1, raw, Form.OPAQUE, depth=_indent(raw)))
        else:
            lines.extend(_line(index + 1, piece) for piece in _pieces(cleaned))
    _underlined(lines)
    return lines


def front_matter(lines: list[Line]) -> int:
    """Counts the lines of a YAML header."""
    if len(lines) < 3 or lines[0].raw.strip() != "---" or not re.match(r"[a-z_]+:", lines[1].raw):
        return 0
    return next((at for at in range(1, len(lines)) if lines[at].raw.strip() == "---"), 0)


def _indent(raw: str) -> int:
    return len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))


def _wrapper(raws: list[str]) -> tuple[int, ...]:
    """Finds the two lines of a fence around the whole review."""
    filled = [index for index, raw in enumerate(raws) if raw.strip()]
    marks = [
        (at, found) for at, index in enumerate(filled) if (found := _FENCE.fullmatch(raws[index].strip()))
    ]
    if not marks or marks[0][1][2].strip().lower() not in _WRAPPERS:
        return ()
    first, last = marks[0][0], marks[-1][0]
    if first == 0 and len(marks) % 2:  # cut off before it closed
        return (filled[0],)
    outside = [raws[index].strip() for index in filled[:first] + filled[last + 1 :]]
    # A short bare fence among prose is a sample of something, not the review.
    most = 5 if marks[0][1][2].strip().lower() in ("markdown", "md") else min(5, (last - first - 1) // 2)
    if len(outside) > most or any(_HEADING.match(raw) or _ITEM.match(raw) for raw in outside):
        return ()
    return filled[first], filled[last]


def _fenced(raw: str, fences: list[str]) -> bool:
    found = _FENCE.fullmatch(raw.strip())
    if not found:
        return bool(fences)
    mark, language = found[1], found[2].strip()
    # Models nest fences of one length, so one that names a language opens even inside another.
    if not fences or (language and mark == fences[-1]):
        fences.append(mark)
    elif mark.startswith(fences[-1]) and not language:
        fences.pop()
    return True


def _pieces(raw: str) -> list[str]:
    """Splits a list that was run into one line: "Other issues: 1. This. 2. That."."""
    if (lead := _FAULTS.match(raw)) and not _RUN_IN.match(raw):
        points = [f"- {point.strip()}" for point in _POINT.findall(raw, lead.end())]
        return [lead[0].rstrip(), *points]
    lead = _RUN_IN.match(raw)
    if not lead or _ITEM.match(raw.lstrip()) or raw.lstrip().startswith(("#", "|", ">")):
        return [raw]
    cuts = [0, lead.end()]
    for found in _NEXT_NUMBER.finditer(raw, lead.end() + 1):
        if int(found[1]) == len(cuts):
            cuts.append(found.start())
    return [raw[start:end].rstrip() for start, end in zip(cuts, [*cuts[1:], len(raw)], strict=True)]


def _line(number: int, raw: str) -> Line:
    body = raw.strip()
    line = Line(number, raw, Form.TEXT, depth=_indent(raw))
    if not body:
        line.form = Form.BLANK
        return line
    if _RULE.fullmatch(body):
        line.form = Form.RULE
    elif found := _HEADING.match(body):
        line.form, line.depth, body = Form.HEADING, len(found[1]), body[found.end() :].strip()
    elif found := _ITEM.match(body):
        line.form, line.ordinal, body = Form.ITEM, found[1] or found[2] or "", body[found.end() :].strip()
        body = body[4:] if _BOX.match(body) else body
    elif body.startswith(">"):
        line.form, body = Form.QUOTE, body.lstrip("> ")
    elif body.startswith("|") or body.count("\t") > 1:  # a table selected from a page has tabs
        line.form = Form.ROW
    if bold := _BOLD.match(body):
        line.bold = (bold[1] + bold[2]).strip()
    line.text = _EMPHASIS.sub(lambda found: found[1] or "", body).strip()
    if line.form is Form.ITEM and _is_bare_label(line):
        line.text = f"{line.bold}:{line.text[len(line.bold) :]}"
    return line


def _is_bare_label(line: Line) -> bool:
    """Whether a bold label lost its colon, as in "**Severity** High" but not "**Risk** of loss"."""
    value = line.text.removeprefix(f"{line.bold} ")
    name, rest = label(line.bold)
    return bool(name and not rest and line.bold[-1].isalpha() and value != line.text and value[0].isupper())


def _underlined(lines: list[Line]) -> None:
    """Makes a heading of each lone line with `===` or `---` under it."""
    for index in range(1, len(lines)):
        above, line = lines[index - 1], lines[index]
        alone = index == 1 or lines[index - 2].form is Form.BLANK
        if (
            line.raw.startswith(("--", "=="))
            and line.form is Form.RULE
            and above.form is Form.TEXT
            and alone
            and len(above.text) < 60
        ):
            above.form, above.depth, line.form = Form.HEADING, 1 if "=" in line.raw else 2, Form.OPAQUE
