import re
from itertools import takewhile

import click

from sdp.api.project import Project
from sdp.cli import completing
from sdp.cli.answer_walk import walk
from sdp.cli.console import json_option, open_project, result, say, tell, wants_json
from sdp.cli.proving import prove_and_show
from sdp.cli.status_screen import print_status
from sdp.model.errors import IllegalMove
from sdp.model.points import PERSON, point_id
from sdp.views.results.records import Thread

_IDS = re.compile(r"(?:[A-Za-z]+[-_]?\d+,?)+")


@click.command("answer")
@click.argument("point", required=False, shell_complete=completing.points)
@click.argument("words", nargs=-1)
@click.option(
    "--command", "line", metavar="TEXT", help="Prove it by this, which fails while the fault is there."
)
@json_option
def command(point: str | None, words: tuple[str, ...], line: str | None) -> None:
    """Answer POINT yourself, or raise a new risk, question or focus.

    With no POINT it goes through the open findings in turn. Several ids take one answer.
    A blocking finding is `fixed` (edit your file first) or `disputed` with evidence. A suggestion is
    `accepted`, or `rejected` with a reason. On a point that is not yours to answer, your words join its
    thread as a remark. A passage of an imported review takes any of the four words, or `none`;
    with `passages` as POINT, `none` goes for all that are left.

    \b
    Examples:
      sdp answer BLOCK-1 fixed "The commit now comes first."
      sdp answer risk "Entries can outlive a price change."
    """
    if (point is not None or line is not None) and not words:
        raise click.MissingParameter(param_type="argument", param_hint="'WORDS...'")
    project = open_project()
    if point is None:
        _go_through(project)
        return
    names, words = _ids_and_words(point, words)
    # In `fixed "why"` the shell's quotes are what ends the status word.
    two_clauses = len(words) == 2 and words[0].isalpha() and (names[0][-1:].isdigit() or point == "passages")
    for name in names if line is not None else ():
        project.reproducers(name)  # refuses what is no blocking finding, before anything is answered
    threads = project.answer_all(names, (". " if two_clauses else " ").join(words))
    for name, thread in zip(names, threads, strict=False):
        _tell(name, thread)
        if line is not None:
            prove_and_show(project, thread["id"], line)
    print_status(project.status())


def _go_through(project: Project) -> None:
    status = project.status()
    waiting = project.awaited()
    if wants_json():
        result({"awaited": waiting}, print)
    elif waiting:
        walk(project, waiting)
        print_status(project.status())
    else:
        raise IllegalMove("no finding waits for your answer", "\n".join(status["next"]))


def _ids_and_words(point: str, words: tuple[str, ...]) -> tuple[list[str], tuple[str, ...]]:
    """Tells further ids from the answer. Before an answer of many bare words, they are part of it."""
    more = list(takewhile(_IDS.fullmatch, words[:-1])) if _IDS.fullmatch(point) else []
    if len(words) - len(more) > 2:
        more = []
    names = {point_id(name): name.strip() for name in ",".join([point, *more]).split(",") if name.strip()}
    return list(names.values()) or [point], words[len(more) :]


def _tell(name: str, thread: Thread) -> None:
    if "says_none" in thread["flags"] and not thread["thread"]:
        say(f"Noted that you name no {thread['kind']}. Nobody is asked to answer that.", err=True, fg="green")
        return
    remark = bool(thread["thread"]) and not thread["thread"][-1]["status"]
    said = "has your remark, and is still" if remark else "is now"
    is_renamed = name[-1].isdigit() and point_id(name) != thread["id"]
    renamed = f"{name} is {thread['id']} from now on. " if is_renamed else ""
    subject = "Each passage that was open" if name.lower() == "passages" else thread["id"]
    say(f"{renamed}{subject} {said} {thread['state']}.", err=True, fg="green")
    if remark and any(entry["by"] == PERSON and entry["status"] for entry in thread["thread"]):
        tell("To change your answer, first take both back with `sdp undo`.")
