import os
from typing import Any

import click

from sdp.api.importing import read_review
from sdp.api.internal import passed_once
from sdp.cli.console import json_option, named_dir, say, tell
from sdp.cli.looping import exit_status, run_and_show, tell_of_kept_routes
from sdp.cli.review_screen import show_review
from sdp.cli.route_options import route_arguments, route_options, with_routes
from sdp.cli.start_screen import after_start, show_context
from sdp.cli.starting import start_arguments, start_options, tex_comments_option
from sdp.cli.status_screen import print_status
from sdp.flows.review.services.earlier import earlier_review
from sdp.flows.review.services.library import review
from sdp.model.errors import InputError
from sdp.workspace.reply_files import read_file

_MAY_ASK = (
    "  A model may ask for any file that git tracks here, and a route gets it unasked. "
    "`--set requests=0` turns that off."
)
_TESTS = (
    "  Your tests will run the author's edits unasked, on a scratch copy, which is no sandbox. "
    "`sdp test` tries them now."
)


@click.command("review")
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("--diff", metavar="REF", help="Review what changed since the merge base with REF, or in A..B.")
@click.option("--commit", metavar="REV", help="Review one commit. It need not be checked out.")
@click.option("--exclude", multiple=True, metavar="GLOB", help="Leave out what fits, as in .gitignore.")
@click.option(
    "--purpose", default="", metavar="TEXT", help="What it is for: a pull request's text, or an aim."
)
@click.option(
    "--context", multiple=True, type=click.Path(readable=False), help="To be read, and not reviewed."
)
@click.option("--risk", "risks", multiple=True, metavar="TEXT", help="A 🔴 risk that you see.")
@click.option("--question", "questions", multiple=True, metavar="TEXT", help="A ❓ doubt of yours.")
@click.option("--focus", multiple=True, metavar="TEXT", help="A 🔍 place to look. All three save a paste.")
@click.option("--test", "tests", multiple=True, metavar="COMMAND", help="Try each fix with this, on a copy.")
@click.option(
    "--reviewer", "reviewers", multiple=True, metavar="NAME[=ROUTE]", help="Seats one of several reviewers."
)
@click.option(
    "--import", "imported", multiple=True, type=click.Path(readable=False), help="Start from this review."
)
@click.option("--once", is_flag=True, help="One review, with no author. Exit status 1 if anything blocks.")
@click.option("--again", is_flag=True, help="Continue the last review, if any, with what changed since.")
@click.option("--panel", is_flag=True, help="Take a paper, as given, to a panel of six reviewers.")
@route_options
@start_options
@tex_comments_option
@json_option
def command(paths: tuple[str, ...], imported: tuple[str, ...], once: bool, **options: Any) -> None:
    """Start a review of files, folders or a git diff. Your own files change only on `sdp apply`.

    With --once or a route it goes straight on as `sdp run` does.

    \b
    Examples:
      sdp review design.md --author-model Claude --reviewer-model ChatGPT
      sdp review design.md --reviewer chatgpt --reviewer gemini
      sdp review --diff main src/ --author me
      sdp review --again
      sdp review --diff main --once --seat reviewer=api:openai/MODEL
    """
    if options["commit"] is not None:
        if options["diff"] is not None:
            raise InputError("`--commit` does not go with `--diff`", "Choose one of them.")
        options["diff"] = f"{options['commit']}^!"
    routes = route_arguments(options)
    reviewers, routes["seats"] = with_routes(options["reviewers"], routes["seats"])
    goes_on = once or bool(routes["seats"])
    if goes_on:
        from sdp.watch.seating import Seating

        Seating(routes["seats"])  # a slip in a route must leave no project behind
    folder = options["dir"] or named_dir()
    continued = options["again"] and bool(earlier_review(folder, paths, options["diff"]))
    may_ask = not (once or continued) and all(map(os.path.exists, paths)) and bool(paths or options["diff"])
    project = review(
        *paths,
        **{
            name: options[name]
            for name in ("diff", "risks", "questions", "focus", "panel", "purpose", "context", "exclude")
        },
        import_review=imported,
        tex_comments=options["tex_comments"],
        reviewers=reviewers,
        once=once,
        again=options["again"],
        tests=options["tests"],
        **start_arguments(options, may_ask=may_ask),
    )
    if len(imported) == 1:  # the ids of several are the project's own, which the status shows
        show_review(read_review(read_file(imported[0])), err=True)
    after_start(project, continued=continued)
    if options["tests"]:
        tell(_TESTS)
    if options["context"]:
        show_context(project)
    if options["diff"] is not None and project.settings()["requests"]:
        say(_MAY_ASK, err=True)
    if not goes_on:
        status = project.status()
        print_status(status)
        tell_of_kept_routes(status)
        return
    status = run_and_show(project, **routes)
    passed = passed_once(project, status)
    raise SystemExit(exit_status(status) if passed is None else int(not passed))
