import os
from typing import Any

import click

from sdp.cli.commands.read import show_review
from sdp.cli.console import json_option
from sdp.cli.looping import exit_status
from sdp.cli.starting import after_start, start_arguments, start_options
from sdp.cli.status_screen import print_status
from sdp.project.importing import read_review
from sdp.project.inbox import read_file
from sdp.project.new import review


@click.command("review")
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("--diff", metavar="REF", help="Review what changed since the merge base with this git ref.")
@click.option("--risk", "risks", multiple=True, metavar="TEXT", help="A 🔴 risk that you see.")
@click.option("--question", "questions", multiple=True, metavar="TEXT", help="A ❓ doubt of yours.")
@click.option("--focus", multiple=True, metavar="TEXT", help="A 🔍 place to look. All three save a paste.")
@click.option("--import", "imported", type=click.Path(readable=False), help="Start from this review.")
@click.option("--once", is_flag=True, help="One review, with no author.")
@start_options
@json_option
def command(paths: tuple[str, ...], imported: str | None, once: bool, **options: Any) -> None:
    """Start a review of files, folders or a git diff. Your own files change only on `sdp apply`.

    \b
    Examples:
      sdp review design.md --author-model Claude --reviewer-model ChatGPT
      sdp review --diff main src/ --author me
    """
    may_ask = not once and all(map(os.path.exists, paths)) and bool(paths or options["diff"])
    project = review(
        *paths,
        **{name: options[name] for name in ("diff", "risks", "questions", "focus")},
        import_review=imported,
        once=once,
        **start_arguments(options, may_ask=may_ask),
    )
    if imported:
        show_review(read_review(read_file(imported)), err=True)
    after_start(project)
    status = project.status()
    print_status(status)
    if once:
        raise SystemExit(exit_status(status))
