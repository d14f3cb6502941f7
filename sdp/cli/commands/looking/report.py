import os
import sys
from itertools import count
from pathlib import Path
from typing import BinaryIO

import click

from sdp.cli.console import document, json_option, open_project, print_json, say, wants_json
from sdp.model.errors import InputError
from sdp.text.decode import text_or_nothing
from sdp.workspace.layout import short


@click.command("report")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "json", "comment", "github", "sarif", "github-sarif", "html", "docx"], False),
    help="`comment` and `github` are to post on a pull request, the SARIF ones for code scanning; "
    "`html` is one file to send; `docx` is your own, with the findings as comments.  [default: md]",
)
@click.option("--file", "name", default="", metavar="NAME", help="Which docx, if the work has several.")
@click.option("--to", metavar="FILE", help="A new file for the docx, in place of standard output.")
@click.option("--posted", type=click.File("rb"), metavar="FILE", help="Comments not to post again.")
@json_option
def command(form: str | None, name: str, to: str | None, posted: BinaryIO | None) -> None:
    """Print the result so far: every point with its thread, the decisions, and what changed.

    \b
    Examples:
      sdp report > review.md
      sdp report --format sarif > sdp.sarif
      sdp report --format docx --to commented.docx
    """
    if form in ("md", "comment", "html", "docx") and wants_json():
        raise InputError(f"`--json` does not go with `--format {form}`", "Choose one of them.")
    if form != "docx" and (name or to):
        raise InputError(
            "`--file` and `--to` go only with `--format docx`", "Send other formats on with `>`."
        )
    if posted and form != "github":
        raise InputError("`--posted` goes only with `--format github`", "Leave it out.")
    project = open_project()
    if form == "docx":
        _write_docx(project.docx(name), to, project.dir)
    elif form == "html":
        from sdp.web.export import report_html

        document(report_html(project))
    elif form == "comment":
        document(project.comment())
    elif form == "github":
        print_json(project.github_review(text_or_nothing(posted.read()) if posted else ""))
    elif form in ("sarif", "github-sarif"):
        print_json(project.sarif(github=form != "sarif"))
    elif form == "json" or wants_json():
        print_json(project.report())
    else:
        document(project.report()["markdown"])


def _write_docx(data: bytes, to: str | None, project: Path) -> None:
    """Writes to the file named, or to standard output. A terminal gets a file in the project's folder."""
    if not to and not sys.stdout.isatty():
        click.echo(data, nl=False)
        return
    names = (project / f"report{f'-{number}' if number > 1 else ''}.docx" for number in count(1))
    path = Path(to) if to else next(name for name in names if not os.path.lexists(name))
    try:
        with path.open("xb") as file:  # never over the original, or a copy that somebody has worked in
            file.write(data)
    except OSError as error:
        raise InputError(
            f"cannot be written ({error.strerror})", "Name a new file.", source=str(path)
        ) from None
    say(f"Wrote {short(path)}")
