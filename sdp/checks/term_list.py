"""Reads a list of terms. Where a line has two meanings it refuses: a misread term would never be found."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from sdp.checks.folding import fold
from sdp.checks.terms import term
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.flow_data import Class, Term

_CLASSES: dict[str, Class] = {"p0": "P0", "p1": "P1"}
_TERM_KEYS = ("term", "text", "name", "word")
_PATTERN_KEYS = ("pattern", "regex", "re")
_CLASS_KEYS = ("class", "level", "priority", "severity")
_REMARK_KEYS = ("note", "notes", "reason", "why", "comment", "description", "version")
_ABOUT_KEYS = (*_CLASS_KEYS, *_REMARK_KEYS, "aliases")
_LIST_KEY = re.compile(r"terms|names|clients|words|wording|aliases|pattern|regex|客户|代号|正则|\bp[01]\b")
_BULLET = re.compile(r"(?:[-*+]\s+|[•·–]\s*|\d{1,3}(?:[.)]\s+|、))(?:\[[ x]\]\s+)?")
_PREFIX = re.compile(r"(?i)(p[01]|pattern|regex|re|term)\s*[:：]\s*(?=\S)")
_SUFFIX = re.compile(r"(?i)(?:\s*[,;:]\s*|\s+)[(\[]?(p[01])[)\]]?$")
_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”|\'([^\']+)\'|‘([^‘’]+)’|「([^「」]+)」|`([^`]+)`|\*\*([^*]+)\*\*')
_LIKE_PATTERN = re.compile(r"\\[bdsw]|\.[*+]|\||\(\?|[\])][?*+]|\{\d|\[\w+\]|\w\*|[a-z]\?")
_SEVERAL = re.compile(
    r"""[,;；，、/／\\|｜•\t\r\n]|[:：]\s|["”'’] +["“'‘]| (?:and|or|AND|OR|[+·]) (?![a-z])"""
)
# Where such a mark is plainly part of one name: `Acme, Inc.`, `1,000`, `A/S`, `24/7`.
_IN_A_NAME = re.compile(
    r"(?i), *(?:inc|ltd|llc|llp|plc|co|corp|gmbh|limited)\.?(?=,|$| *[(（])"
    r"|(?<=\d),\d{3}\b|\b[a-z]/[a-z]\b|\b\d+/\d+\b"
)
_TRAILING = ",;，；、 \t\r\n"
_OWN_LINE = Message("scan.line_each")
_REMARK = re.compile(r"[(（][^()（）]*[)）]$| (?:--?|–|—|//) | #")


class Node(Protocol):
    """A piece of parsed YAML."""

    @property
    def value(self) -> Any: ...
    @property
    def line(self) -> int: ...
    @property
    def bare(self) -> bool: ...


class _Group(NamedTuple):
    """What a heading says about the terms under it."""

    level: Class | None = None
    pattern: bool = False
    of_names: bool = False

    def under(self, heading: str) -> "_Group":
        words = fold(heading).replace("_", " ")
        named = re.search(r"\bp[01]\b", words)
        risky = re.search(r"\brisky?\b|wording|风险|措辞", words)
        level: Class | None = _CLASSES[named[0]] if named else self.level or ("P1" if risky else None)
        pattern = self.pattern or bool(re.search("pattern|regex|正则", words))
        return _Group(level, pattern, bool(re.search("client|name|客户|代号", words)))


def from_lines(text: str, source: str) -> list[Term]:
    terms, group = [], _Group()
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip().strip("\ufeff\u200b")
        if line.startswith("#") or not line.strip("-=_*.,;` \t"):
            continue
        if line.endswith((":", "：")):
            group = _Group().under(line)
            continue
        line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
        if not _QUOTED.fullmatch(line):
            line = re.sub(r"\s#\s.*", "", line).rstrip(_TRAILING)
        terms.append(_entry(line, group, source, number))
    return terms


def from_yaml(node: Node, text: str, source: str) -> list[Term]:
    return list(_Yaml(text, source).terms(node, _Group()))


def from_argument(text: str) -> Term:
    """Makes a term of one name, as given to `--term`."""
    if (inner := unquoted(text)) != text:
        return term(inner)
    text = text.rstrip(_TRAILING).lstrip() or text
    how = Message("scan.quote_name", text=" ".join(text.split())[:60])
    _need_one(text, Message("scan.one_by_one", how=how))
    return term(text)


def unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text.strip())
    return next(filter(None, quoted.groups())) if quoted else text


def _need_one(text: str, fix: str = _OWN_LINE, source: str = "", line: int | None = None) -> None:
    if _SEVERAL.search(_IN_A_NAME.sub("_", text)):
        raise InputError(Message("scan.one_or_several", text=text[:60]), fix, source=source, line=line)


