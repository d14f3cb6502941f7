"""Showing a finding's reproducers, asking for the yes, and running them."""

import click

from sdp.api.project import Project
from sdp.cli.console import has_terminal, say, tell
from sdp.cli.evidence_screen import show_code
from sdp.cli.looping import signals_as_ctrl_c
from sdp.model.errors import IllegalMove
from sdp.text.safe import one_line
from sdp.views.results.calls import Reproducers

_NO_SANDBOX = "A scratch copy is no sandbox: code from a model can read, change and send whatever you can."


def may_run(code: str, question: str) -> bool:
    """Shows a model's code, and asks. With no terminal the answer is no."""
    if not has_terminal():
        return False
    say(err=True)
    show_code(code.rstrip("\n"))
    say(_NO_SANDBOX, err=True, fg="yellow")
    return click.confirm(question, err=True)


def prove_and_show(project: Project, point: str, line: str | None = None) -> None:
    """With `line`, only that command of the person's runs, and nothing is asked."""
    found = project.reproducers(point)
    shown = found["shown"] if line is None and has_terminal() and _is_wanted(found) else ""
    known = len(project.show(found["point"])["thread"])
    with signals_as_ctrl_c():
        thread = project.prove(found["point"], shown=shown, command=line, on_message=tell)
    for entry in thread["thread"][known:]:
        said, _, runs = entry["text"].partition("\n")
        say(f"\n{thread['id']}: {said}", err=True, bold=True)
        show_code("\n".join(one for one in runs.split("\n") if not one.startswith("```")))
    say(err=True)


def _is_wanted(found: Reproducers) -> bool:
    """Shows what the models wrote, and asks. False where there is nothing to ask about."""
    for one in found["reproducers"]:
        language = one_line(one["language"], 30) or "a command"
        say(f"A reproducer of {found['point']}, by {one_line(one['by'])} ({language}):", err=True, bold=True)
        show_code(one["code"])
        if one["lacks"]:
            say(f"This one will not run: {one['lacks']}.", err=True)
    if all(one["lacks"] for one in found["reproducers"]):
        return False
    if may_run("", "Run it, on the work as it was reviewed and with the author's edits?"):
        return True
    if found["command"]:
        return False
    raise IllegalMove("you did not say yes, so nothing was run", "`sdp status` shows the next step.")
