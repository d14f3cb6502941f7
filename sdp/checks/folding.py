"""Text with case, width and accents taken out, and the way back to where each character stood."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

# Chinese, Japanese, Korean, Thai, Lao, Burmese and Khmer: a name there has no space after it.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff"
    "\U00020000-\U0003ffff"
)
_PLAIN = dict(zip("‘’ʼ´“”−ıłøđ\u2028", "''''\"\"-ilod\n", strict=True)) | {"\u2029": "\n\n"}
_MARKS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
_INVISIBLE = re.compile("[\xad\u200b-\u200d\u2060-\u2064\ufeff]+")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0xA0: 0x20, 0x3000: 0x20}
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_WRAPPED = re.compile(f"[{UNSPACED}][^\\S\\n]*\\n[^\\S\\n]*[{UNSPACED}]")


class _Table(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = folded = _fold_char(chr(code))
        return folded


def _fold_char(char: str) -> str:
    category = unicodedata.category(char)
    if char in _PLAIN:
        return _PLAIN[char]
    if category == "Cf":
        return ""
    if category == "Pd":
        return "-"
    if char in "™℠":  # or `Acme™` would become the word `acmetm`
        return char
    plain = _MARKS.sub("", unicodedata.normalize("NFKD", char).casefold())
    return "".join(_PLAIN.get(part, part) for part in plain)


_TABLE = _Table()


def fold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_TABLE)


class _Offsets:
    def __init__(self, edits: Iterable[tuple[int, int, int]]) -> None:
        """Each edit is the start and end of a piece of the old text, and that piece's new length."""
        self._new, self._old = [0], [0]
        shift = 0
        for start, end, length in edits:
            for extra in range(1, length):
                self._new.append(start + shift + extra)
                self._old.append(start)
            shift += length - (end - start)
            self._new.append(end + shift)
            self._old.append(end)

    def back(self, offset: int) -> int:
        index = bisect_right(self._new, offset) - 1
        return self._old[index] + offset - self._new[index]


class View:
    """A form of some text that can be searched. This one is the text as it stands."""

    def __init__(self, source: str) -> None:
        self.text = source

    def back(self, offset: int) -> int:
        return offset

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.back(start), self.back(end - 1) + 1


class Folded(View):
    def __init__(self, source: str) -> None:
        self.source = source
        self.text = fold(source)

    def back(self, offset: int) -> int:
        return self._offsets.back(offset)

    @cached_property
    def _offsets(self) -> _Offsets:
        odd = [char for char in set(self.source) if len(fold(char)) != 1]
        gone = "".join(char for char in odd if not fold(char))
        grown = "".join(char for char in odd if fold(char))
        pieces = re.finditer(f"[\u200b{gone}]+|[ß{grown}]", self.source)  # neither class may be empty
        return _Offsets((*piece.span(), len(fold(piece[0]))) for piece in pieces)


class Unwrapped(View):
    """The folded text, with each paragraph on one line and single spaces."""

    def __init__(self, folded: Folded) -> None:
        self._folded = folded
        edits = []

        def space(found: re.Match[str]) -> str:
            start, end = found.span()
            joined = _WRAPPED.fullmatch(folded.text, start - 1, end + 1)
            new = "" if joined else "\n" if found[0].count("\n") > 1 else " "
            edits.append((start, end, len(new)))
            return new

        self.text = _SPACES.sub(space, folded.text)
        self._offsets = _Offsets(edits)

    def back(self, offset: int) -> int:
        return self._folded.back(self._offsets.back(offset))


class Displayed(View):
    """The text without zero-width characters, and with full-width ones narrowed. Case is kept."""

    def __init__(self, source: str) -> None:
        self.text = source if source.isascii() else _INVISIBLE.sub("", source).translate(_NARROW)
        self._source = source

    def back(self, offset: int) -> int:
        return self._offsets.back(offset)

    @cached_property
    def _offsets(self) -> _Offsets:
        return _Offsets((*piece.span(), 0) for piece in _INVISIBLE.finditer(self._source))
