"""Plain text, Markdown and HTML."""

import html
import re
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from urllib.parse import unquote

from sdp.checks.formats.document import (
    MAX_TEXT_BYTES,
    PAD,
    PAD_LINE,
    Document,
    Role,
    Unsupported,
    padding,
    too_large,
    unpadded,
)
from sdp.checks.formats.places import LINE, part_of
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.text.decode import NotText, decode, unusual_encoding
from sdp.text.endings import MARKDOWN

_EXPORT = Message("scan.export")
_ENCODED = (".rtf", ".eml", ".mht", ".mhtml", ".ps", ".eps")  # text files whose words are in some code
_HTML = (".html", ".htm", ".xhtml", ".xml", ".svg")
_CHARSET = re.compile(rb"(?i)<[^<>]{0,200}(?:charset|encoding)=[\"']?([\w-]+)")
_ESCAPE = re.compile(r"&#?\w{1,32};?|(?:%[0-9A-Fa-f]{2})+|\\u[0-9A-Fa-f]{4}|\\[nt]")
_DATA = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{40,}")
_BLOCKS = (
    "address|article|aside|blockquote|body|button|caption|dd|details|div|dl|dt|figcaption|figure|footer|h[1-6]"
    "|head|header|hr|label|li|main|nav|ol|option|p|pre|section|summary|table|td|text|th|title|tr|ul"
)
_CODE = re.compile(r"(?ms)^ *(`{3,}+|~{3,}+)[^\n`]*\n.*?(?:^ *\1|\Z)|`[^`\n]{1,500}`")
_MARKS = re.compile(
    r"(?m)[*~`]+|(?<![^\W_])_++|_++(?![^\W_])|==|\\(?=[^\w\s]|_|$)|^(?: *+>)+"
    r"|(?i:</?(?:a|b|i|u|s|em|strong|span|mark|sub|sup|del|ins|font|code|small|wbr)\b[^<>]{0,500}>)"
)
_LINK = re.compile(r"(!?\[)([^\[\]]{0,500})(\](?:\([^()\n]{0,2000}\)|\[[^\[\]\n]{0,100}\]))")
_HEADING = re.compile(
    r"(?m)^ {0,3}#{1,6}[^\S\n]*(.+)|^(.+)\n {0,3}(?:=+|-{2,}) *$|^\*\*([^*\n]+)\*\*[:：]? *$"
    r"|<h[1-6][^<>]*>([^<]+)"
)


def read_text(document: Document, suffix: str, data: bytes) -> None:
    declared = _CHARSET.search(data[:2048]) if suffix in _HTML else None
    try:
        text, encoding = decode(data[:MAX_TEXT_BYTES], declared[1].decode().lower() if declared else "")
    except NotText:
        if suffix in (*_HTML, *MARKDOWN, ".txt", ".csv"):
            raise InputError.of("scan.binary") from None
        raise Unsupported(Message("scan.unknown_package"), _EXPORT) from None
    document.encoding = unusual_encoding(encoding)
    if len(data) > MAX_TEXT_BYTES:
        raise too_large(limit=MAX_TEXT_BYTES)
    if suffix in _ENCODED or text.startswith(("{\\rtf", "MIME-Version:")):
        raise Unsupported(Message("scan.unknown_package"), _EXPORT)
    text, inlined = _DATA.subn("", text.replace(PAD_LINE, PAD))  # a short term would match in base64
    document.pictures += inlined
    if suffix in _HTML or (suffix not in MARKDOWN and re.match(r"(?i)\s*<(!doctype html|html|\?xml)", text)):
        _read_html(document, text)
    else:
        _read_markdown(document, text, any_line_is_a_heading=suffix not in MARKDOWN)
    if "\ufffd" in text and not any(
        "\ufffd".encode(codec) in data for codec in ("utf-8", "utf-16-le", "utf-16-be")
    ):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        document.fail(
            Message("place.line", number=line), Message("scan.no_encoding"), Message("scan.save_as_utf8")
        )


def unescaped(text: str) -> str:
    """Entities, `%20` and `\\u00e9` as the characters that they stand for, at the same offsets."""
    return _ESCAPE.sub(_unescape, text)


def _unescape(found: re.Match[str]) -> str:
    code = found[0]
    if code[0] == "\\":
        plain = chr(int(code[2:], 16)) if code[1] == "u" else " "
    else:
        plain = html.unescape(code) if code[0] == "&" else unquote(code)
    return re.sub(f"[\0\n{PAD_LINE}\ud800-\udfff]", " ", plain).ljust(len(code), PAD)


