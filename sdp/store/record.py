"""What a commit leaves as proof: the seal on its last log line, and a copy of its state and lines."""

import json
from typing import Any, NamedTuple

from sdp.model.codec import digest
from sdp.model.state import FORMAT

Line = dict[str, Any]
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)  # from data of a wrong shape


class Seal(NamedTuple):
    rev: int
    state: str  # digest of all but the settings
    settings: dict[str, Any]  # in full, since the state file's may have been edited
    prev: str  # the chain of the commit before
    chain: str  # digest of this commit's lines, `prev` included


START = Seal(0, "", {}, "", "")


class Record(NamedTuple):
    state: dict[str, Any]
    log: list[Line]
    yaml: str  # digest of the state file as it was written

    @property
    def seal(self) -> Seal:
        return Seal(self.log[-1]["rev"], **self.log[-1]["seal"])

    def data(self) -> dict[str, Any]:
        return {"sdp_format": FORMAT, **self._asdict()}


def state_digest(state: dict[str, Any]) -> str:
    return digest({key: value for key, value in state.items() if key != "settings"})


def seal_of(line: Line) -> Seal | None:
    try:
        seal = Seal(line["rev"], **line["seal"])
    except MALFORMED:
        return None
    return seal if [type(part) for part in seal] == [type(part) for part in START] else None


def chain_of(lines: list[Line]) -> str:
    return digest([*lines[:-1], {**lines[-1], "seal": {**lines[-1]["seal"], "chain": ""}}])


def sealed(events: list[Line], state: dict[str, Any], prev: str) -> list[Line]:
    lines = [{**event, "rev": state["revision"]} for event in events]
    for line in lines:
        line.pop("seal", None)
    lines[-1]["seal"] = {"state": state_digest(state), "settings": state.get("settings", {}), "prev": prev}
    stored: list[Line] = unpack(pack(lines))  # the chain is of the lines as they will be read
    stored[-1]["seal"]["chain"] = chain_of(stored)
    return stored


def pack(data: Any) -> bytes:
    # Escapes would join two lone surrogates into one character.
    return json.dumps(data, ensure_ascii=False).encode("utf-8", "surrogatepass")


def unpack(data: bytes | None) -> Any:
    """Reads a stored record. None for a missing or damaged file."""
    try:
        return json.loads(data or b"")
    except MALFORMED:
        return None


def record_from(data: Any) -> Record | None:
    """The record that plain data holds, or None unless it agrees with its own seal."""
    try:
        record = Record(data["state"], data["log"], data["yaml"])
        seal = seal_of(record.log[-1])
        if not seal or data["sdp_format"] != FORMAT or record.state.get("settings", {}) != seal.settings:
            return None
        found = (record.state["revision"], state_digest(record.state), chain_of(record.log))
    except MALFORMED:
        return None
    return record if found == (seal.rev, seal.state, seal.chain) else None
