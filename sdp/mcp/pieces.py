"""Long results go out in pieces, since hosts cut a tool's output, some of them in the middle."""

import threading
from itertools import count

from sdp.model.errors import InputError

PIECE_BYTES = 8000  # with its note, under the smallest limit that a host is known to have: 10 KiB
_KEPT = 16


def split(text: str, limit: int) -> list[str]:
    """Splits text into pieces of at most `limit` bytes, at a line's end if one is in the second half."""
    data, pieces, start = text.encode("utf-8", "replace"), [], 0
    while len(data) - start > limit:
        end = data.rfind(b"\n", start + limit // 2, start + limit) + 1 or start + limit
        while data[end] & 0xC0 == 0x80:  # inside a character
            end -= 1
        pieces.append(data[start:end].decode())
        start = end
    return [*pieces, data[start:].decode()]


class Pieces:
    """Keeps the latest long results, so that all pieces of one are of the same moment."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._kept: dict[int, list[str]] = {}
        self._numbers = count(1)
        self._lock = threading.Lock()

    def first(self, text: str) -> list[str]:
        """Returns the blocks of a tool's result: all of it, or its first piece and a note on the rest."""
        pieces = split(text, self._limit)
        if len(pieces) == 1:
            return pieces
        with self._lock:
            number = next(self._numbers)
            self._kept[number] = pieces
            if len(self._kept) > _KEPT:
                del self._kept[next(iter(self._kept))]
        return _blocks(number, pieces, 1)

    def more(self, result: int, piece: int) -> list[str]:
        """Read another piece of a long result. The pieces join up exactly, with nothing between them."""
        with self._lock:
            if result not in self._kept:
                raise InputError(f"result {result} is not kept", "Call the tool that gave it again.")
            pieces = self._kept[result] = self._kept.pop(result)
        if not 1 <= piece <= len(pieces):
            raise InputError(f"there is no piece {piece}", f"Name one from 1 to {len(pieces)}.")
        return _blocks(result, pieces, piece)


def _blocks(result: int, pieces: list[str], piece: int) -> list[str]:
    go_on = f"Go on with more(result={result}, piece={piece + 1})." if piece < len(pieces) else "The end."
    return [pieces[piece - 1], f"[sdp: piece {piece} of {len(pieces)}. {go_on}]"]
