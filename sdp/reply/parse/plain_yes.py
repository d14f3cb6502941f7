"""Judges whether a word that settles something stands alone. It looks at form, so it holds in any language.

Texts here have ASCII punctuation.
"""

import re
from enum import IntEnum
from unicodedata import category

from sdp.reply.clean.no_findings import is_none

_TICKS = "✅✔✓☑🟢👍🔧🛠🎉"
_LAYOUT = " \n*_`#-–—•·[]()<>|:=→.,;+&"
_EMPTY_BOX = re.compile(r"[\[(][ -]*[\])]")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")
_CLAUSE = re.compile(r"(?:[^.!)\n]|\.(?=\w))*")


class Yes(IntEnum):
    NO = 0  # it settles nothing, and is asked for again
    DOUBTFUL = 1  # it counts, and the person is warned
    PLAIN = 2


def how_plain(before: str, joint: str, rest: str, *, claims: bool = False) -> Yes:
    """Judges what stands before the word, what ends it, and the text after that. See `Word.claims`."""
    around = re.sub(r"(?<=\S)!", "", f"{before}x{joint}")
    if _EMPTY_BOX.search(before) or not all(c.isalnum() or c in _LAYOUT + _TICKS for c in around):
        return Yes.NO
    mark = joint.rstrip(" ")[-1:]
    stopped = mark in (".", "!", "\n")  # the word did stand alone, so a sign after it is worth no paste
    if opens_with_sign(joint + rest):
        return Yes.DOUBTFUL if stopped else Yes.NO
    if stopped and has_sign(rest.partition("\n")[0].rstrip(" .!*_\ufe0f")[-1:]):
        return Yes.DOUBTFUL  # "resolved. Nein ❌"
    clause = next(_CLAUSE.finditer(rest))[0]
    if not mark or mark not in ",;(:—–-" or not (size := _size(clause)):
        return Yes.PLAIN
    if is_none(clause) and size > 2:  # "pass (no blocking findings)"
        return Yes.PLAIN
    if mark in "—–-":  # before a whole sentence, a dash is a full stop
        return Yes.PLAIN if size > 5 else Yes.DOUBTFUL
    # A few words are too few for a reason, so they qualify the word; unless they point to some place.
    qualifies = size <= (2 if mark == ":" else 3) and not re.search(r"[\d`]", clause)
    return Yes.NO if qualifies and not claims else Yes.DOUBTFUL


def has_sign(text: str) -> bool:
    """Whether the text holds an empty box, or any symbol other than a tick."""
    return bool(_EMPTY_BOX.search(text)) or any(
        char in "×¬≠" or (category(char) == "So" and char not in _TICKS) for char in text
    )


def opens_with_sign(text: str) -> bool:
    lead = re.split(r"[\w\"`]", text, maxsplit=1)[0]
    return has_sign(lead) or "?" in lead


def _size(clause: str) -> float:
    """Counts words. In a script without spaces, three characters make about two."""
    spaced = sum(any(map(str.isalnum, word)) for word in _UNSPACED.sub(" ", clause).split())
    return spaced + len(_UNSPACED.findall(clause)) / 1.5
