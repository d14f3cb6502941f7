"""A report's own links: its contents, and each id as a link to its thread."""

import re
from collections import Counter
from collections.abc import Iterable

from sdp.text.fences import listing_lines

CONTENTS = "<!-- contents -->"
POINT_ID = r"(?<![A-Za-z0-9_!/#-])[A-Z]+(?:-[A-Z]+)*-\d+(?![A-Za-z0-9_])"

_HEADING = re.compile(r"(#{1,6}) (.*)")
_THREAD = re.compile(rf"#### ({POINT_ID}): ")
_ID_OR_CODE = re.compile(rf"\\.|(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|(?P<id>{POINT_ID})")


def linked(markdown: str, joined: dict[str, str]) -> str:
    """Puts the later sections in place of the `CONTENTS` line, and links each id that has a thread.

    `joined` gives, for a finding with no thread of its own, the one that holds it.
    """
    marked = listing_lines(markdown.split("\n"))
    lines = [(line, not (is_code or line.startswith(">"))) for line, is_code in marked]  # the report's own
    headings = [
        (at, found) for at, (line, own) in enumerate(lines) if own and (found := _HEADING.match(line))
    ]
    anchors = slugs(found[2] for _, found in headings)
    threads = {thread_id(found[0]): anchor for (_, found), anchor in zip(headings, anchors, strict=True)}
    threads |= {id: threads[host] for id, host in joined.items() if host in threads}

    def link(found: re.Match[str]) -> str:
        return f"[{found[0]}](#{threads[found[0]]})" if found["id"] and found[0] in threads else found[0]

    def contents(start: int) -> str:
        later = (
            f"[{found[2]}](#{anchor})"
            for (at, found), anchor in zip(headings, anchors, strict=True)
            if at > start and found[1] == "##"
        )
        return "\n".join(f"{number}. {entry}" for number, entry in enumerate(later, 1))

    def written(at: int, line: str) -> str:
        if line == CONTENTS:
            return contents(at)
        return line if _HEADING.match(line) else _ID_OR_CODE.sub(link, line)

    return "\n".join(written(at, line) if own else line for at, (line, own) in enumerate(lines))


def thread_id(heading: str) -> str:
    """The point whose thread a heading opens, as in `#### BLOCK-1: resolved`, or ""."""
    found = _THREAD.match(heading)
    return found[1] if found else ""


def slugs(headings: Iterable[str]) -> list[str]:
    """Each heading's anchor, as GitHub makes it."""
    seen, found = Counter[str](), []
    for heading in headings:
        slug = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        found.append(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return found
