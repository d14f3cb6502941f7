import json

import click

from sdp.cli.console import document, json_option, open_project, wants_json
from sdp.model.errors import InputError


@click.command("report")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "json", "sarif", "github", "html"], False),
    help="`sarif` is for code scanning, and `github` is SARIF for GitHub's; "
    "`html` is one file to send.  [default: md]",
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
    elif form in ("sarif", "github"):
        click.echo(json.dumps(project.sarif(github=form == "github"), indent=2))
    elif form == "json" or wants_json():
        click.echo(json.dumps(project.report(), indent=2))
    else:
        document(project.report()["markdown"])
