"""The cited part of a BibTeX file. Entries are cut out as they stand, and are not parsed."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

_START = re.compile(r"(?m)(?:^|(?<=\}))[ \t]*(@[ \t]*(\w+)\s*([{(])\s*([^,=\s{}]*))")
_REFERENCE = re.compile(
    r'(?i)\b(?:crossref|xref|xdata|related|entryset)\s*=\s*[{"]([^{}"]*)|\\cite\w*\{([^{}]*)'
)
_ALIASES = re.compile(r'(?i)\bids\s*=\s*[{"]([^{}"]*)')
_BRACE = re.compile(r"[{}]")


class _Entry(NamedTuple):
    kind: str
    key: str  # in lower case
    start: int
    text: str

    @property
    def name(self) -> tuple[bool, str]:
        return self.kind == "string", self.key


def cited_part(whole: str, cited: Collection[str]) -> str:
    return "\n".join(entry.text + "\n" for entry in _shown(_entries(whole), cited))


def restored(whole: str, text: str, cited: Collection[str]) -> str:
    """The whole file with the edits: a shown entry is replaced or removed in place, and new ones go last."""
    entries, new = _entries(whole), _entries(text, to_next=True)
    parts, at = [], 0
    for entry in _shown(entries, cited):
        edited = next((one for one in new if one.name == entry.name), None)
        parts += [whole[at : entry.start], edited.text if edited else ""]
        at = entry.start + len(entry.text)
        if edited:
            new.remove(edited)
    lead = text[: first.start()].strip() if (first := _START.search(text)) else text.strip()
    added = [one for one in (lead, *(entry.text for entry in new)) if one not in whole]
    kept = "".join([*parts, whole[at:]])
    return kept + "\n" * bool(added and kept[-1:] not in "\n") + "".join(f"\n{one}\n" for one in added)


def _entries(text: str, *, to_next: bool = False) -> list[_Entry]:
    """The file's entries. With `to_next`, each has what follows its closing brace, so no edit is dropped."""
    found = []
    for start, following in pairwise([*_START.finditer(text), None]):
        assert start
        body = text[start.start(1) : following.start() if following else None].rstrip()
        body = body if to_next or start[3] == "(" else _to_closing_brace(body)
        found.append(_Entry(start[2].lower(), start[4].lower(), start.start(1), body))
    return found


def _to_closing_brace(text: str) -> str:
    depth = 0
    for brace in _BRACE.finditer(text):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return text[: brace.end()]
    return text


def _shown(entries: list[_Entry], cited: Collection[str]) -> list[_Entry]:
    """The cited entries, those that they refer to, and the abbreviations that any of them uses."""
    by_key: dict[str, list[_Entry]] = {}
    for entry in (one for one in entries if one.kind not in ("comment", "string", "preamble")):
        for key in (entry.key, *_keys(_ALIASES, entry.text)):
            by_key.setdefault(key, []).append(entry)
    wanted = list(by_key if "*" in cited else map(str.lower, cited))
    shown = {entry for entry in entries if entry.kind == "preamble"}
    for key in wanted:
        for entry in by_key.pop(key, ()):
            shown.add(entry)
            wanted += _keys(_REFERENCE, entry.text)
    words = {word for entry in shown for word in re.findall(r"[=#]\s*([\w:.+-]+)", entry.text.lower())}
    return [entry for entry in entries if entry in shown or (entry.kind == "string" and entry.key in words)]


def _keys(field: re.Pattern[str], text: str) -> list[str]:
    lists = (found[found.lastindex or 0] for found in field.finditer(text))
    return [key.strip().lower() for keys in lists for key in keys.split(",")]
