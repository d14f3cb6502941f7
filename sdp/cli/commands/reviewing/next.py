import sys
from pathlib import Path

import click

from sdp.cli import completing
from sdp.cli.console import document, has_terminal, json_option, open_project, result, tell, wants_json
from sdp.cli.looping import run_due_tests, tell_progress
from sdp.model.errors import InputError
from sdp.views.results.calls import Paste
from sdp.views.status import changed_files_warning
from sdp.watch import clipboard
from sdp.workspace.layout import short


@click.command("next")
@click.option("--copy", is_flag=True, help="Put it on the clipboard instead.")
@click.option("--part", default=1, metavar="N", help="Which part of a long handoff.")
@click.option("--to", default="", metavar="ID", shell_complete=completing.handoffs, help="Which handoff.")
@json_option
def command(copy: bool, part: int, to: str) -> None:
    """Print what to paste now: the open handoff, its repair note, or the material that it asked for.

    Tests that are due run first. At a terminal it leads from each part of a long handoff to the next.

    \b
    Example:
      sdp next --copy
    """
    project = open_project()
    status = project.status()
    tell_progress(status)
    if status["tests"]:
        run_due_tests(project, status)
    if status["changed_files"]:
        tell(f"⚠ {changed_files_warning(status['changed_files'])}")
    paste = project.next(to=to, part=part)
    # A pipe gets one part and no question, or the parts would run together.
    leads = has_terminal() and not wants_json() and (copy or sys.stdout.isatty())
    _give(paste, copy)
    while leads and paste["part"] < paste["parts"] and _wants_the_next(paste):
        part += 1
        paste = project.next(to=paste["handoff"], part=part)
        _give(paste, copy)
    if paste["part"] < paste["parts"]:
        rest = (" --copy" if copy else "") + (f" --to {to}" if to else "") + f" --part {part + 1}"
        tell(f'This is part {part} of {paste["parts"]}. After the model\'s "OK", run `sdp next{rest}`.')
    elif copy:
        path = short(Path(paste["reply_path"]))
        tell(f"Then copy the reply and run `sdp submit --paste`, or save it as {path}")


def _give(paste: Paste, copy: bool) -> None:
    if copy:
        _copy(paste)
    result(paste, lambda _: None if copy else document(paste["text"]))
    if paste["figures_path"] and not copy:
        tell(clipboard.attachment(paste))


def _wants_the_next(paste: Paste) -> bool:
    question = (
        f'After the model\'s "OK", press Enter for part {paste["part"] + 1} of {paste["parts"]} (q stops)'
    )
    return not click.prompt(question, "", show_default=False, err=True).strip().lower().startswith("q")


def _copy(paste: Paste) -> None:
    try:
        clipboard.copy(paste["text"])
    except InputError as error:
        raise InputError(error.why, f"Open {short(Path(paste['path']))}, and copy all of it.") from None
    tell(clipboard.destination(paste))
