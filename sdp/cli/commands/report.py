import json

import click

from sdp.cli.console import document, json_option, open_project, wants_json
from sdp.model.errors import InputError


@click.command("report")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "json", "sarif", "html"], False),
    help="`sarif` is for code scanning; `html` is one file to send.  [default: md]",
)
@json_option
def command(form: str | None) -> None:
    """Print the result so far: every point with its thread, the decisions, and what changed.

    \b
    Examples:
      sdp report > review.md
      sdp report --format sarif > sdp.sarif
    """
    if form in ("md", "html") and wants_json():
        raise InputError(f"`--json` does not go with `--format {form}`", "Choose one of them.")
    project = open_project()
    if form == "html":
        from sdp.web.export import report_html

        document(report_html(project))
    elif form in ("json", "sarif") or wants_json():
        click.echo(json.dumps(project.sarif() if form == "sarif" else project.report(), indent=2))
    else:
        document(project.report()["markdown"])
