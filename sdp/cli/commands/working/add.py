import click

from sdp.cli.console import encoding_option, json_option, open_project, tell
from sdp.cli.start_screen import show_context, show_encodings, tell_left_out
from sdp.cli.starting import tex_comments_option
from sdp.cli.status_screen import print_status
from sdp.model.errors import InputError
from sdp.system import shell_words


@click.command("add")
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("--as", "name", default="", metavar="NAME", help="The file of the work that it replaces.")
@click.option("--replace", is_flag=True, help="Drop the replies' edits to it, which are else merged in.")
@click.option("--context", is_flag=True, help="Bring them to be read, and not reviewed.")
@encoding_option
@tex_comments_option
@json_option
def command(
    paths: tuple[str, ...], name: str, replace: bool, context: bool, encoding: str, tex_comments: bool
) -> None:
    """Bring files into the work, as a new version. An open handoff is written again with them.

    With no path, it takes in all that you changed or committed.

    \b
    Examples:
      sdp add results.csv
      sdp add paper-v2.pdf --as paper.pdf
    """
    project = open_project()
    if context:
        if not paths:
            raise InputError("there is nothing to add", "Name the files to be read.")
        if name or replace:
            raise InputError("`--context` does not go with `--as` or `--replace`", "Choose one of them.")
        project.add_context(*paths, encoding=encoding)
        show_context(project)
        print_status(project.status())
        return
    before = project.work()
    project.add(*paths, name=name, replace=replace, encoding=encoding, tex_comments=tex_comments)
    after = project.work()
    changed = dict(after["files"].items() - before["files"].items())
    tell_left_out(sorted(after["left_out"].items() - before["left_out"].items()))
    show_encodings({file: codec for file, codec in after["encodings"].items() if file in changed})
    new = [name for name in (*after["read_only"], *after["tracked"]) if name not in before["files"]]
    documents = [*before["read_only"], *before["tracked"]]
    if len(paths) == len(new) == len(documents) == 1:
        old = documents[0]
        instead = shell_words(["sdp", "add", paths[0], "--as", old])
        tell(f"{new[0]} stands beside {old}. To replace that: `sdp undo`, then `{instead}`.\n")
    print_status(project.status())
