"""Warning that `sdp say`, `sdp skip` or `sdp team` has replaced a handoff."""

from collections.abc import Iterator
from contextlib import contextmanager

from sdp.api.project import Project
from sdp.cli.console import hint, say


@contextmanager
def telling_of_replaced(project: Project) -> Iterator[None]:
    """Names each open handoff that a change within replaces, since its reply may be on the way."""
    before, known = project.status(peek=True)["handoffs"], len(project.log())
    yield
    ids = {line["handoff"] for line in project.log()[known:] if line["event"] == "handoff_replaced"}
    if gone := [
        f"{one['id']} ({', '.join(one['members']) or one['seat']})" for one in before if one["id"] in ids
    ]:
        _warn(
            f"Replaced: {', '.join(gone)}. A reply to {'it' if len(gone) == 1 else 'these'} is now refused, "
            "unless the same is asked again."
        )
        _warn("To keep one that is on its way: `sdp undo`, hand it in, and make your change after that.")


def _warn(text: str) -> None:
    say(hint(text), err=True, fg="yellow")
