"""Finds the places that a text speaks of when it quotes none, by the rare words that they share."""

import math
import re
from collections.abc import Sequence

from sdp.work.portions.pages import Piece

_WORD = re.compile(r"(?=([\u3040-\u9fff]{2}))|([^\W\u3040-\u9fff]{3,})")  # without spaces, pairs of signs
_WINDOW = 1000
_MOST_WORDS = 40


class WordSearch:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._windows = [
            Piece(page, at, min(at + _WINDOW, stop))
            for page, start, stop in pieces
            for at in range(start, stop, _WINDOW)
        ]
        self._texts = [f"{window.page.name} {window.text}".lower() for window in self._windows]

    def nearest(self, text: str, count: int = 1) -> list[Piece]:
        """The windows that are most like the text, the best first. None that shares no word."""
        words = dict.fromkeys(pair or word for pair, word in _WORD.findall(text.lower()))
        scores: dict[int, float] = {}
        for word in list(words)[:_MOST_WORDS]:
            holding = [at for at, window in enumerate(self._texts) if word in window]
            for at in holding:
                scores[at] = scores.get(at, 0) + math.log(1 + len(self._texts) / len(holding)) ** 2
        return [self._windows[at] for at in sorted(scores, key=lambda at: (-scores[at], at))[:count]]
