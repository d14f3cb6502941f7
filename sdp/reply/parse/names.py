"""Which member a name in a reply stands for. A name that could be two members' is nobody's."""

import re
from collections.abc import Sequence
from itertools import islice
from unicodedata import normalize

from sdp.text.prose import fold, key

_ASIDE = re.compile(r"(?<=\S) ?[(\[]| ?[—–,:;|]| -+ | / ")
_TOGETHER = re.compile(r"\W*(?:(?:and|with)\b|[&+和与])", re.IGNORECASE)


def words(text: str) -> list[str]:
    """Without case, accents and punctuation."""
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", normalize("NFKD", text[:300])).casefold())


def holds(text: str, name: str) -> bool:
    if "".join(words(name)).isascii():
        return f" {' '.join(words(name))} " in f" {' '.join(words(text))} "
    return key(name) in key(text)  # Chinese has no spaces


def whose(written: str, names: Sequence[str], *, short: bool = True) -> str | None:
    """`Bo - finance` is Bo, and `Jose` is José. With `short`, `Ann` is Ann Lee, if no other is an Ann."""
    written = fold(normalize("NFC", written[:300]))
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
    """For all the names in one reply. Beside a section of Ann Lee, `Ann` is someone else."""
    in_full = {one: whose(one, names, short=False) for one in set(written)}
    in_short = {one: whose(one, names) for one in in_full}
    taken = set(in_full.values())
    return [in_full[one] if in_short[one] in taken else in_short[one] for one in written]


def _fitting(written: str, names: Sequence[str], *, short: bool) -> list[str]:
    own = words(written)
    if not own:
        return []
    return (
        [name for name in names if key(name) == key(written)]
        or [name for name in names if "".join(words(name)) == "".join(own)]
        or [name for name in names if short and own in (words(name)[: len(own)], words(name)[-len(own) :])]
    )
