"""The structure check: promised files and sections exist, open, and hold no placeholder."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypedDict

from sdp.checks.folding import fold
from sdp.checks.formats import read_document
from sdp.checks.formats.document import Document, Places
from sdp.checks.placeholders import placeholders
from sdp.messages import Message
from sdp.text.titles import BETWEEN_TITLES
from sdp.work.names import name_key

Code = Literal["missing_file", "missing_section", "unreadable", "empty", "placeholder"]

MAX_PLACEHOLDERS = 200  # listed for one file
_NUMBERING = re.compile(
    r"(?:(?:section|chapter|part|appendix|annex) \w{1,4}\b[.:\- ]*|\(?(?:[ivx]{1,4}|[a-z]|\d+)[.)] "
    r"|\d{1,2}(?:\.\d+)*(?:[.、)] ?| )|第.{1,4}?(?:章|节|部分)|\(?[一二三四五六七八九十]+[、.)])"
)


class Problem(TypedDict):
    code: Code
    file: str | None
    place: str | None
    message: str


class CheckResult(TypedDict):
    ok: bool
    files: list[str]
    problems: list[Problem]


def check_structure(
    files: Mapping[str, bytes], promised_files: Sequence[str] = (), promised_sections: Sequence[str] = ()
) -> CheckResult:
    """Finds what is missing, unreadable or left blank. A promise may be met in any folder or file."""
    problems = [
        _problem("missing_file", name, None, Message("scan.promised_file"))
        for name in promised_files
        if not any(_is_named(other, name) for other in files)
    ]
    titles: set[str] = set()
    for name in files:
        document = read_document(files, name)
        problems += _problems(name, document)
        if promised_sections:
            titles.update(title for heading in document.headings for title in _titles(heading))
    problems += [
        _problem("missing_section", None, None, Message("scan.promised_section", title=title))
        for title in promised_sections
        if not _has_section(title, titles)
    ]
    if not files and not problems:
        problems.append(_problem("empty", None, None, Message("scan.no_file_delivered")))
    return {"ok": not problems, "files": list(files), "problems": problems}


def _problems(name: str, document: Document) -> Iterator[Problem]:
    if document.opens == "no":
        for cause, fix in document.failures:
            yield _problem("unreadable", name, None, Message("common.then", cause=cause, next_step=fix))
    elif document.opens == "yes" and not document.pictures and not document.has_body:
        yield _problem("empty", name, None, Message("scan.holds_no_text"))
    for place, what in document.blanks:
        yield _problem("placeholder", name, place, Message("scan.not_filled_in", what=what))
    places = Places(document.passages)
    for index, start, end in placeholders(document.passages, MAX_PLACEHOLDERS):
        place, context = places.describe(index, start, end)
        yield _problem("placeholder", name, place, Message("scan.placeholder", context=context))


def _problem(code: Code, file: str | None, place: str | None, message: str) -> Problem:
    return {"code": code, "file": file, "place": place, "message": message}


def _is_named(name: str, promised: str) -> bool:
    have, want = ("/" + name_key(text).replace("\\", "/").removeprefix("./") for text in (name, promised))
    return have.endswith(want) or have == want[1:]


def _has_section(title: str, titles: set[str]) -> bool:
    """Whether the promised title is among `titles`. `Summary, Costs` may be one section, or two."""
    parts = list(filter(_key, re.split(BETWEEN_TITLES, title)))
    return any(
        reading and all(_key(_unnumbered(one)) in titles or _key(one) in titles for one in reading)
        for reading in ([title], parts)
    )


def _titles(heading: str) -> set[str]:
    """The titles that a heading answers to: `2. Risks: what could go wrong` is also `Risks`."""
    title = _unnumbered(heading)
    lead = re.split(r"[:(|]| - |--", title.replace("—", " - "), maxsplit=1)[0]
    return {_key(heading), _key(title), _key(lead)} - {""}


def _unnumbered(title: str) -> str:
    title = " ".join(fold(title.replace("—", " - ")).split())
    number = _NUMBERING.match(title)
    return (title[number.end() :] if number else "") or title


def _key(title: str) -> str:
    return re.sub(r"[\W_]+", "", fold(title).replace("&", "and"))
