import click

from sdp.cli import completing
from sdp.cli.console import hint, json_option, open_project, say
from sdp.cli.status_screen import print_status
from sdp.model.points import PERSON, point_id


@click.command("answer")
@click.argument("point", shell_complete=completing.points)
@click.argument("words", nargs=-1, required=True)
@json_option
def command(point: str, words: tuple[str, ...]) -> None:
    """Answer POINT yourself, or raise a new risk, question or focus.

    A blocking finding is `fixed` (edit your file first) or `disputed` with evidence. A suggestion is
    `accepted`, or `rejected` with a reason. On a point that is not yours to answer, your words join its
    thread as a remark. A passage of an imported review takes any of the four words, or `none`;
    with `passages` as POINT, `none` goes for all that are left.

    \b
    Examples:
      sdp answer BLOCK-1 fixed "The commit now comes first."
      sdp answer risk "Entries can outlive a price change."
    """
    project = open_project()
    # In `fixed "why"` the shell's quotes are what ends the status word.
    two_clauses = len(words) == 2 and words[0].isalpha() and (point[-1:].isdigit() or point == "passages")
    thread = project.answer(point, (". " if two_clauses else " ").join(words))
    remark = bool(thread["thread"]) and not thread["thread"][-1]["status"]
    said = "has your remark, and is still" if remark else "is now"
    renamed = (
        f"{point} is {thread['id']} from now on. "
        if point[-1].isdigit() and point_id(point) != thread["id"]
        else ""
    )
    subject = "Each passage that was open" if point.lower() == "passages" else thread["id"]
    say(f"{renamed}{subject} {said} {thread['state']}.", err=True, fg="green")
    if remark and any(entry["by"] == PERSON and entry["status"] for entry in thread["thread"]):
        say(hint("To change your answer, first take both back with `sdp undo`."), err=True)
    print_status(project.status())
