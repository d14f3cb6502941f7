"""Other people's text in a Markdown page. Code stays code; the rest cannot link, load or mention anybody."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from sdp.text.endings import PROSE, PROSE_DOCUMENTS
from sdp.text.safe import no_log_commands, printable

_ACTIVE = re.compile(
    r"(?P<span>(?<!`)(?P<ticks>`{1,10}+)(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`))"
    r"|(?P<mention>(?<![A-Za-z0-9])@(?=\w)|@(?=\w)(?![\w-]{1,63}+\.[\w.-]{1,200}+(?!@)))"
    r"|[\\`<\[\]|]|&(?=#?\w{1,32};)|~(?=~)"
    # A bare address becomes a link, which would swallow the start of a code span, or an escape.
    r"|(?::(?=//)|(?<=www)\.)(?=[^\s`<]{0,500}+\S)"
)
_OPENS_BLOCK = re.compile(
    r"^((?: *+(?:>|[-+*] |\d{1,9}[.)] )){0,20} *+)(#|=(?==* *$)|-(?=-* *$))", re.MULTILINE
)
_TABLE_RULE = re.compile(r"[\s>:-]+")  # as in `:-:`, under which a `|` in code would split its line
_OPENS_CODE = re.compile(r"(\s*+(?:[-*] |\d+\. |[^`~]*[:：] ?)?)(`{3,}+|~{3,}+) ?([\w+#.-]*+)(.*)")
_NO_MENTION = "@&#8203;"  # a backslash would not do: forges look for names after rendering


def escaped(text: str, pipe: str = "") -> str:
    """Escapes HTML, links, images, headings, fences and mentions. Emphasis and short code spans stay.

    A code span with `|` stays only if `pipe` says how to write that: `\\|` in a table, else `|`.
    """

    def inert(found: re.Match[str]) -> str:
        if not (span := found["span"]):
            return _NO_MENTION if found["mention"] else "\\" + found[0]
        if "|" not in span or pipe == "|" or (pipe and "\\|" not in span):
            return no_log_commands(span.replace("|", pipe))
        return "\\`".join(map(escaped, span.split("`")))

    return _OPENS_BLOCK.sub(r"\1\\\2", _ACTIVE.sub(inert, printable(text)))


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + _longest_ticks(text))
    return f"{fence}{language}\n{printable(text).rstrip()}\n{fence}"


def as_code(text: str) -> str:
    """A code span for one short line, and else a fence. Every character shows as it is."""
    text = printable(text).strip("\n")
    ticks = "`" * (1 + _longest_ticks(text))
    if "\n" in text or len(text) > 400 or len(ticks) > 2:
        return "\n" + fenced(text)
    return no_log_commands(f"{ticks} {text} {ticks}" if "`" in text else f"`{text.strip()}`")


def quotation(text: str, file: str) -> str:
    """A quote from a file, for `block_quote`: as code, unless it is plain prose."""
    is_prose = file.lower().endswith(PROSE + PROSE_DOCUMENTS) and not re.search("[*_`~]", text)
    return f"“{text}”" if is_prose else as_code(text)


def block_quote(text: str) -> str:
    """The text as a quotation, with its lines and its fenced code. No fence can reach past the quotation."""
    return quoted_lines("\n".join(blocks(text, prose_line)))


def quoted_lines(text: str) -> str:
    lines = text.strip("\n").rstrip().split("\n")
    return "\n".join(f"> {line}" if line.strip() else ">" for line in lines) if text.strip() else ""


def blocks(text: str, prose: Callable[[str], str]) -> Iterator[str]:
    """Each fence of the text as a whole, and each other line as `prose` writes it."""
    lines = iter(printable(text).strip().split("\n"))
    for line in lines:
        opening = _OPENS_CODE.match(line)
        label, fence, language, rest = opening.groups() if opening else ("", "", "", "")
        if not fence or fence[0] in rest or (label.strip() and rest.strip()):
            yield prose(line)
            continue
        if label.strip():  # as in "Fix: ```python"
            yield prose_line(label)
        indent = "" if label.strip() else label
        code = [one.removeprefix(indent) for one in _until_fence(lines, fence)]
        words = [f"{language}{rest}"] if rest.strip() else []  # no language, and not to be lost
        yield fenced(no_log_commands("\n".join(words + code)), "" if words else language)


def _until_fence(lines: Iterator[str], fence: str) -> Iterator[str]:
    return takewhile(lambda line: fence not in line or line.strip().strip(fence[0]), lines)


def prose_line(text: str) -> str:
    """One line of prose. Two spaces keep it from running into the next."""
    line = escaped(text.rstrip(), pipe="|")
    return (line.replace(":", "\\:") if _TABLE_RULE.fullmatch(line) else line) + "  "


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