def _entry(text: str, group: _Group, source: str, line: int, *, exact: bool = False) -> Term:
    try:
        return term(text, group.level, pattern=group.pattern) if exact else _written(text, group)
    except InputError as error:
        raise InputError(error.why, error.advice, source=source, line=line) from None


def _written(text: str, group: _Group) -> Term:
    level, pattern = group.level, group.pattern
    while prefix := _PREFIX.match(text):
        word, text = prefix[1].lower(), text[prefix.end() :]
        level, pattern = _CLASSES.get(word, level), pattern or word in _PATTERN_KEYS
    suffix = _SUFFIX.search(text[-20:])
    if suffix and not re.fullmatch(r"(?i) p[01]", suffix[0]):  # `Falcon P1` may be a name
        level, text = _CLASSES[suffix[1].lower()], text.removesuffix(suffix[0])
    if (inner := unquoted(text)) != text:
        return term(inner, level, pattern=pattern)
    if slashed := re.fullmatch(r"/(.+)/i?", text):
        return term(slashed[1], level, pattern=True)
    if not pattern and _LIKE_PATTERN.search(text):
        cause = Message("scan.pattern_or_text", text=text[:60])
        raise InputError(cause, Message("scan.mark_pattern"))
    if not pattern and _REMARK.search(text):
        cause = Message("scan.term_or_remark", text=text[:60])
        raise InputError(cause, Message("scan.mark_remark"))
    if not pattern:
        _need_one(text)
    return term(text, level, pattern=pattern)


class _Yaml:
    def __init__(self, text: str, source: str) -> None:
        self.text = text
        self.source = source

    def terms(self, node: Node, group: _Group) -> Iterator[Term]:
        if isinstance(node.value, list):
            for item in node.value:
                yield from self.terms(item, group)
        elif isinstance(node.value, dict):
            yield from self.mapping(node.value, group)
        else:
            yield from self.scalar(node, group, exact=not node.bare)

    def scalar(self, node: Node, group: _Group, *, exact: bool) -> Iterator[Term]:
        text = node.value.strip()
        if " " in text and "\n" not in text and text not in self.text and not re.search(r"[\\']", text):
            cause = Message("scan.joined_lines", text=text[:60])
            raise InputError(cause, Message("scan.dash_each"), source=self.source, line=node.line)
        if "\b" in text:
            cause = Message("scan.backspace")
            raise InputError(cause, Message("scan.single_quotes"), source=self.source, line=node.line)
        for line in filter(None, map(str.strip, text.split("\n"))):
            slashed = re.fullmatch(r"/.+/i?", line)
            risky = group.level == "P1" and _LIKE_PATTERN.search(line)
            kind = group._replace(pattern=True) if risky else group
            if exact and "\n" in node.value and not (kind.pattern or slashed):  # a block has no quotes
                if unquoted(line) == line:
                    _need_one(line, source=self.source, line=node.line)
                line = unquoted(line)
            yield _entry(line, kind, self.source, node.line, exact=exact and not slashed)

    def mapping(self, entries: dict[str, Node], group: _Group) -> Iterator[Term]:
        for key, node in entries.items():
            if key.lower() in _CLASS_KEYS:
                group = group._replace(level=self.level(node))
        for key, node in entries.items():
            if key.lower() not in _CLASS_KEYS and key.lower() not in _REMARK_KEYS:
                yield from self.entry(key, node, group)

    def entry(self, key: str, node: Node, group: _Group) -> Iterator[Term]:
        word, value = key.lower(), node.value
        text = value if isinstance(value, str) else None
        if text and word in _TERM_KEYS:
            if node.bare:
                _need_one(text, source=self.source, line=node.line)
            yield _entry(text, group._replace(pattern=False), self.source, node.line, exact=True)
        elif word in _PATTERN_KEYS and text is not None:
            yield from self.scalar(node, group._replace(pattern=True), exact=True)
        elif text and text.lower() in _CLASSES:
            yield _entry(key, group._replace(level=self.level(node)), self.source, node.line)
        elif _LIST_KEY.search(word):
            yield from self.terms(node, group.under(key))
        elif isinstance(value, dict) and value and all(other.lower() in _ABOUT_KEYS for other in value):
            # As in `Acme: {class: P1, aliases: [ACM]}`, where the key is the term.
            named = [self.level(item) for other, item in value.items() if other.lower() in _CLASS_KEYS]
            group = group._replace(level=named[0]) if named else group
            yield _entry(key, group, self.source, node.line)
            yield from self.terms(node, group)
        elif text is None and not group.of_names:
            yield from self.terms(node, group.under(key))
        else:
            cause = Message("scan.term_or_heading", key=key[:60])
            fix = Message("scan.write_list")
            raise InputError(cause, fix, source=self.source, line=node.line)

    def level(self, node: Node) -> Class:
        if not isinstance(node.value, str) or node.value.lower() not in _CLASSES:
            raise InputError.of("scan.bad_class", source=self.source, line=node.line)
        return _CLASSES[node.value.lower()]
