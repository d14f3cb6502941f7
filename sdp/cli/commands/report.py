import click

from sdp.cli.console import document, json_option, open_project, print_json, wants_json
from sdp.model.errors import InputError


@click.command("report")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "json", "comment", "github", "sarif", "github-sarif", "html"], False),
    help="`comment` and `github` are to post on a pull request, the SARIF ones for code scanning; "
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
    if form in ("md", "comment", "html") and wants_json():
        raise InputError(f"`--json` does not go with `--format {form}`", "Choose one of them.")
    project = open_project()
    if form == "html":
        from sdp.web.export import report_html

        document(report_html(project))
    elif form == "comment":
        document(project.comment())
    elif form == "github":
        print_json(project.github_review())
    elif form in ("sarif", "github-sarif"):
        print_json(project.sarif(github=form != "sarif"))
    elif form == "json" or wants_json():
        print_json(project.report())
    else:
        document(project.report()["markdown"])
