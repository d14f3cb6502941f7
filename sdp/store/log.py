"""The audit log: one JSON object a line. Opening a project reads only its end."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from sdp.store import disk
from sdp.store.layout import LOG, TORN, unlinked
from sdp.store.record import START, Line, Seal, seal_of, unpack

_BLOCK = 8192


class Tail(Struct, frozen=True):
    seal: Seal = START  # the last one
    end: int = 0  # of that seal's line, before its line feed
    rest: bytes = b""  # all that follows

    @property
    def torn(self) -> bool:
        return bool(self.rest.strip()) or bool(self.end and not self.rest)


def tail(dir: Path, skip: int = 0) -> Tail:
    """Reads the log's last commit, or the one `skip` commits before it."""
    if not (dir / LOG).is_file():
        return Tail()
    with (dir / LOG).open("rb") as file:
        after: list[bytes] = []
        for end, raw in backwards(file):
            seal = seal_of(unpack(raw)) if b'"seal"' in raw else None
            if seal and not skip:
                return Tail(seal, end, b"\n".join([b"", *reversed(after)]))
            skip -= bool(seal)
            after.append(raw)
    return Tail(rest=b"\n".join(reversed(after)))


def backwards(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Each line with the offset of its end, last line first."""
    start = end = file.seek(0, os.SEEK_END)
    partial = b""
    while start:
        size = min(start, max(_BLOCK, len(partial)))
        start = file.seek(start - size)
        partial, *whole = (file.read(size) + partial).split(b"\n")
        for raw in reversed(whole):
            yield end, raw
            end -= len(raw) + 1
    yield end, partial


def numbered(dir: Path) -> Iterator[tuple[int, Line | None]]:
    """Each line with its number; None for one that cannot be read."""
    for number, raw in enumerate((disk.read(dir / LOG) or b"").split(b"\n"), 1):
        if raw.strip():
            line = unpack(raw)
            yield number, line if isinstance(line, dict) and {"at", "event", "rev"} <= line.keys() else None


def encode(lines: list[Line]) -> bytes:
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    for char in "\x85\u2028\u2029":  # some tools end a line at these
        text = text.replace(char, f"\\u{ord(char):04x}")
    return text.encode("utf-8", "backslashreplace")


def write_after(dir: Path, last: Tail, lines: list[Line]) -> None:
    """Makes `lines` all that follows the seal of `last`."""
    if last.end and not last.rest:
        disk.write_from(unlinked(dir, LOG), last.end, b"\n" + encode(lines))
    else:
        disk.write_from(unlinked(dir, LOG), last.end and last.end + 1, encode(lines))


def keep_torn(dir: Path, last: Tail, known: list[Line]) -> None:
    """Saves what follows the last seal before it is cut off, unless it is just the start of `known`."""
    torn = last.rest.replace(b"\r\n", b"\n").strip()
    if not encode(known).startswith(torn):
        path = unlinked(dir, TORN)
        disk.write_from(path, len(disk.read(path) or b""), torn + b"\n")
