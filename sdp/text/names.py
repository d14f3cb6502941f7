"""Finds the member that a written name stands for. A name that could be two members' is nobody's."""

import re
from collections.abc import Sequence
from itertools import islice
from unicodedata import normalize

from sdp.text.prose import ascii_marks, key, without_accents

_ASIDE = re.compile(r"(?<=\S) ?[(\[]| ?[—–,:;|]| -+ | / ")
_TOGETHER = re.compile(r"\W*(?:(?:and|with)\b|[&+和与])", re.IGNORECASE)


def words(text: str) -> list[str]:
    """Lists the words of a name, without case, accents and punctuation."""
    return re.findall(r"[^\W_]+", without_accents(text[:300]))


def holds(text: str, name: str) -> bool:
    if "".join(words(name)).isascii():
        return f" {' '.join(words(name))} " in f" {' '.join(words(text))} "
    return key(name) in key(text)  # Chinese has no spaces


def whose(written: str, names: Sequence[str], *, short: bool = True) -> str | None:
    """Finds the member that a name means: `Bo - finance` is Bo. With `short`, a lone `Ann` is Ann Lee."""
    written = ascii_marks(normalize("NFC", written[:300]))
    cuts = [len(written), *reversed([found.start() for found in islice(_ASIDE.finditer(written), 2)])]
    for cut in cuts:
        head, aside = written[:cut], written[cut:].strip()
        if fitting := _fitting(head, names, short=short):
            others = any(holds(aside, name) for name in names if name != fitting[0])
            # "Bo (answering Ann)" is one speaker; "Bo, Ann" is two.
            joint = others and (aside[0] not in "([" or _TOGETHER.match(aside))
            return fitting[0] if len(fitting) == 1 and not joint else None
    return None


def owners(written: Sequence[str], names: Sequence[str]) -> list[str | None]:
    """Finds the member for each name in one reply. Beside a section of Ann Lee, `Ann` is someone else."""
    in_full = {one: whose(one, names, short=False) for one in set(written)}
    in_short = {one: whose(one, names) for one in in_full}
    taken = set(in_full.values())
    return [in_full[one] if in_short[one] in taken else in_short[one] for one in written]


def _fitting(written: str, names: Sequence[str], *, short: bool) -> list[str]:
    own = words(written)
    ends = (name for name in names if own in (words(name)[: len(own)], words(name)[-len(own) :]))
    return same_names(written, names) or (list(ends) if own and short else [])


def same_names(written: str, names: Sequence[str]) -> list[str]:
    """Lists the names with these very letters, or else those with the same letters less accents."""
    plain = "".join(words(written))
    exact = [name for name in names if plain and key(name) == key(written)]
    return exact or [name for name in names if plain and "".join(words(name)) == plain]
