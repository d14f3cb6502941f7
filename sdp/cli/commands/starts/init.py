from typing import Any

import click

from sdp.api.init import init
from sdp.cli.console import json_option
from sdp.cli.start_screen import after_start
from sdp.cli.starting import start_arguments, start_options
from sdp.cli.status_screen import print_status
from sdp.model.errors import InputError

_OF_SOME_FLOWS = ("team", "criteria", "terms", "patterns", "terms_files", "lessons", "reviewers")


@click.command("init")
@click.argument("name")
@click.option("--brief", default="", metavar="TEXT", help="What you want, in your own words.")
@click.option("--flow", default="research", show_default=True, metavar="NAME", help="Which flow to run.")
@click.option("--input", "inputs", multiple=True, type=click.Path(readable=False), help="Work that exists.")
@click.option("--from", "stage", default="", metavar="STAGE", help="Start at a later stage.")
@click.option("--team", metavar="FILE", help="The members of an agenda or a debate, in YAML.")
@click.option("--criteria", default="", metavar="TEXT", help="What a debate's answer must satisfy.")
@click.option(
    "--term",
    "terms",
    multiple=True,
    metavar="WORD",
    help="Delivery: a name that must not reach the client (P0).",
)
@click.option("--pattern", "patterns", multiple=True, metavar="REGEX", help="Delivery: risky wording (P1).")
@click.option("--terms", "terms_files", multiple=True, metavar="FILE", help="Delivery: a list of terms.")
@click.option(
    "--lessons", multiple=True, metavar="FILE", help="Delivery: an earlier project's MEMORY.md, to carry."
)
@click.option(
    "--reviewer", "reviewers", multiple=True, metavar="NAME", help="Seats one of several blind reviewers."
)
@start_options
@json_option
def command(name: str, brief: str, flow: str, inputs: tuple[str, ...], stage: str, **options: Any) -> None:
    """Start a project from a brief. The author's model writes the first draft.

    \b
    Examples:
      sdp init cache --flow review --brief "Design a price cache for the shop"
      sdp init launch --flow agenda --brief "Plan the launch" --team team.yaml
      sdp init db --flow debate --brief "Shard now or later?" --criteria "One plan, with its cost"
    """
    if routed := next((name for name in options["reviewers"] if "=" in name), None):
        raise InputError(
            "`sdp init` sends nothing, so it takes no route",
            f"Give just the name, and keep its route with `sdp seat {routed.partition('=')[0]} ROUTE`.",
        )
    arguments = start_arguments(options, may_ask=bool(brief or inputs))
    arguments |= {key: options[key] for key in _OF_SOME_FLOWS}
    project = init(name, brief=brief, flow=flow, inputs=inputs, from_stage=stage, **arguments)
    after_start(project)
    print_status(project.status())
