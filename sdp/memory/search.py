"""Finding the passages that fit a query. The index lives in memory, so there is none to go stale."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing

from sdp.memory.words import index_terms, query_terms, topic_terms
from sdp.model.errors import InputError
from sdp.model.flow_data import Passage

PASSAGE_CHARS = 700
_MOST_TERMS = 300
# Where a passage had best end: at a paragraph, a line, a sentence, a word.
_BREAKS = tuple(re.compile(rf"(?s).*(?:{end})") for end in (r"\n\s*\n", r"\n", r"[.!?] |[。！？]", r"\s"))


def passages(source: str, text: str) -> Iterator[Passage]:
    """Cuts a text into passages, which hold all of it between them."""
    start, line = 0, 1
    while start < len(text):
        end = start + PASSAGE_CHARS
        if end < len(text):
            breaks = (pattern.match(text, start + PASSAGE_CHARS // 3, end) for pattern in _BREAKS)
            end = next((found.end() for found in breaks if found), end)
        piece = text[start:end]
        if piece.strip():
            blank = piece[: len(piece) - len(piece.lstrip())].count("\n")
            yield Passage(source=source, line=line + blank, text=piece.strip())
        start, line = end, line + piece.count("\n")


def search(among: Sequence[Passage], query: str, limit: int, *, least: int = 1) -> list[Passage]:
    """The passages that fit, the best first by BM25. Each must hold `least` of the query's terms."""
    terms = [f'"{term}"' for term in query_terms(query)[:_MOST_TERMS]]
    if not terms or not among or limit < 1:
        return []
    with closing(_index([passage["text"] for passage in among])) as index:
        found = _matches(index, " OR ".join(terms))
        if min(least, len(terms)) > 1:
            held = Counter(row for term in terms for row in _matches(index, term))
            found = [row for row in found if held[row] >= min(least, len(terms))]
    return [among[row] for row in found[:limit]]


def related(questions: Sequence[str], question: str) -> list[str]:
    """The questions that share with this one at least half the terms of the shorter of the two."""
    terms = topic_terms(question)[:_MOST_TERMS]
    with closing(_index(questions)) as index:
        held = Counter(row for term in terms for row in _matches(index, f'"{term}"'))
    return [
        other
        for row, other in enumerate(questions)
        if held[row] and 2 * held[row] >= min(len(terms), len(topic_terms(other)))
    ]


def _matches(index: sqlite3.Connection, expression: str) -> list[int]:
    rows = index.execute("SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rank, rowid", [expression])
    return [row[0] for row in rows]


def _index(texts: Sequence[str]) -> sqlite3.Connection:
    index = sqlite3.connect(":memory:")
    try:
        index.execute("CREATE VIRTUAL TABLE texts USING fts5(terms, content='', tokenize='porter ascii')")
    except sqlite3.OperationalError:
        index.close()
        raise InputError.of("team.no_fts") from None
    rows = ((row, " ".join(index_terms(text))) for row, text in enumerate(texts))
    index.executemany("INSERT INTO texts (rowid, terms) VALUES (?, ?)", rows)
    return index