def _read_markdown(document: Document, text: str, *, any_line_is_a_heading: bool) -> None:
    """Reads Markdown, and plain text too, since Markdown is often saved as .txt."""
    prose = _CODE.sub(lambda found: "…" + padding(found[0][1:]), text)
    shown = _rendered(prose)
    bare = re.sub("<!--[^<>]{0,500}-->", lambda found: padding(found[0]), text)
    others = [text, unescaped(text), shown if bare == prose else _rendered(bare)]
    document.add(LINE, shown, "body", [("", other) for other in dict.fromkeys(others)], line=1)
    if any_line_is_a_heading:
        document.headings += [line.lstrip("# ") for line in unpadded(shown).split("\n")]
    for found in _HEADING.finditer(_CODE.sub(lambda code: "" if code[1] else code[0], text)):
        title = re.sub(r"\{#[\w-]+\}", "", next(filter(None, found.groups())))
        document.headings.append(unpadded(_rendered(title)))


def _rendered(text: str) -> str:
    text = _LINK.sub(lambda link: padding(link[1]) + link[2] + padding(link[3]), text)
    text = re.sub(r"(?i)<br ?/?>", lambda found: " ".ljust(len(found[0]), PAD), text)
    return unescaped(_MARKS.sub(lambda found: padding(found[0]), text))


class _Pieces(HTMLParser):
    """Records where each tag, comment and run of text starts in an HTML page."""

    def __init__(self, text: str) -> None:
        super().__init__(convert_charrefs=True)
        self._lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.pieces: list[tuple[int, int, str, str]] = [(0, 1, "text", "")]  # offset, line, kind, tag
        self.attributes: list[tuple[int, str, str]] = []  # line, name, value
        self.feed(text)
        # What is left is unfinished markup, which `close` may drop, or take minutes over.
        self.handle_data("")
        self.pieces.append((len(text), 0, "", ""))

    def _mark(self, kind: str, tag: str = "", after: str = "") -> None:
        line, column = self.getpos()
        self.pieces.append((self._lines[line - 1] + column + len(after), line + after.count("\n"), kind, tag))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        raw, line = self.get_starttag_text() or "", self.getpos()[0]
        self._mark("start", tag)
        self._mark(tag if tag in ("script", "style") else "text", after=raw)
        for name, value in attrs:
            at = raw.lower().find(name + "=") if "\n" in raw else 0
            self.attributes.append((line + raw.count("\n", 0, max(at, 0)), name, value or ""))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._mark("end", tag)

    def handle_data(self, data: str) -> None:
        if self.pieces[-1][2] not in ("text", "script", "style"):
            self._mark("text")

    def handle_comment(self, data: str) -> None:
        self._mark("comment")

    handle_pi = unknown_decl = handle_comment

    def handle_decl(self, decl: str) -> None:
        self._mark("comment" if "[" in decl else "start")


def _read_html(document: Document, text: str) -> None:
    parsed = _Pieces(text)
    joined: list[str] = []  # as a browser shows it
    spaced: list[str] = []  # with a space for each tag, since a style may set two spans apart
    heading = None
    for (start, line, kind, tag), (end, *_) in pairwise(parsed.pieces):
        raw = text[start:end]
        if kind == "text":
            joined.append(unescaped(raw))
            spaced.append(joined[-1])
            continue
        if kind not in ("start", "end"):
            role: Role = "aside" if kind == "comment" else "hidden"
            document.add(part_of(LINE, kind), unescaped(raw), role, [("", raw)], line)
        mark = "\u2029" if re.fullmatch(_BLOCKS, tag) else " " if tag == "br" else PAD
        joined.append(mark + padding(raw[1:]) if tag else padding(raw))
        spaced.append(" " + padding(raw[1:]) if tag and mark == PAD else joined[-1])
        if re.fullmatch("h[1-6]", tag):
            if kind == "end" and heading is not None:
                document.headings.append(unpadded("".join(joined[heading:-1])))
            heading = len(joined) if kind == "start" else None
    document.add(LINE, "".join(joined), "body", [("", "".join(spaced))], line=1)
    for line, name, value in parsed.attributes:
        if not name.startswith("xmlns"):
            value = value.replace("\n", " ")
            place = Message("place.part", whole=LINE, part=Message("place.attribute", name=name))
            document.add(place, unescaped(value), line=line, spelling="name")
