import click

from sdp.cli.console import document, json_option, open_project, result


@click.command("report")
@json_option
def command() -> None:
    """Print the result so far: every point with its thread, the decisions, and what changed.

    \b
    Example:
      sdp report > review.md
    """
    result(open_project().report(), lambda report: document(report["markdown"]))
