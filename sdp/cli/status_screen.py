"""`sdp status` on one screen. It always ends with the next step."""

import shutil
from collections import Counter
from pathlib import Path

from msgspec import Struct

from sdp.cli.console import counted, hint, result, say
from sdp.cli.evidence_screen import proof_words, test_line
from sdp.text.safe import columns, one_line
from sdp.views.results.records import PointInfo
from sdp.views.results.status import Estimate, ModeEstimate, ProblemInfo, ReviewerInfo, Status, Taken
from sdp.workspace.layout import short

_ROWS = 23
_MOST_PROBLEMS = 5
_MOST_STRAYS = 3
_MARKS = {
    "passed": "✓",
    "answered": "✓",
    "done": "✓",
    "open": "▶",
    "current": "▶",
    "ahead": "○",
    "skipped": "–",
}


class Line(Struct, frozen=True):
    text: str
    color: str | None = None


def print_status(status: Status) -> None:
    result(status, show_status)


def show_status(status: Status) -> None:
    width = max(60, shutil.get_terminal_size().columns)
    news = [line for taken in status["taken"] for line in taken_lines(taken, _MOST_PROBLEMS)]
    top = [*news, *_heading(status), *_reviewers(status["reviewers"]), *_refusals(status)]
    bottom = [
        *_tests(status),
        *_estimate(status["estimate"]),
        *_notices(status),
        Line(""),
        *next_lines(status),
    ]
    used = sum(max(1, -(-columns(line.text) // width)) for line in (*top, *bottom))
    show([*top, *_points(status["points"], _ROWS - used, width), *bottom])


def show(lines: list[Line], *, err: bool = False) -> None:
    for line in lines:
        say(line.text, err=err, fg=line.color)


def next_lines(status: Status) -> list[Line]:
    first, *rest = (hint(step) for step in status["next"])
    return [Line(f"Next: {first}", "cyan"), *(Line(f"      {step}", "cyan") for step in rest)]


def taken_lines(
    taken: Taken, most: int = 0, *, verbs: tuple[str, str] = ("Took in", "Refused")
) -> list[Line]:
    what = f"the reply to {taken['handoff']}" if taken["handoff"] else "the reply"
    if taken["already"]:
        return [Line(f"✓ This is {what}, which was taken in already.", "green")]
    notices = [Line(f"  {one_line(notice)}") for notice in taken["notices"]]
    if taken["needs"]:
        asked = Line(f"? {what.capitalize()} asks to see: {one_line('; '.join(taken['needs']), 300)}", "cyan")
        notices.insert(0, asked)
        if taken["ok"]:
            return notices
    if taken["ok"]:
        return [Line(f"✓ {verbs[0]} {what}{_gist(taken)}.", "green"), *notices]
    source = short(Path(taken["source"])) if taken["source"] else ""
    return [
        Line(f"✗ {verbs[1]} {what}{f' ({source})' if source else ''}:", "red"),
        *_problems(taken["problems"], most),
        *notices,
    ]


def _gist(taken: Taken) -> str:
    replies = taken["reply"]["members"] or [taken["reply"]]
    severities = Counter(finding["severity"] for reply in replies for finding in reply["findings"])
    counts = {
        "answered": sum(len(reply["answers"]) for reply in replies),
        "blocking": severities["blocking"],
        "suggested": severities["suggestion"],
    }
    facts = [f"{count} {name}" for name, count in counts.items() if count]
    facts += [f"verdict {taken['reply']['verdict']}"] if taken["reply"].get("verdict") else []
    return f": {', '.join(facts)}" if facts else ""


def _problems(problems: list[ProblemInfo], most: int) -> list[Line]:
    shown = problems[:most] if most and len(problems) > most + 1 else problems
    lines = [
        Line(f"  {p['code']}{f', line {line}' if (line := p['line']) else ''}: {one_line(p['message'], 300)}")
        for p in shown
    ]
    if shown != problems:
        lines.append(Line(f"  and {len(problems) - len(shown)} more, all in the repair note"))
    return lines


def _heading(status: Status) -> list[Line]:
    facts = [status["project"], f"{status['flow']} flow", f"{status['mode']} mode"]
    if status["version"]:
        facts.append(f"work v{status['version']}")
    if status["verdict"]:
        facts.append(f"verdict {status['verdict']}")
    if status["recorded"]:
        facts.append("recorded replies")
    if status["state"] in ("done", "abandoned"):
        facts.append(status["state"])
    steps = [f"{_MARKS[step['state']]} {step['name']}" for step in status["steps"]]
    steps = ["…", *steps[-5:]] if len(steps) > 6 else steps
    gates = [f"{_MARKS[g['state']]} {g['id'] if g['hard'] else '(' + g['id'] + ')'}" for g in status["gates"]]
    if all(gate["state"] == "skipped" for gate in status["gates"][:-1]):  # as with `--panel`
        gates = gates[-1:]
    if len(gates) == 1:
        return [Line(" · ".join(facts)), Line(" → ".join([*steps, gates[0].replace(" ", " gate ", 1)]))]
    stage = f"Stage {status['stage']}" + (": " + " → ".join(steps) if steps else "")
    gate_line = [Line("Gates: " + " ─ ".join(gates))] if gates else []
    return [Line(" · ".join(facts)), *gate_line, Line(stage)]


def _reviewers(reviewers: list[ReviewerInfo]) -> list[Line]:
    marks = {"waiting": "▶", "absent": "–"}
    said = (
        f"{marks.get(one['state'], '✓')} {one['seat']} ({one['verdict'] or one['state']})"
        for one in reviewers
    )
    return [Line(f"Reviewers: {', '.join(said)}")] if reviewers else []


def _refusals(status: Status) -> list[Line]:
    """The lines for earlier refusals, which are not among this call's news."""
    told = {taken["handoff"] for taken in status["taken"]}
    lines = []
    for handoff in status["handoffs"]:
        if handoff["problems"] and handoff["id"] not in told:
            lines.append(Line(f"✗ The reply to {handoff['id']} was refused:", "red"))
            lines += _problems(handoff["problems"], _MOST_PROBLEMS)
    return lines


def _points(points: list[PointInfo], rows: int, width: int) -> list[Line]:
    points = [point for point in points if point["state"] != "noted"]
    if not points:
        return []
    states = Counter(point["state"] for point in points)
    blocking = sum(point["blocks"] for point in points)
    counts = ", ".join(f"{count} {state}" for state, count in states.items())
    head = [Line(""), Line(f"Points: {counts}" + (f"; {blocking} blocking" if blocking else ""))]
    wanted = [p for p in points if p["state"] != "answered" or p["flags"]]
    wanted.sort(key=lambda p: (not p["blocks"], p["state"] != "open", not p["flags"]))
    room = max(rows - len(head), 1)
    shown = wanted if len(wanted) <= room else wanted[: room - 1]
    pads = [max((len(point["id"]) for point in shown), default=0), max(map(len, states))]
    lines = []
    for point in shown:
        flags = "".join(f"[{flag}] " for flag in (*proof_words(point), *point["flags"]))
        flags += f"[{len(point['raised_by'])} of {point['reviewers']}] " if point["reviewers"] else ""
        start = f"  {point['id']:{pads[0]}}  {point['state']:{pads[1]}}  {flags}"
        title = one_line(point["text"].partition("\n")[0], max(10, width - len(start) - 1))
        lines.append(Line(start + title, "red" if point["blocks"] else None))
    if shown != wanted:
        lines.append(Line(hint(f"  {len(wanted) - len(shown)} not shown: `sdp report`")))
    return [*head, *lines]


def _tests(status: Status) -> list[Line]:
    return [Line(""), *(Line(*test_line(test)) for test in status["tests"])] if status["tests"] else []


def _estimate(estimate: Estimate | None) -> list[Line]:
    if estimate is None:
        return []
    lines = [Line("")]
    for seat in estimate["seats"]:
        more = f" ({seat['pastes_at_most']} at most)" if seat["pastes_at_most"] > seat["pastes"] else ""
        pool = f" [{seat['pool']}]" if seat["pool"] else ""
        cost = f"{counted(seat['pastes'], 'paste')}{more}, {counted(seat['requests'], 'request')}"
        lines.append(Line(f"📊 {seat['seat']}{pool}: {cost}, about {round(seat['tokens'], -2):,} tokens"))
    if cheaper := "; ".join(_cheaper(mode) for mode in estimate["cheaper"]):
        lines.append(Line(f"   Cheaper modes, in pastes: {cheaper}"))
    return lines


def _cheaper(mode: ModeEstimate) -> str:
    pastes = ", ".join(f"{seat['seat']} {seat['pastes']}" for seat in mode["seats"])
    return f"{mode['mode']} ({pastes or 'none'})"


def _notices(status: Status) -> list[Line]:
    strays = [(Path(stray["path"]).name, stray["reason"]) for stray in status["strays"]]
    texts = [*status["warnings"], *(f"dialogue/{name} {why}." for name, why in strays[:_MOST_STRAYS])]
    if strays[_MOST_STRAYS:]:
        texts.append("Also passed over: " + ", ".join(name for name, _ in strays[_MOST_STRAYS:]))
    return [Line(f"⚠ {hint(one_line(text))}", "yellow") for text in texts]
