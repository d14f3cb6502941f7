"""What sdp says to a person: errors, next steps, warnings and notices, each under a code.

The code `gate.no_note` is the entry `no_note` of `en/gate.json`. An entry is the terminal's wording, or an
object: that `text`, the `actions` that it opens, and a wording for the `page` if the text names a command,
and for the `report` if it gives advice that only the one who decides can take. `zh/` holds the Chinese.
The files are JSON, since `sdp status` loads no YAML.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Self, TypedDict

FOLDER = Path(__file__).parent
LANGUAGES = ("en", "zh")


class Action(TypedDict):
    """Something that a person can do now. The terminal has a command for it, and the page a button."""

    name: str
    facts: dict[str, str]  # what it is about, such as the `point`


class MessageInfo(TypedDict):
    """A message as plain data."""

    code: str  # "" for a text that is not sdp's own
    text: str
    facts: dict[str, Any]  # numbers, texts, and the messages that stand inside this one
    actions: list[Action]


class Message(str):
    """The terminal's wording of a code, which keeps the code and its facts for the other doors.

    Put one inside another as a fact, or with `joined`: `+` and f-strings give bare English.
    """

    __slots__ = ("code", "facts")
    code: str
    facts: dict[str, Any]

    def __new__(cls, code: str, /, **facts: Any) -> Self:
        message = super().__new__(cls, entry(code)["text"].format(**facts))
        message.code, message.facts = code, facts
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.code,), self.facts


def each_text(data: Any, change: Callable[[str], str]) -> Any:
    """A copy of plain data with each of its texts changed, the keys too."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        return {each_text(key, change): each_text(item, change) for key, item in data.items()}
    return type(data)(each_text(item, change) for item in data) if type(data) in (list, tuple) else data


def joined(parts: Iterable[str], by: str = " ") -> str:
    """Like `by.join`, but the messages keep their codes. Empty parts are left out."""
    kept = [part for part in parts if part] or [""]
    if half := len(kept) // 2:
        return Message("common.joined", first=joined(kept[:half], by), by=by, rest=joined(kept[half:], by))
    return kept[0]


@lru_cache(maxsize=512)
def term(word: str) -> str:
    """One of sdp's fixed names, which `terms.json` translates."""
    return Message("common.term", word=word)


def first_few(names: Sequence[str], most: int) -> str:
    listed = joined(names[:most], ", ")
    return Message("common.and_more", listed=listed, count=len(names) - most) if names[most:] else listed


def info(text: str) -> MessageInfo:
    if not isinstance(text, Message):
        return MessageInfo(code="", text=text, facts={}, actions=[])
    facts = {
        name: info(fact) if isinstance(fact, Message) else plain_fact(fact)
        for name, fact in text.facts.items()
    }
    return MessageInfo(code=text.code, text=str(text), facts=facts, actions=actions(text))


def actions(*texts: object) -> list[Action]:
    """The actions that these messages open, with those of the messages inside them."""
    found = []
    for text in texts:
        if isinstance(text, Message):
            for name, about in entry(text.code).get("actions", {}).items():
                found.append(Action(name=name, facts={k: v.format(**text.facts) for k, v in about.items()}))
            found += actions(*text.facts.values())
    return [action for at, action in enumerate(found) if action not in found[:at]]


def entry(code: str, lang: str = "en") -> dict[str, Any]:
    area, _, name = code.partition(".")
    found = table(area, lang)[name]
    return found if isinstance(found, dict) else {"text": found}


@cache
def table(area: str, lang: str) -> Any:
    return json.loads((FOLDER / lang / f"{area}.json").read_bytes())


def plain_fact(fact: object) -> str | int | float:
    return fact if isinstance(fact, int | float) and not isinstance(fact, bool) else str(fact)
