"""Threads, diffs and the whole of a gate, on a terminal."""

import re
import sys
import textwrap
from difflib import SequenceMatcher

from sdp.cli.console import hint, say
from sdp.cli.evidence_screen import proof_words, show_outputs, test_line
from sdp.model.work import Commits
from sdp.text.safe import columns, one_line
from sdp.views.results.gate import Diff, GateView, LeadInfo, TableInfo
from sdp.views.results.records import Thread, Wording

_MARKS = {"risk": "🔴 ", "question": "❓ ", "focus": "🔍 "}
_MOST_BLOCKING = 10  # titles, before the threads
_LONG_LINE = range(200, 5000)  # characters: hard to search by eye, and still quick to compare
_MOST_WORDINGS = 5  # more changes than these are a rewrite
_DIFF_COLORS = {"+": "green", "-": "red", "@": "cyan"}


def show_thread(point: Thread, *, err: bool = False) -> None:
    place = f", {point['file']}:{point['line']}" if point["file"] else ""
    flags = "".join(f" [{flag}]" for flag in point["flags"])
    who = ", ".join(point["raised_by"]) if point["joined"] else point["member"] or point["by"]
    who = f"{len(point['raised_by'])} of {point['reviewers']} ({who})" if point["reviewers"] else who
    by = f"raised by {who} in {point['mode']} mode{place}"
    head = f"{_MARKS.get(point['kind'], '')}{point['id']}: {point['state']}{flags} ({by})"
    say(one_line(head), err=err, bold=True, fg="red" if point["blocks"] else None)
    _show_words(point, err)
    for one in point["joined"]:
        say(f"  Joined: {one['id']}, from {one['by']}", err=err, bold=True)
        _show_words(one, err)
    for entry in point["thread"]:
        where = f" in {entry['handoff']}" if entry["handoff"] else ""
        say(f"  {one_line(entry['member'] or entry['by'])}{where}:", err=err, fg="cyan")
        _quoted(entry["text"], "    │ ", err)


def _show_words(point: Thread | Wording, err: bool) -> None:
    _quoted(point["text"] + (f'\nQuote: "{point["quote"]}"' if point["quote"] else ""), "  │ ", err)


def show_diff(diff: Diff, *, err: bool = False, words: bool = False) -> None:
    """With `words`, a long line that took the place of one other is followed by the words that differ."""
    lines = diff["diff"].removesuffix("\n").split("\n") if diff["diff"] else []
    signs = "".join(line[:1] or " " for line in lines)
    pairs = {found.end() - 1 for found in re.finditer(r"(?<!-)-\+(?!\+)", signs) if words}
    for at, line in enumerate(lines):
        say(line, err=err, fg=_DIFF_COLORS.get(line[:1]))
        if at in pairs and max(len(line), len(lines[at - 1])) in _LONG_LINE:
            _show_changed_words(lines[at - 1][1:], line[1:], err)


def _show_changed_words(old: str, new: str, err: bool) -> None:
    before, after = (re.findall(r"[\u2e80-\u9fff]|[^\s\u2e80-\u9fff]+\s*|\s+", text) for text in (old, new))
    steps = SequenceMatcher(None, before, after).get_opcodes()
    changes = [(range(*step[1:3]), range(*step[3:])) for step in steps if step[0] != "equal"]
    for gone, come in changes if len(changes) <= _MOST_WORDINGS else ():
        was, now = (
            "".join(side[max(0, span.start - 1) : span.stop + 1]).strip()
            for side, span in ((before, gone), (after, come))
        )
        say(f"  ↳ “{was}” → “{now}”", err=err, bold=True)


def show_gate(gate: GateView, *, err: bool = False) -> None:
    """Prints what is to be decided, and then the details. A terminal scrolls, so it gets the first again."""
    _show_lead(gate, err)
    for table in gate["tables"]:
        _show_table(table, err)
    show_outputs(gate["tests"], err=err)
    for point in sorted(gate["points"], key=lambda p: (not p["blocks"], not p["flags"])):
        say(err=err)
        show_thread(point, err=err)
    for remark in gate["remarks"]:
        say(f"\nRemark by {one_line(remark['member'] or remark['by'])}", err=err, bold=True)
        _quoted(remark["text"], "  │ ", err)
    if gate["changes"]["diff"]:
        say(err=err)
        show_diff(gate["changes"], err=err, words=True)
    if (sys.stderr if err else sys.stdout).isatty():
        say(err=err)
        _show_lead(gate, err)


