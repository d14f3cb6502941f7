"""The lines that open a point or a field, built from the description of what is expected."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sdp.model import kinds
from sdp.model.kinds import Field, Prefix
from sdp.model.request import Expect
from sdp.text.prose import ascii_marks, key

# Ids that any reply may speak of. Where one was never asked, the reply is told so.
_COMMON = (*kinds.EXPOSED, *kinds.FINDINGS, kinds.CONSTRAINT, kinds.RULED_OUT)
# A finding under a name of the model's own, and the kind that the name makes plain.
OWN_NAMES = {
    "FINDING": "",
    "ISSUE": "",
    "PROBLEM": "",
    "CONCERN": "",
    "CRITICAL": kinds.BLOCK.kind,
    "NON-BLOCKING": kinds.SUGGEST.kind,
    "NIT": kinds.SUGGEST.kind,
}
# Bullets, numbers, boxes and emoji may come first. A quote mark or a strike-through may not.
_DECOR = r"[^\w>\"'~(]{0,24}+"
_NUMBERED = r"(?:\d{1,3}(?:[.)\u20e3]| ?\|)|\(\d{1,3}\)|x\])"
LEAD = rf"(?P<lead>{_DECOR}(?:{_NUMBERED}{_DECOR})?_{{0,2}})"
_DASH = r"[-–—_ ]"
_SUB = r"(?:(?:[a-z]|\.\d{1,2})(?=\*{0,2}:))?"  # BLOCK-1b: a second finding under a used id
_AFTER_ID = re.compile(
    r"(?P<close>[*_`\]]{0,4})(?: ?[^\w\s(\[:.,|*\"'—–)=→-]{1,2})? ?"
    r"(?:[(\[](?P<tag>[^()\[\]]{1,200})[)\]][*_`]{0,3})? *+"
    r"(?P<sep>:|[—–→=|]>?|-{1,2}>?(?= |$)|[.)](?!\d))?"
)
_AND = re.compile(r"[*_`\]]{0,3} ?(?:,? ?and |[,&/+和与及]) ?[*_`\[]{0,3}", re.IGNORECASE)
_LABEL = re.compile(
    LEAD + r"(?P<label>[^\W\d][\w -]{0,40}?)[*_`\]]{0,3}(?: ?\([^()]{1,40}\)\*{0,2})? *+(?::|[=|—–]|- |$)"
)
_SUMMING_UP = re.compile(r"^(?:final|overall|my|最终|总体|评审)")


class Id(NamedTuple):
    name: str
    number: int | None

    def __str__(self) -> str:
        return f"{self.name}-{self.number}" if self.number is not None else ""


class Opening(NamedTuple):
    ids: tuple[Id, ...]
    tag: str  # what stood in brackets after the id
    rest: str
    sure: bool  # false where a wrapped sentence could start like this too
    level: int  # of its heading, or 0
    row: bool


class Label(NamedTuple):
    field: Field
    rest: str
    exact: bool  # written as in the skeleton, or called final


class Grammar:
    def __init__(self, expect: Expect) -> None:
        self.kind = expect.kind
        self.asked = {known.id: known for known in expect.asked}
        self.known = {known.id: known for known in expect.known} | self.asked
        self.raises = {prefix.name: prefix for prefix in expect.kind.raises}
        self.takes_findings = any(prefix.kind in kinds.FINDING_KINDS for prefix in expect.kind.raises)
        theirs = [Prefix(name, "") for name in {id.rpartition("-")[0] for id in self.known} if name]
        own = [Prefix(name, "") for name in OWN_NAMES if self.takes_findings]
        prefixes = (*own, *_COMMON, *theirs, *expect.kind.raises)
        spellings = {spelling: p.name for p in prefixes for spelling in (*p.also, p.name)}
        self._names = {key(spelling): name for spelling, name in spellings.items()}
        name = _any(spellings)
        self._id = re.compile(
            rf"({name}) ?{_DASH}? ?(?:#|no\. ?)?(\d{{1,6}}){_SUB}(?![\da-z])", re.IGNORECASE
        )
        self._bare_id = re.compile(rf"({_any(self.raises)})(?:-[nNxX])?(?=\*{{0,2}}:)")
        self._lead = re.compile(LEAD)
        self.own_parts = {prefix.name: labels(prefix.parts) for prefix in expect.kind.raises}
        self.fields = labels(expect.kind.fields)
        self.parts = labels(part for prefix in (*_COMMON, *expect.kind.raises) for part in prefix.parts)
        one = rf"(?:{_any({*spellings.values()})})-\d{{1,6}}"
        self.mention = re.compile(one)
        self.joined_id = re.compile(rf"(?<![A-Za-z-])({one})(?:, {one}){{0,20}}(?: \([^()]{{1,40}}\))?:")
        self.joined_field = re.compile(rf"(?<![A-Za-z-])({_any(f.name for f in expect.kind.fields)}):")

    def opening(self, line: str) -> Opening | None:
        text = ascii_marks(line)
        lead = self._lead.match(text)
        ids, at = self._ids(text, lead.end()) if lead else ([], 0)
        after = _AFTER_ID.match(text, at) if ids else None
        if not lead or not after:
            return None
        marks, sep = lead[0].strip(), after["sep"] or ""
        level = len(marks) - len(marks.lstrip("#"))
        rest = _close_marks(line[after.end() :].strip(), marks, after["close"])
        if marks.count("`") == 1 and not after["close"] and rest.count("`"):
            return None  # a code span that starts a sentence
        if not sep and not level and not _may_be_title(rest, after):
            return None
        if not sep and level and rest[:1] == "'":
            return None
        if ids[0].name in OWN_NAMES and ids[0].name not in self.raises and "-" not in text[lead.end() : at]:
            return None  # "Issue 1:" is prose, which the reader of free reviews judges
        tag = line[slice(*after.span("tag"))] if after["tag"] else ""
        sure = bool(level or sep not in ("", ".", ")") or (marks and (sep or not rest or "[" in marks)))
        return Opening(tuple(ids), tag, rest, sure, level, sep == "|")

    def _ids(self, text: str, at: int) -> tuple[list[Id], int]:
        ids: list[Id] = []
        end = at
        while len(ids) < 50 and (found := self._id.match(text, at)) and key(found[1]) in self._names:
            ids.append(Id(self._names[key(found[1])], int(found[2])))
            end = found.end()
            if not (link := _AND.match(text, end)):
                break
            at = link.end()
        if not ids and (bare := self._bare_id.match(text, at)) and bare[1] in self.raises:
            return [Id(bare[1], None)], bare.end()
        return ids, end


def labels(fields: Iterable[Field]) -> dict[str, Field]:
    return {key(spelling): field for field in fields for spelling in (*field.also, field.name)}


def label(line: str, fields: dict[str, Field]) -> Label | None:
    """Reads the field that this line gives, as `NAME: value`, a table row or a heading."""
    found = _LABEL.match(ascii_marks(line)) if fields else None
    if not found:
        return None
    name = key(found["label"])
    field = fields.get(name) or fields.get(_SUMMING_UP.sub("", name))
    if not field:
        return None
    rest = _close_marks(line[found.end() :].strip(), found["lead"], found[0][found.end("label") :])
    exact = found["label"] == field.name or name not in fields or "#" in found["lead"]
    return Label(field, rest.strip("| ") if "|" in found["lead"] else rest, exact)


def _any(spellings: Iterable[str]) -> str:
    longest_first = sorted(spellings, key=len, reverse=True)
    return "|".join(f"{_DASH}?".join(map(re.escape, name.split("-"))) for name in longest_first) or "(?!)"


def _close_marks(rest: str, lead: str, closed: str) -> str:
    """Removes the end of an emphasis that began before the id."""
    mark = re.search(r"[*_]{1,3}$", lead)
    if not mark or mark[0] in closed:
        return rest
    return rest.replace(mark[0], "", 1).strip()


def _may_be_title(rest: str, after: re.Match[str]) -> bool:
    """Whether a title follows the bare id: "BLOCK-1 The cache is stale", not "BLOCK-1 must go first"."""
    if not rest or after["close"].endswith("]"):
        return True
    spaced = after.string[after.end() - 1] == " "
    return spaced and (rest[0] in '`"' or (rest[0].isalnum() and not rest[0].islower()))
