"""Shell completion for ids that only the project knows."""

from collections.abc import Callable, Iterable

import click

from sdp.api.project import Project
from sdp.model.errors import SdpError

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def _from(names: Callable[[Project], Iterable[str]]) -> Completer:
    def complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        try:
            found = names(Project(ctx.find_root().params.get("directory")))
        except SdpError:
            return []
        return [name for name in found if name.lower().startswith(typed.lower())]

    return complete


points = _from(lambda project: [point["id"] for point in project.status(peek=True)["points"]])
gates = _from(lambda project: [g["id"] for g in project.status(peek=True)["gates"] if g["state"] == "open"])
handoffs = _from(lambda project: [handoff["id"] for handoff in project.status(peek=True)["handoffs"]])
settings = _from(lambda project: project.settings())
