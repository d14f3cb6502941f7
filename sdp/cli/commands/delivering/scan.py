import click

from sdp.api.file_checks import Scanned, scan
from sdp.api.term_files import gather_terms
from sdp.cli.console import counted, json_option, open_project, result, say
from sdp.cli.deliverables import deliverable, show_left_out
from sdp.model.errors import IllegalMove, InputError
from sdp.model.flow_data import Term


@click.command("scan")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))
@click.option("--term", "terms", multiple=True, metavar="WORD", help="A name that must not appear (P0).")
@click.option("--pattern", "patterns", multiple=True, metavar="REGEX", help="Risky wording (P1).")
@click.option(
    "--terms", "lists", multiple=True, metavar="FILE", type=click.Path(), help="YAML, or one term a line."
)
@json_option
def command(
    paths: tuple[str, ...], terms: tuple[str, ...], patterns: tuple[str, ...], lists: tuple[str, ...]
) -> None:
    """Look for forbidden terms in files and folders, hidden places included. It needs no project.

    It reads Markdown, text, HTML, docx, pptx, xlsx, PDF and zip. Exit status 1: a hit, or a file that
    could not be read. In a delivery project, no PATH means its deliverable and no term means its terms.

    \b
    Example:
      sdp scan deck.pptx report.docx --term "Project Falcon" --terms forbidden.yaml
    """
    given = gather_terms(terms, patterns, lists)
    scanned = scan(paths, given or _project_terms()) if paths else deliverable("scan").scan(given)
    result(scanned, _show)
    raise SystemExit(0 if scanned["ok"] else 1)


def _project_terms() -> list[Term]:
    try:
        return open_project().deliverable().terms
    except (InputError, IllegalMove):
        return []  # the scan then asks for some


def _show(scanned: Scanned) -> None:
    hits, failed = scanned["hits"], {file["name"] for file in scanned["unreadable"]}
    for hit in hits:
        line = f"{hit['file']}: {hit['place']}: {hit['class']} {hit['term']}: {hit['context']}"
        say(line, fg="red" if hit["class"] == "P0" else "yellow")
    for file in scanned["unreadable"]:
        say(f"{file['name']}: NOT SCANNED: {file['cause']}. {file['next_step']}", fg="red")
    for name, count in scanned["pictures"].items():
        say(f"{name}: look at its {counted(count, 'picture')} yourself: text in a picture is not read.")
    for name, encoding in scanned["encodings"].items():
        say(f"{name}: read as {encoding}. If that is wrong, save it as UTF-8 and scan again.")
    show_left_out(scanned["left_out"])
    summary = f"{counted(len(hits), 'hit')} in {counted(len(scanned['files']), 'file')}"
    unread = f" {counted(len(failed), 'file')} could not be scanned in full." if failed else ""
    verdict = "Passed" if scanned["ok"] else "Failed"
    say(f"{verdict}: {summary}, for {counted(scanned['terms'], 'term')}.{unread}")
