"""Read a review that follows no agreed layout."""

import re
from typing import NamedTuple

from sdp.model.reply import Raised

__all__ = ["Review", "find_findings", "read_review"]

_BLOCKING = r"blocker|blocking|must fix|critical|fatal|high|major|p0|p1|严重|致命|阻塞"
_LESSER = r"non-blocking|suggestion|should fix|medium|minor|low|nit|p2|p3|建议|轻微"
_TAGGED = re.compile(rf"[\[(*]{{0,3}}(?:({_BLOCKING})|{_LESSER})[*]{{0,2}}[\]):：][*: ]{{0,4}}(.+)", re.I)
_MARKER = re.compile(r"(?:other issues: )?(?:[-*#]{1,6} |\d{1,3}[.)] )?", re.I)
_VERDICT = re.compile(r"verdict: (pass|revise|reject)\.?", re.I)


class Review(NamedTuple):
    findings: list[Raised]
    verdict: str | None
    rest: str


def read_review(text: str) -> Review:
    findings: list[Raised] = []
    rest, verdict = [], None
    for number, line in enumerate(text.split("\n"), 1):
        bare = _MARKER.sub("", line.strip(), count=1)
        if (tag := _TAGGED.match(bare)) and tag[2].lower().strip(". ") != "none":
            findings.append(Raised("", "blocking" if tag[1] else "suggestion", tag[2], reply_line=number))
            continue
        if said := _VERDICT.fullmatch(bare):
            verdict = said[1].lower()
        rest.append(line)
    return Review(findings, verdict, "\n".join(rest).strip())


def find_findings(text: str) -> list[Raised]:
    return read_review(text).findings
