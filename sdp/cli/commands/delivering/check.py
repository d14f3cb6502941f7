import click

from sdp.api.file_checks import Checked, check_structure
from sdp.cli.console import counted, json_option, result, say
from sdp.cli.deliverables import deliverable, show_left_out


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))
@click.option("--file", "files", multiple=True, metavar="NAME", help="A file that was promised.")
@click.option("--section", "sections", multiple=True, metavar="TITLE", help="A section that was promised.")
@json_option
def command(paths: tuple[str, ...], files: tuple[str, ...], sections: tuple[str, ...]) -> None:
    """Check that promised files and sections exist, open, and hold no placeholder. It needs no project.

    Exit status 1: a problem was found. In a delivery project, no PATH means its deliverable and promises.

    \b
    Example:
      sdp check out/ --file report.docx --section "Executive summary"
    """
    if paths:
        checked = check_structure(paths, files=files, sections=sections)
    else:
        checked = deliverable("check").check(files, sections)
    result(checked, _show)
    raise SystemExit(0 if checked["ok"] else 1)


def _show(checked: Checked) -> None:
    for problem in checked["problems"]:
        say(": ".join(filter(None, (problem["file"], problem["place"], problem["message"]))), fg="red")
    show_left_out(checked["left_out"])
    summary = f"{counted(len(checked['problems']), 'problem')} in {counted(len(checked['files']), 'file')}"
    say(f"{'Passed' if checked['ok'] else 'Failed'}: {summary}.")
