"""Leading a person through the points that wait for their answer."""

import re

import click

from sdp.api.project import Project
from sdp.cli.console import say
from sdp.cli.gate_screen import show_thread
from sdp.model.errors import SdpError
from sdp.views.results.calls import Awaited


def walk(project: Project, waiting: list[Awaited]) -> None:
    """Shows each point and takes its answer. Each is stored at once, so stopping loses none."""
    for number, awaited in enumerate(waiting, 1):
        say(f"\n── {number} of {len(waiting)} ──", bold=True)
        show_thread(awaited["point"])
        if not _take_answer(project, awaited):
            break
    say()


def _take_answer(project: Project, awaited: Awaited) -> bool:
    """Asks until an answer is taken or the point is passed over. False when the person stops."""
    choices = " / ".join(awaited["words"]) or "Your answer"
    while typed := _ask(f"{choices} (a first letter will do; Enter passes, q stops)"):
        if typed.lower() == "q":
            return False
        try:
            thread = project.answer(awaited["point"]["id"], _spelt_out(typed, awaited))
        except SdpError as error:
            say(f"Not taken: {error.cause}.", fg="red")
        else:
            say(f"{thread['id']} is now {thread['state']}.", fg="green")
            break
    return True


def _spelt_out(typed: str, awaited: Awaited) -> str:
    """Makes a bare status word, or its start, into a whole answer, by asking for the rest."""
    meant = [word for word in awaited["words"] if word.startswith(re.sub(r"[.。]$", "", typed.lower()))]
    if len(meant) != 1:
        return typed
    if meant[0] in awaited["need_a_reason"]:
        return f"{meant[0]}. {_ask('Why')}"
    if meant[0] in ("fixed", "accepted"):
        return f"{meant[0]}. {_ask('Save your change, then say what it was')}"
    return meant[0]


def _ask(question: str) -> str:
    return str(click.prompt(question, "", show_default=False, prompt_suffix="\n> ")).strip()