def _show_lead(gate: GateView, err: bool) -> None:
    lead = gate["lead"]
    about = [f"work v{gate['version']}"] if gate["version"] else []
    about += [f"verdict {gate['verdict']}"] if gate["verdict"] else []
    say(f"Gate {gate['id']}{': ' if about else ''}{', '.join(about)}", err=err, bold=True)
    _wrapped(lead["question"], "  ", err)
    if summary := lead["summary"]:
        say(f"  In the words of {one_line(summary['member'] or summary['by'])}:", err=err, fg="cyan")
        _quoted(summary["text"], "  │ ", err)
    blocking = [point for point in gate["points"] if point["blocks"]]
    ids = ", ".join(point["id"] for point in blocking)
    say(f"  Still blocking: {ids or 'nothing'}", err=err, fg="red" if ids else "green")
    for point in blocking[:_MOST_BLOCKING]:
        say(f"    {point['id']}: {one_line(point['title'], 84)}", err=err)
    for line in (*lead["tally"], *lead["checked"]):
        _wrapped(line, "  ", err)
    _show_evidence(gate, err)
    files = [f"{one_line(f['name'])} (+{f['added']} -{f['removed']})" for f in gate["changes"]["files"]]
    if gate["version"]:
        nothing = "nothing (the review made no edits)" if gate["commits"] else "nothing"
        say("  Changed: " + (", ".join(files) or nothing), err=err)
    if gate["commits"]:
        say(f"  Commits: {Commits(**gate['commits'])}", err=err)
    for alarm in gate["alarms"]:
        say(f"  ⚠ {hint(one_line(alarm))}", err=err, fg="yellow")
    _show_settled(lead, err)


def _show_evidence(gate: GateView, err: bool) -> None:
    for flag, meaning in gate["flags"].items():
        ids = ", ".join(point["id"] for point in gate["points"] if flag in point["flags"])
        say(f"  Flagged {flag}: {ids}" + (f" ({meaning})" if meaning else ""), err=err)
    for line, color in map(test_line, gate["tests"]):
        say(f"  {line}", err=err, fg=color)
    for point in (p for p in gate["points"] if p["proofs"]):
        say(f"  Proof of {point['id']}: {'; '.join(proof_words(point))}", err=err)
    if joined := [p for p in gate["points"] if p["joined"] and p["reviewers"]]:
        counts = (f"{p['id']} raised by {len(p['raised_by'])} of {p['reviewers']}" for p in joined)
        say(f"  Joined: {', '.join(counts)}", err=err)


def _show_settled(lead: LeadInfo, err: bool) -> None:
    for name, text in (("Brief", lead["brief"]), ("Criteria", lead["criteria"])):
        if text:
            _wrapped(f"{name}: {one_line(text, 300)}", "  ", err)
    for one in lead["settled"]:
        decision = one["decision"]
        did = "approved" if decision["action"] == "approve" else "sent back"
        note = f": “{one_line(decision['note'], 200)}”" if decision["note"] else ""
        _wrapped(f"Gate {decision['gate']} was {did} by {decision['who'] or decision['by']}{note}", "  ", err)
        for fact in one["facts"]:
            _wrapped(fact, "    ", err)


def _wrapped(text: str, indent: str, err: bool) -> None:
    """Prints one line of ours, which may name a model's words. What runs over is indented further."""
    lines = textwrap.wrap(one_line(text), 100, initial_indent=indent, subsequent_indent=indent + "    ")
    say("\n".join(lines), err=err)


def _show_table(table: TableInfo, err: bool) -> None:
    rows = [[one_line(cell, 70) for cell in row] for row in (table["head"], *table["rows"])]
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    say(f"\n{table['name'].replace('_', ' ').capitalize()}", err=err, bold=True)
    for row in rows:
        cells = (cell + " " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True))
        say("  " + "  ".join(cells).rstrip(), err=err)


def _quoted(text: str, margin: str, err: bool) -> None:
    """Prints text behind a margin, which keeps a model's words from passing for ours."""
    for line in text.splitlines():
        for piece in textwrap.wrap(line, 100 - len(margin), replace_whitespace=False) or [""]:
            say(margin + piece, err=err)
