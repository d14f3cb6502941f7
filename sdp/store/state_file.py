"""Reads a state file that may have been edited, and says what is wrong with one that is refused."""

import re
from typing import Any, NamedTuple

from sdp.messages import Message
from sdp.model.errors import InputError, StoreError
from sdp.model.state import FORMAT
from sdp.store.layout import LOG, MAX_STATE_BYTES
from sdp.store.record import Seal, state_digest
from sdp.store.safe_yaml import Node, parse_yaml
from sdp.text.decode import decode, unusual_encoding

RESTORE = Message("store.restore")
_UNDO = Message("store.undo_edit", restore=RESTORE)
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,4000})(\.[0-9]+(?:e[-+][0-9]+)?)?")
_NOT_FINITE = (".inf", "-.inf", ".nan")
_FRAME = ("format", "settings", "digest")


class NewerFormat(StoreError):
    """The file is of a later format. That is no damage, so nothing may be restored over it."""


class StateFile(NamedTuple):
    source: str
    nodes: dict[str, Node]
    state: dict[str, Any]  # without the settings
    digest: str  # of `state`
    encoding: str  # what it was read as, if that is not UTF-8

    @property
    def intact(self) -> bool:
        """Whether the file is as some commit wrote it, settings aside."""
        return "digest" in self.nodes and self.nodes["digest"].value == self.digest

    def edits(self, committed: dict[str, Any]) -> dict[str, tuple[str, int]]:
        section = self.nodes.get("settings", Node({}, 1))
        if section.value == "":
            return {}
        if not isinstance(section.value, dict):
            raise self._misshapen(Message("store.bad_settings"), section)
        edits = {}
        for name, node in section.value.items():
            if name in committed and _same(node, committed[name]):
                continue
            if not isinstance(node.value, str):
                raise self._misshapen(Message("store.bad_setting", name=name[:60]), node)
            edits[name] = (node.value, node.line)
        return edits

    def _misshapen(self, cause: str, node: Node) -> StoreError:
        return StoreError(
            cause, Message("store.correct_line", restore=RESTORE), source=self.source, line=node.line
        )

    def refusal(self, seal: Seal, good: dict[str, Any] | None) -> StoreError:
        """Why it does not match `seal`. `good` is the state that does, if a copy is at hand."""
        if self.intact:
            log = Message("store.log_at", rev=seal.rev) if seal.rev else Message("store.log_missing")
            revision = self.state.get("revision")
            log = Message("store.log_differs") if revision == seal.rev else log
            return StoreError.of(
                "store.out_of_step",
                revision=revision,
                log=LOG,
                why=log,
                restore=RESTORE,
                source=self.source,
                line=self.nodes.get("revision", self.nodes["digest"]).line,
            )
        if "digest" not in self.nodes:
            end = _last_line(Node(self.nodes, 1))
            return StoreError(Message("store.cut_short"), RESTORE, source=self.source, line=end)
        cause = Message("store.edited_outside")
        if self.encoding:
            cause = Message("store.edited_or_encoded", encoding=self.encoding)
        if good is None:
            return StoreError(cause, _UNDO, source=self.source)
        rest = Node({key: node for key, node in self.nodes.items() if key not in _FRAME}, 1)
        line = _first_difference(rest, {key: item for key, item in good.items() if key not in _FRAME})
        return StoreError(cause, _UNDO, source=self.source, line=line)


def parse_state(data: bytes, source: str) -> StateFile:
    try:
        top = parse_yaml(data, source, MAX_STATE_BYTES)
    except InputError as error:
        if found := re.search(rb"^format: ([0-9]{1,9})\s", data[:1000], re.MULTILINE):
            _check_format(Node(found[1].decode(), data.count(b"\n", 0, found.start()) + 1), source)
        next_step = Message("store.or_restore", next_step=error.advice, restore=RESTORE)
        raise StoreError(error.why, next_step, source=source, line=error.line) from None
    if not isinstance(top.value, dict) or "format" not in top.value:
        cause = Message("store.no_format")
        raise StoreError(cause, RESTORE, source=source, line=top.line)
    _check_format(top.value["format"], source)
    state = {key: _typed(node) for key, node in top.value.items() if key not in _FRAME}
    return StateFile(source, top.value, state, state_digest(state), unusual_encoding(decode(data).encoding))


def _check_format(node: Node, source: str) -> None:
    number = _typed(node._replace(bare=True))
    if type(number) is int and number > FORMAT:
        cause = Message("store.newer_format", number=number, format=FORMAT)
        raise NewerFormat(cause, Message("store.upgrade"), source=source, line=node.line)
    if number != FORMAT:
        raise StoreError(Message("store.bad_format", format=FORMAT), _UNDO, source=source, line=node.line)


def _typed(node: Node) -> Any:
    """A value with its type. Only sdp's own spellings are numbers or switches: `no` stays text."""
    value = node.value
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if not node.bare:
        return value
    if found := _NUMBER.fullmatch(value):
        return float(value) if found[1] else int(value)
    return float(value.replace(".", "")) if value in _NOT_FINITE else _WORDS.get(value, value)


def _same(node: Node, committed: Any) -> bool:
    if isinstance(committed, str):
        return node.value == committed
    value = _typed(node._replace(bare=True))
    return type(value) is type(committed) and bool(value == committed)


def _first_difference(node: Node, good: Any) -> int | None:
    if isinstance(node.value, dict) and isinstance(good, dict):
        pairs = [(item, good.get(key, ...)) for key, item in node.value.items()]
    elif isinstance(node.value, list) and isinstance(good, list):
        pairs = [(item, good[n] if n < len(good) else ...) for n, item in enumerate(node.value)]
    else:
        return None if _typed(node) == good else node.line
    lines = (_first_difference(*pair) for pair in pairs)
    return next(filter(None, lines), None if len(pairs) == len(good) else node.line)


def _last_line(node: Node) -> int:
    items = list(node.value.values()) if isinstance(node.value, dict) else node.value
    return _last_line(items[-1]) if isinstance(items, list) and items else node.line
