from typing import TYPE_CHECKING

import click

from sdp.cli.console import counted, json_option, open_project, result, say
from sdp.model.flow_data import Term

if TYPE_CHECKING:
    from sdp.api.deliverable import Deliverable


@click.command("forbid")
@click.argument("terms", nargs=-1, metavar="[WORD]...")
@click.option("--pattern", "patterns", multiple=True, metavar="REGEX", help="Risky wording (P1).")
@click.option("--terms", "lists", multiple=True, metavar="FILE", help="YAML, or one term a line.")
@click.option("--remove", multiple=True, metavar="WORD", help="Allow this term or pattern again.")
@json_option
def command(
    terms: tuple[str, ...], patterns: tuple[str, ...], lists: tuple[str, ...], remove: tuple[str, ...]
) -> None:
    """Add names that must not reach the client (P0) to a delivery project, and list all that is forbidden.

    No handoff carries the list. The deliverable is scanned again at once.

    \b
    Examples:
      sdp forbid "Project Falcon" Contoso
      sdp forbid --pattern "guarantee[sd]?" --remove Contoso
    """
    project = open_project()
    forbidden = project.forbid(terms, patterns=patterns, terms_files=lists, remove=remove)
    result({"terms": forbidden}, lambda data: _show(data["terms"]))
    if terms or patterns or lists:
        _warn_of_hits(project.deliverable())


def _show(forbidden: list[Term]) -> None:
    for term in forbidden:
        say(f"{term['class']}  " + (f"/{term['text']}/" if term["pattern"] else term["text"]))
    if not forbidden:
        say("No term is forbidden.")


def _warn_of_hits(deliverable: "Deliverable") -> None:
    if deliverable.files and (hits := deliverable.scan()["hits"]):
        found = f"{', '.join(dict.fromkeys(hit['term'] for hit in hits))} ({counted(len(hits), 'hit')})"
        say(f"The deliverable holds {found}. `sdp scan` shows where.", err=True, fg="red")
