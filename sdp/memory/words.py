"""Text as search terms. FTS5's own tokenizers find neither 缓存 inside a sentence, nor đường as `duong`."""

import re

from sdp.text.prose import without_accents

_UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
_RUN = re.compile(rf"([{_UNSPACED}]+)|([^\W_{_UNSPACED}]+)")
_COMMON = frozenset(
    re.findall(
        r"\S+",
        "a an and are as at be but by can do does for from has have how if in is it its no not of on or our "
        "should so than that the their then there this to was we what when which why will with would you "
        "any best better i later my need now us use vs whether yet "
        "我们 是否 应该 这个 一个 什么 如何 可以 现在 以后 还是 要不要",
    )
)
_COMMON_CHINESE = re.compile("|".join(sorted(word for word in _COMMON if not word.isascii())))


def index_terms(text: str) -> list[str]:
    """A text's terms for the index. Chinese goes in as characters and pairs, so any word is found."""
    return [
        term
        for run, word in _RUN.findall(without_accents(text))
        for term in ((word,) if word else (*run, *_pairs(run)))
    ]


def query_terms(text: str) -> list[str]:
    """A query's terms. Common words count only where it has no others."""
    runs = _RUN.findall(without_accents(text))
    terms = list(dict.fromkeys(term for run, word in runs for term in _pairs(run) or [run or word]))
    return [term for term in terms if term not in _COMMON] or terms


def topic_terms(text: str) -> list[str]:
    """What a question is about. Common Chinese words go first, so that no pair straddles one."""
    return [term for term in query_terms(_COMMON_CHINESE.sub(" ", text)) if term not in _COMMON]


def _pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run) - 1)]
