"""The findings that still stand, as SARIF 2.1.0."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sdp.messages import each_text
from sdp.model.kinds import UNRATED
from sdp.model.points import Point
from sdp.resources import __version__
from sdp.text.safe import printable
from sdp.views.cautions import cautions
from sdp.views.formats.masking import MASK, Masker
from sdp.views.places import Places, all_findings
from sdp.workspace.history import all_stages
from sdp.workspace.transaction import Transaction

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_RULES = {
    "blocking": ("Blocking finding", "The reviewer holds that the work must not go on with this."),
    "suggestion": ("Suggestion", "The reviewer proposes this change, which does not block."),
    UNRATED.kind: ("Finding with no severity", "The review did not say whether this blocks."),
}
_HELP = "A model raised this, and may be wrong. `sdp show ID` prints the finding with every answer to it."


def sarif(txn: Transaction, *, github: bool = False) -> dict[str, Any]:
    """Builds the log. `github` suits a reader that ignores suppressions and hides what is outside a diff."""
    state, places = txn.state, Places(txn)
    standing = [places.carried(point) for point in all_findings(all_stages(txn)) if point.stands]
    # An empty list must not pass for a clean review while no review has come.
    finished = bool(state.open_gate or state.outcome == "done")
    warnings = [] if finished else ["The review is not finished, so findings may be missing."]
    warnings += map(str, cautions(state))
    left_out = places.work(state.version).left_out
    warnings += [f"{name} was not reviewed: {why}" for name, why in left_out.items()]
    if github:
        warnings += [f"{p.id} was waived: {_waiver(p)}" for p in standing if p.state == "waived"]
        standing = [point for point in standing if point.state != "waived"]
    results = [_result(point, places, github) for point in standing]
    if (masked := each_text(results, Masker(txn))) != results:
        warnings.append(f"What seems to be a secret is shown as {MASK}.")
    notifications = [{"level": "warning", "message": _message(text)} for text in warnings]
    run = {
        "tool": {"driver": {"name": "sdp", "version": __version__, "rules": [*map(_rule, _RULES)]}},
        "invocations": [{"executionSuccessful": finished, "toolExecutionNotifications": notifications}],
        "columnKind": "utf16CodeUnits",
        "results": masked,
        "properties": {"project": state.name, "mode": state.mode, "verdict": state.verdict},
    }
    return {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(kind: str) -> dict[str, Any]:
    short, full = _RULES[kind]
    texts = {"shortDescription": short, "fullDescription": full, "help": _HELP}
    return {"id": f"sdp/{kind}", **{key: {"text": text} for key, text in texts.items()}}


def _result(point: Point, places: Places, github: bool) -> dict[str, Any]:
    place = places.inside_diff(point, places.of(point)) if github else places.of(point)
    quoted = f'Quote: "{point.quote}"' if point.quote else ""
    joined = [f"{one.id}, from {one.by}: {one.text}" for one in point.joined]
    answers = [f"{entry.member or entry.by}: {entry.text}" for entry in point.thread]
    result: dict[str, Any] = {
        "ruleId": f"sdp/{point.kind}",
        "level": "error" if point.blocks else "note" if point.kind == "suggestion" else "warning",
        "message": _message(f"{point.id}: {point.text}", quoted, *joined, *answers, place.note),
        "properties": {"id": point.id, "state": point.state, "flags": point.flags, "version": point.version},
    }
    # GitHub shows no result that lacks a file and a line.
    if path := place.path or places.first_file(point):
        line, width = place.line or 1, len(place.text.encode("utf-16-le", "replace")) // 2
        region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": width + 1}
        uri = Path(path).as_uri() if os.path.isabs(path) else quote(path)
        result["locations"] = [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}]
    if point.state == "waived":
        result["suppressions"] = [{"kind": "external", "status": "accepted", "justification": _waiver(point)}]
    return result


def _waiver(point: Point) -> str:
    return [entry.text for entry in point.thread if entry.status == "waived"][-1]


def _message(*lines: str) -> dict[str, str]:
    """A SARIF message, with its braces and links escaped: they would be placeholders and live links."""
    text = printable("\n".join(filter(None, lines))).replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text}
