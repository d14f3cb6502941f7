"""Messages as a page or a report words them: in the reader's language, and with no command."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from string import Formatter
from typing import Any

from sdp.messages import FOLDER, Message, MessageInfo, entry, info, joined, table

# The keys of results under which a message stands as the bare English that was stored.
_STORED = re.compile("cause|lacks|left_out|message|next_step|notices|problem|reason")
# The facts that may hold such a message. No other is searched, as it may be a user's own text.
_INNER = re.compile(f"{_STORED.pattern}|allowed|fault|fork|more|other|under|warning|what|where|why")
# The facts that are names of the protocol's. `terms.json` has a language's words for them.
_TERMS = re.compile("by|claimed|decision|flow|kind|outcome|risk|role|seat|stage|was|word")
_LONGEST = 2000  # characters of a text that is held against the wordings
_MOST_PARTS = 6  # of a text that is taken apart


def worded(text: str, lang: str, place: str = "page") -> str:
    """The page's wording of a message, or the report's. Any other text stays as it is."""
    if not isinstance(text := recognise(text), Message):
        return text
    own = entry(text.code, lang)
    facts = {name: _fact(name, fact, lang) for name, fact in text.facts.items()}
    return str(own.get(place, own.get("page", own["text"]))).format(**facts)


def wordings(result: object, lang: str) -> dict[str, MessageInfo]:
    """Each message in a result, by its English text: its code and actions, and the page's wording."""
    found = (recognise(text) for text in _messages(result))
    return {
        str(one): {**info(one), "text": worded(one, lang).strip()}
        for one in found
        if isinstance(one, Message)
    }


def recognise(text: str) -> str:
    """Turns a stored English text back into its `Message`. Any other text is returned as it is.

    The longest wording that fits wins. It may follow a place or a cause, and each line counts by itself.
    """
    if isinstance(text, Message):
        return text
    if "\n" in text.strip():
        lines = joined(map(recognise, text.split("\n")), "\n")
        return lines if lines == text else text
    if len(text) > _LONGEST:
        return text
    for code, literals, pattern in _patterns():
        if all(part in text for part in literals) and (found := re.fullmatch(pattern, text)):
            message = str.__new__(Message, text)
            message.code = code
            message.facts = {name: _Shown(fact) for name, fact in found.groupdict().items()}
            return message
    if text.count(": ") + text.count(". ") > _MOST_PARTS:
        return text
    cause, _, rest = text.partition(". ")
    if rest and isinstance(next_step := recognise(rest), Message):
        return Message("common.then", cause=cause, next_step=next_step)
    place, _, rest = text.partition(": ")
    if rest and isinstance(cause := recognise(rest), Message):
        return Message("common.at", place=place, cause=cause)
    return text


class _Shown(str):
    """A fact as a text shows it, with its quotes or its separators of thousands in place."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)

    def __format__(self, spec: str) -> str:
        return str(self)


def _fact(name: str, fact: object, lang: str) -> object:
    if isinstance(fact, Message) or (isinstance(fact, str) and _INNER.fullmatch(name)):
        return worded(fact, lang)
    return table("terms", lang).get(fact, fact) if _TERMS.fullmatch(name) and lang != "en" else fact


def _messages(value: Any, stored: bool = False) -> Iterator[str]:
    if isinstance(value, str):
        yield from [value] if stored or isinstance(value, Message) else ()
    elif isinstance(value, Mapping) and value.keys() == MessageInfo.__annotations__.keys():
        yield _restored(value)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            if stored and isinstance(item, str):  # what is left out, by name
                yield from (key, item)
            else:
                yield from _messages(item, bool(_STORED.fullmatch(str(key))))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _messages(item, stored)


def _restored(data: Mapping[str, Any]) -> str:
    facts = {
        name: _restored(fact) if isinstance(fact, dict) else fact for name, fact in data["facts"].items()
    }
    return Message(data["code"], **facts) if data["code"] else str(data["text"])


def codes() -> list[str]:
    areas = sorted(path.stem for path in (FOLDER / "en").glob("*.json"))
    return [f"{area}.{name}" for area in areas for name in table(area, "en")]


@cache
def _patterns() -> list[tuple[str, list[str], str]]:
    """Each code with the fixed parts of its wording and a pattern for all of it, the most telling first."""
    found = []
    for code in codes():
        parts = list(Formatter().parse(entry(code)["text"]))
        literals, pattern = [literal for literal, *_ in parts], ""
        words = len(re.findall("[A-Za-z]+", " ".join(literals)))
        # A wording of one word would fit other people's sentences, so its blanks take none.
        any_text = ".*?" if words > 1 else "(?:(?![a-z] ).)*?"
        for literal, name, *_ in parts:
            blank = f"(?P={name})" if f"(?P<{name}>" in pattern else f"(?P<{name}>{any_text})"
            pattern += re.escape(literal) + (blank if name else "")
        needed = set(re.findall(r"\{(\w+)", str([entry(code), entry(code, "zh")])))
        if words and needed <= {name for _, name, *_ in parts}:  # else the text lacks some of its facts
            found.append((code, literals, pattern))
    return sorted(found, key=lambda one: -len("".join(one[1])))
