"""What a start or `sdp add` has read and left out, on a terminal."""

from collections.abc import Iterable

import click

from sdp.api.internal import context_listing, start_of
from sdp.api.project import Project
from sdp.cli.console import (
    has_terminal,
    point_hints_at,
    say,
    tell,
    wants_json,
)
from sdp.messages import first_few
from sdp.model.work import TEX_COMMENTS
from sdp.workspace.layout import short

_EXPOSED = {
    "risk": "🔴 A risk: how could it fail?",
    "question": "❓ A question: what are you unsure of?",
    "focus": "🔍 A focus: where should the reviewer look hardest?",
}


def after_start(project: Project, *, continued: bool = False) -> None:
    point_hints_at(project)
    start = start_of(project)
    say(f"{'Continuing' if continued else 'Started'} {short(project.dir)}", err=True)
    if continued and project.status(peek=True)["state"] in ("gate", "done"):
        say("  Nothing has changed since the last review, so its result stands.", err=True)
        return
    if start.reviewed:
        tell(f"  Under review is what changed after v{start.reviewed}: `sdp diff {start.reviewed}`")
    if start.commits:
        say(f"  Commits: {start.commits}", err=True)
    tell_left_out(start.left_out)
    if start.largest:
        sizes = ", ".join(f"{name} {chars:,}" for name, chars in start.largest)
        say(f"  Largest, in characters: {sizes}", err=True)
    show_encodings(start.encodings)
    if not has_terminal() or wants_json() or project.settings().get("author") != "me":
        return
    status = project.status(peek=True)
    if status["state"] == "needs_input" and status["version"] and not status["open_blocking"]:
        given = {point["kind"] for point in status["points"]}
        for kind, question in _EXPOSED.items():
            if given <= set(_EXPOSED) and kind not in given:
                _ask_for(project, kind, question)


def tell_left_out(left_out: Iterable[tuple[str, str]]) -> None:
    for name, why in left_out:
        way = " (`sdp add --tex-comments` sends them)" if name == TEX_COMMENTS else ""
        say(f"  Left out {name}: {why}{way}", err=True)


def show_context(project: Project) -> None:
    held, listed, left_out = context_listing(project)
    for what, names in (("Context, in each handoff", held), ("Context, given on request", listed)):
        if names:
            say(f"  {what}: {first_few(names, 8)}", err=True)
    for name, why in left_out.items():
        say(f"  Left out of the context {name}: {why}", err=True)


def show_encodings(encodings: dict[str, str]) -> None:
    for name, encoding in encodings.items():
        say(f"  Read {name} as {encoding}, since it is not UTF-8.", err=True)
    if encodings and not click.get_current_context().params["encoding"]:
        say("  If that is wrong: `sdp add FILE --encoding NAME`.", err=True)


def _ask_for(project: Project, kind: str, question: str) -> None:
    text = ""
    while not text.strip():
        text = click.prompt(f'{question} (or "none")', prompt_suffix="\n> ", err=True)
    while text.strip() and "says_none" not in project.answer(kind, text)["flags"]:
        text = click.prompt(
            "Another, or Enter to go on", "", show_default=False, prompt_suffix="\n> ", err=True
        )
