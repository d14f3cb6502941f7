"""Something that may be a finding, and the test for what plainly is none."""

import re
from dataclasses import dataclass, field
from enum import IntEnum

from sdp.importer.text.lines import Line


class Evidence(IntEnum):
    """How good the evidence is. A weaker candidate counts only where the review has nothing better."""

    GUESSED = 0  # an item of a list that nothing announces
    ADVISED = 1  # a recommendation
    RECAPPED = 2  # stands in a summary or a plan
    CARRIED = 3  # an earlier round's, and still open
    STATED = 4


@dataclass(eq=False)
class Candidate:
    opening: str  # its first line, without number and severity
    kind: str
    key: str
    start: int  # indexes into the lines
    end: int
    evidence: Evidence
    group: int  # where its list or table starts
    titled: bool = False  # the whole opening is its title
    led: bool = False  # a severity of its own opens it
    remedy: bool = False  # it stands in a list of changes to make
    weakness: bool = False  # it stands in a list of weaknesses
    cells: list[Line] = field(default_factory=list)  # a table row's other cells, as labelled lines


_NOUN = (
    r"(?:issues?|findings?|concerns?|problems?|blockers?|bugs?|defects?|suggestions?|items?|changes|nits?)"
)
_NOTHING = re.compile(
    r"[\W_]{0,6}(?:(?:none|nothing|n/a|nil|no|not applicable|yes|false|0)[\W_]*+$|none\s?[.,;:(—–-]"
    r"|(?:none|nothing) (?:found|identified|noted|at|for|that|in|on|to|so far|remain|observed|detected"
    r"|here|else|blocking|major|critical|significant|beyond|from|of note)"
    rf"|(?:there (?:are|were|is) |i (?:found|see|have|saw) )?(?:no|zero) (?:[\w/-]{{1,20}},? ){{0,4}}{_NOUN}"
    r"(?:\s?[.,;!(—–]|$| (?:w[ea]re|are|was|found|identified|detected|remain|noted|in|with|at|to|that|from"
    r"|for|here))"
    r"|i (?:did not|didn't|do not|don't|could not|couldn't) (?:find|see|spot|identify)"
    r"|i (?:could not|couldn't|did not|didn't|was unable to|cannot|can't) (?:run|test|open|access|review)"
    r"|no (?:other|further) [^.]{1,60} (?:was|were) found"
    r"|lgtm|looks good|(?:see|same as) (?:\w+ ){0,2}(?:above|below)\W*$|(?:see|same as) (?:above|below)"
    r"|详见[后下上前]文"
    r"|(?:暂?无|没有|不适用|是|否)(?:[\W_]|$)|(?:本次|本轮)?(?:未|没有)发现"
    r"|(?:暂?无|没有)\w{0,8}(?:问题|缺陷|风险|项)(?:\W|$))",
    re.I,
)
_COUNT = re.compile(
    rf"\W{{0,3}}(?:\d{{1,4}}|one|two|three|four|five)\s?(?:$|[(（,，|/.;]\s?(?:\D|$)|[个项条处](?:\W|$)"
    rf"|(?:[\w-]{{1,12}} )?{_NOUN}\b|(?:critical|high|medium|low|major|minor|found|total)(?:\W\W|\W?$))",
    re.I,
)
_PRAISE = re.compile(
    r"\W{0,3}(?:[✅✔✓👍]|\[(?:pass|ok)\]|(?:praise|good|positive|strength|resolved|fixed|pass|优点"
    r"|已修复)\s?[:：])",
    re.I,
)


def says_nothing(text: str) -> bool:
    """Whether the text is no finding: "None.", "No blocking issues found", the "3" of "Critical: 3"."""
    head = text[:200]
    return not any(char.isalpha() for char in head) or bool(_NOTHING.match(head) or _COUNT.match(head))


def praises(text: str) -> bool:
    return bool(_PRAISE.match(text))
