"""Reads a state file that may have been edited, and says what is wrong with one that is refused."""

import re
from typing import Any, NamedTuple

from sdp.model.errors import InputError, StoreError
from sdp.model.state import FORMAT
from sdp.store.layout import LOG, MAX_STATE_BYTES
from sdp.store.record import Seal, state_digest
from sdp.store.safe_yaml import Node, parse_yaml
from sdp.text.decode import decode, unusual_encoding

RESTORE = "`sdp doctor --restore` brings the last good state back and keeps this file under another name."
_UNDO = f"Undo the edit. Or: {RESTORE}"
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
            raise self._misshapen("`settings:` must hold lines of the form `name: value`", section)
        edits = {}
        for name, node in section.value.items():
            if name in committed and _same(node, committed[name]):
                continue
            if not isinstance(node.value, str):
                raise self._misshapen(f"the setting {name[:60]!r} must be a single value", node)
            edits[name] = (node.value, node.line)
        return edits

    def _misshapen(self, cause: str, node: Node) -> StoreError:
        return StoreError(cause, f"Correct that line. Or: {RESTORE}", source=self.source, line=node.line)

    def refusal(self, seal: Seal, good: dict[str, Any] | None) -> StoreError:
        """Why it does not match `seal`. `good` is the state that does, if a copy is at hand."""
        if self.intact:
            log = f"is at revision {seal.rev}" if seal.rev else "is missing or empty"
            revision = self.state.get("revision")
            log = "records another state for it" if revision == seal.rev else log
            return StoreError(
                f"this is revision {revision}, but {LOG} {log}",
                f"If the folder is being synced, let that finish. Otherwise: {RESTORE}",
                source=self.source,
                line=self.nodes.get("revision", self.nodes["digest"]).line,
            )
        if "digest" not in self.nodes:
            end = _last_line(Node(self.nodes, 1))
            return StoreError("the file is cut short", RESTORE, source=self.source, line=end)
        cause = "the file was edited outside `settings:`"
        if self.encoding:
            cause += f", or is not in {self.encoding}, as which it was read: save it as UTF-8"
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
        next_step = f"{error.next_step} Or: {RESTORE}"
        raise StoreError(error.cause, next_step, source=source, line=error.line) from None
    if not isinstance(top.value, dict) or "format" not in top.value:
        cause = "the file has no `format:` line: it is cut short, or was overwritten"
        raise StoreError(cause, RESTORE, source=source, line=top.line)
    _check_format(top.value["format"], source)
    state = {key: _typed(node) for key, node in top.value.items() if key not in _FRAME}
    return StateFile(source, top.value, state, state_digest(state), unusual_encoding(decode(data).encoding))


def _check_format(node: Node, source: str) -> None:
    number = _typed(node._replace(bare=True))
    if type(number) is int and number > FORMAT:
        cause = f"the project has format {number}, and this sdp knows only format {FORMAT}"
        raise NewerFormat(cause, "Install a newer sdp.", source=source, line=node.line)
    if number != FORMAT:
        raise StoreError(f"`format:` must be {FORMAT}", _UNDO, source=source, line=node.line)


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
