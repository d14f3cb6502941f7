"""Hiding secrets in a report, which is written to be passed on."""

import re
from bisect import bisect_right

from sdp.checks.secrets import secret_values
from sdp.workspace.transaction import Transaction

MASK = "••••"
_ESCAPE = re.compile(r"\\(?=[^\w\s])|&#8203;")  # what Markdown's escaping puts into a text
_OPENING = 8  # characters of a secret that tell it, where a line was cut


class Masker:
    """Masks the secrets that a text holds. It knows the work's, so also one that is quoted with no name."""

    def __init__(self, txn: Transaction) -> None:
        works = [txn.work(number) for number in {min(1, txn.state.version), txn.state.version}]
        texts = {text for work in works for text in (*work.files.values(), *work.base.values())}
        self._known = {value for text in texts for value in secret_values(text)}

    def __call__(self, text: str) -> str:
        plain = _ESCAPE.sub("", text)
        spans = sorted(span for value in self._known | secret_values(plain) for span in _spans(plain, value))
        # Where each escape stood in `plain`, and how much longer `text` is from there on.
        places, shifts = list[int](), [0]
        for escape in _ESCAPE.finditer(text) if spans else ():
            places.append(escape.start() - shifts[-1])
            shifts.append(shifts[-1] + len(escape[0]))
        pieces, done = [], 0
        for start, end in spans:
            start, end = (at + shifts[bisect_right(places, at - 1)] for at in (start, end))
            if start >= done:
                pieces += [text[done:start], MASK]
            done = max(done, end)
        return "".join([*pieces, text[done:]])


def _spans(text: str, value: str) -> list[tuple[int, int]]:
    """Where the value stands, whole or cut short by `…`."""
    found, at = [], -1
    while (at := text.find(value[:_OPENING], at + 1)) >= 0:
        there = text[at : at + len(value)]
        start, cut, _ = there.partition("…")
        if there == value:  # a URL's `:` and `@` stay
            found.append((at + value.startswith(":"), at + len(value) - (value[0] + value[-1] == ":@")))
        elif cut and value.startswith(start):
            found.append((at, at + len(start)))
    return found
