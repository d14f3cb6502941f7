"""Messages as a page or a report words them: in the reader's language, and with no command."""

from typing import Any

from sdp.messages import LANGUAGES, Action, Message, actions, each_text, entry, table

# The facts that are names of the protocol's. `terms.json` has a language's words for them.
_TERMS = (
    "by",
    "claimed",
    "decision",
    "flow",
    "gate",
    "kind",
    "outcome",
    "risk",
    "role",
    "seat",
    "stage",
    "was",
    "word",
)


def worded(text: str, lang: str, place: str = "page") -> str:
    """The page's wording of a message, or the report's. Any other text stays as it is."""
    if not isinstance(text, Message) or lang not in LANGUAGES:
        return text
    own, terms = entry(text.code, lang), table("terms", lang) if lang != "en" else {}
    facts = {name: worded(fact, lang, place) for name, fact in text.facts.items()}
    facts |= {name: terms.get(facts[name], facts[name]) for name in _TERMS if name in facts}
    return str(own.get(place, own.get("page", own["text"]))).format(**facts)


def for_page(result: object, lang: str) -> dict[str, Any]:
    """A result with each message in the page's wording, and by that wording, the actions that it opens."""
    opened: dict[str, list[Action]] = {}

    def shown(text: str) -> str:
        if not isinstance(text, Message):
            return text
        wording = worded(text, lang).strip()
        if found := actions(text):
            opened[wording] = found
        return wording

    return {"result": each_text(result, shown), "actions": opened}
