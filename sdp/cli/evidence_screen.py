"""Test results and code, on a terminal."""

from collections.abc import Sequence

from sdp.cli.console import say
from sdp.text.safe import one_line
from sdp.views.results.records import PointInfo, TestInfo

_RESULTS = {
    "passed": ("✓", "passes on v{}", "green"),
    "broken": ("✗", "is broken by v{}", "red"),
    "failed": ("✗", "fails on v{}, by no fault of a fix", "yellow"),
    "skipped": ("–", "was skipped for v{}", None),
    "due": ("▶", "has yet to run on v{}", None),
    "not_run": ("○", "runs after a fix", None),
}
_PROOFS = {
    "reproduced": "reproduced",
    "gone": "reproduced, gone in v{}",
    "still_there": "still there in v{}",
    "not_reproduced": "not reproduced",
    "unproven": "unproven",
}


def test_line(test: TestInfo) -> tuple[str, str | None]:
    """One line on a test command, and its colour."""
    mark, words, color = _RESULTS[test["result"]]
    return f"{mark} Test `{one_line(test['command'], 60)}` {words.format(test['version'])}", color


def show_outputs(tests: Sequence[TestInfo], *, err: bool = True) -> None:
    """Prints what each failing command printed."""
    for test in tests:
        if test["result"] in ("broken", "failed"):
            say(f"\nOutput of `{one_line(test['command'])}` on v{test['version']}", err=err, bold=True)
            show_code(test["output"], err=err)


def show_code(text: str, *, err: bool = True) -> None:
    """Prints every line behind a margin, as it is: none can pass for ours, or hide."""
    for line in text.split("\n") if text else ():
        say(f"  │ {line}", err=err)


def proof_words(point: PointInfo) -> list[str]:
    """What its reproducers last said, in a few words each."""
    return list(dict.fromkeys(_PROOFS[proof["result"]].format(proof["version"]) for proof in point["proofs"]))
