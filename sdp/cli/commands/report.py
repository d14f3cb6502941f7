import json

import click

from sdp.cli.console import document, json_option, open_project, wants_json
from sdp.model.errors import InputError
from sdp.project.sarif import findings, sarif


@click.command("report")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "json", "sarif"], False),
    help="`sarif` has the findings that still stand, for code scanning.  [default: md]",
)
@json_option
def command(form: str | None) -> None:
    """Print the result so far: every point with its thread, the decisions, and what changed.

    \b
    Examples:
      sdp report > review.md
      sdp report --format sarif > sdp.sarif
    """
    if form == "md" and wants_json():
        raise InputError("`--json` does not go with `--format md`", "Choose one of them.")
    project = open_project()
    if form == "sarif":
        click.echo(json.dumps(sarif(project), indent=2))
    elif form == "json" or wants_json():
        click.echo(json.dumps({**project.report(), "findings": findings(project)}, indent=2))
    else:
        document(project.report()["markdown"])
