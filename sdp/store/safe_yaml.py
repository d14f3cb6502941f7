"""Reads YAML that people edit. Values stay text and keep their line; nothing is expanded or coerced."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.store import disk
from sdp.store.layout import MAX_DEPTH, MAX_VALUES
from sdp.text.decode import NotText, decode

MAX_BYTES = 1_000_000

_FIX = Message("yaml.correct")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class Node(NamedTuple):
    value: "str | list[Node] | dict[str, Node]"
    line: int  # for an entry of a mapping, its key's line
    bare: bool = False  # text without quotes, which YAML could take for a number, a switch or nothing

    def texts(self) -> Any:
        """Plain lists, dicts and text: `no` and `1.10` stay as they were typed."""
        if isinstance(self.value, dict):
            return {key: node.texts() for key, node in self.value.items()}
        return self.value if isinstance(self.value, str) else [node.texts() for node in self.value]


def read_yaml(path: Path) -> Node:
    try:
        data = disk.read(path, MAX_BYTES)
    except OSError as error:
        cause = Message("yaml.unreadable", why=error.strerror)
        raise InputError(cause, Message("yaml.check_path"), source=str(path)) from error
    if data is None:
        raise InputError.of("scan.no_file", source=str(path))
    return parse_yaml(as_typed(_text(data, str(path), MAX_BYTES)).encode(), str(path), 4 * MAX_BYTES)


def as_typed(text: str) -> str:
    """Removes the fence and the no-break spaces that a copy from a chat or a web page brings."""
    return re.sub(r"(?m)^```\w* *$", "", text.replace("\xa0", " "))


def parse_yaml(data: bytes, source: str, max_bytes: int = MAX_BYTES) -> Node:
    """Parses YAML into nodes; an empty file gives an empty mapping. Raises InputError."""
    import yaml

    text = _text(data, source, max_bytes)
    # libyaml refuses the escape of a lone surrogate.
    loader = yaml.SafeLoader if _SURROGATE.search(text) else getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        return _Builder(yaml.parse(text, loader), source).document()
    except yaml.MarkedYAMLError as error:
        # Where a key or a quote is left unfinished, the fault is at its start.
        unfinished = error.context_mark and re.search("simple key|quoted|flow", error.context or "")
        mark = error.context_mark if unfinished else error.problem_mark
        lines = text.split("\n")
        line = min(mark.line + 1, len(lines)) if mark else 1
        tabbed = "\t" in re.split(r"\S", lines[line - 1], maxsplit=1)[0]
        problem = Message("yaml.tab") if tabbed else error.problem
        raise InputError(Message("yaml.invalid", problem=problem), _FIX, source=source, line=line) from None
    except (ValueError, OverflowError):
        raise InputError.of("yaml.bad_escape", source=source) from None


def _text(data: bytes, source: str, max_bytes: int) -> str:
    if len(data) > max_bytes:
        raise InputError.of("scan.large_file", max_bytes=max_bytes, source=source)
    try:
        text = decode(data).text
    except NotText:
        raise InputError.of("yaml.not_text", source=source) from None
    if found := _UNPRINTABLE.search(text):
        cause = Message("yaml.control_character", number=ord(found[0]))
        raise InputError(cause, _FIX, source=source, line=text.count("\n", 0, found.start()) + 1)
    return text


class _Builder:
    """Builds nodes from the parser's events, so that a limit stops it before the rest is read."""

    def __init__(self, events: Iterator[Any], source: str) -> None:
        self.events = events
        self.source = source
        self.values = 0

    def document(self) -> Node:
        found = None
        for event in self.events:
            if type(event).__name__ == "DocumentStartEvent":
                node = self.node(next(self.events), 1)
                if node.bare and not node.value:
                    continue
                if found:
                    raise self.refuse(
                        event, Message("yaml.second_document"), Message("yaml.remove_separator")
                    )
                found = node
        return found or Node({}, 1)

    def node(self, event: Any, depth: int) -> Node:
        kind, line = type(event).__name__, event.start_mark.line + 1
        self.values += 1
        if self.values > MAX_VALUES:
            raise self.refuse(event, Message("yaml.many_values", most=MAX_VALUES), Message("yaml.shorten"))
        if kind == "AliasEvent":
            raise self.refuse(event, Message("yaml.alias"), Message("yaml.write_out"))
        if event.tag:
            raise self.refuse(event, Message("yaml.tag"), Message("yaml.remove_tag"))
        if kind == "ScalarEvent":
            if event.anchor:  # or `&more text` would lose its first word
                raise self.refuse(event, Message("yaml.anchor"), Message("yaml.remove_anchor"))
            return Node(event.value, line, not event.style)
        if depth > MAX_DEPTH:
            raise self.refuse(event, Message("yaml.too_deep", most=MAX_DEPTH), Message("yaml.flatten"))
        if kind == "SequenceStartEvent":
            return Node([self.node(item, depth + 1) for item in self.until("SequenceEndEvent")], line)
        return Node(self.mapping(depth + 1), line)

    def mapping(self, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for event in self.until("MappingEndEvent"):
            key, line, _ = self.node(event, depth)
            if not isinstance(key, str):
                raise self.refuse(event, Message("yaml.bad_key"), _FIX)
            if key in entries:
                cause = Message("yaml.key_twice", key=key[:60], at=entries[key].line)
                raise self.refuse(event, cause, Message("yaml.remove_one"))
            value, _, bare = self.node(next(self.events), depth)
            entries[key] = Node(value, line, bare)
        return entries

    def until(self, end: str) -> Iterator[Any]:
        while type(event := next(self.events)).__name__ != end:
            yield event

    def refuse(self, event: Any, cause: str, next_step: str) -> InputError:
        return InputError(cause, next_step, source=self.source, line=event.start_mark.line + 1)
