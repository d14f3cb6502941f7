"""Which tests a runner names as failing. That tells a new failure from an old one where both runs fail."""

import re

_NAMED = re.compile(
    r"^(?:FAILED|ERROR) (\S+\.py\S*?(?:\[.*?\])?)(?: - .*)?$"  # pytest
    r"|^(?:FAIL|ERROR): (\w+ \(.*)$"  # unittest
    r"|^ *--- FAIL: (\S+)"  # go
    r"|^test (.+?)(?: \(line \d+\))? \.\.\. FAILED$"  # cargo
    r"|^ *not ok \d+ (?:- )?([^#\n]+)$"  # TAP
    r"|^  ● (?!Console$)(.+)$"  # jest
    r"|^ FAIL  (.+ > .+)$"  # vitest
    r"|^ *✖ (?!failing tests:)(.+?)(?: \([\d.]+m?s\))?$",  # node
    re.MULTILINE,
)
_GIVES_UP = re.compile(r"(?<!\S)(?:-[a-z]*x[a-z]*|-f|--exitfirst|--maxfail|--?fail-?fast|--bail)\b")
_GAVE_UP = re.compile(
    r"^!+ (?:stopping after|Interrupted)|^ERROR: \w+ \(unittest\.loader\.|● Test suite failed to run",
    re.MULTILINE,
)


def newly_failing(command: str, before: str, now: str) -> list[str]:
    """The tests that fail now and did not before. Empty unless the earlier run named all of its own."""
    old = _failing(before)
    if not old or _GIVES_UP.search(command) or _GAVE_UP.search(before):
        return []
    return [name for name in _failing(now) if name not in old]


def _failing(output: str) -> list[str]:
    return list(dict.fromkeys(found[found.lastindex or 0] for found in _NAMED.finditer(output)))
