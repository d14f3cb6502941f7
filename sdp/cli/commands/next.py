from pathlib import Path

import click

from sdp.cli import completing
from sdp.cli.console import document, json_option, open_project, result
from sdp.cli.looping import run_due_tests, tell, tell_progress
from sdp.model.errors import InputError
from sdp.views.results import Paste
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

    Tests that are due run first.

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
    if copy:
        _copy(paste)
    result(paste, lambda _: None if copy else document(paste["text"]))
    if paste["figures_path"] and not copy:
        tell(clipboard.attachment(paste))
    if paste["part"] < paste["parts"]:
        rest = (" --copy" if copy else "") + (f" --to {to}" if to else "") + f" --part {part + 1}"
        tell(f'This is part {part} of {paste["parts"]}. After the model\'s "OK", run `sdp next{rest}`.')
    elif copy:
        path = short(Path(paste["reply_path"]))
        tell(f"Then copy the reply and run `sdp submit --paste`, or save it as {path}")


def _copy(paste: Paste) -> None:
    try:
        clipboard.copy(paste["text"])
    except InputError as error:
        raise InputError(error.cause, f"Open {short(Path(paste['path']))}, and copy all of it.") from None
    tell(clipboard.destination(paste))
