from pathlib import Path

import click

from sdp.cli.console import json_option, open_project, result, say, wants_json
from sdp.cli.status_screen import next_lines, show
from sdp.text.safe import one_line
from sdp.views.results.calls import Applied
from sdp.workspace.layout import short


@click.command("apply")
@click.option("--to", metavar="DIR", help="Write the work into this folder instead.")
@click.option("--merge", is_flag=True, help="Keep what you changed meanwhile, where it is on other lines.")
@click.option("--force", is_flag=True, help="Also write over files that you changed meanwhile.")
@click.option("--utf8", is_flag=True, help="Use UTF-8 where a file's own encoding cannot hold the new text.")
@json_option
def command(to: str | None, merge: bool, force: bool, utf8: bool) -> None:
    """Copy the approved work over your own files, and keep a backup of each.

    A docx gets the edits as tracked changes, each with its finding as a comment.

    \b
    Example:
      sdp apply
    """
    project = open_project()
    result(project.apply(to=to, force=force, merge=merge, utf8=utf8), _show)
    if not to and not wants_json():
        show(next_lines(project.status(peek=True)))


def _show(applied: Applied) -> None:
    for verb, paths in (("Wrote", applied["written"]), ("Deleted", applied["deleted"])):
        for path in paths:
            say(
                f"{verb} {short(Path(path))}"
                + (", with tracked changes" if path in applied["tracked"] else "")
            )
    for edit in applied["as_comments"]:
        say(f"⚠ Left as a comment, for you to make by hand, in {one_line(edit)}", fg="yellow")
    if not applied["written"] and not applied["deleted"]:
        say(f"Nothing to write: the files are the approved version (v{applied['version']}) already.")
    if applied["backup"]:
        say(f"What was there before is in {short(Path(applied['backup']))}")
