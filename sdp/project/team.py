"""A team from a file or from plain data."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from sdp.flows.discussion.team import CHAIRS, Member, check_size, make_member, with_chairs
from sdp.model.errors import InputError
from sdp.store.safe_yaml import read_yaml

# A YAML or JSON file, or what it would hold: for each member a mapping, or just a name.
TeamSource = str | os.PathLike[str] | Sequence[Mapping[str, Any] | str]

_SHAPE = "List the members under `members:`, each starting with `- name: ...`."


def load_team(flow: str, source: TeamSource, *, least: int = 2) -> list[Member]:
    if flow not in CHAIRS:
        raise InputError(
            f"the {flow} flow has no team", "Use `--team` with `--flow agenda` or `--flow debate`."
        )
    if not isinstance(source, str | os.PathLike):
        return _build(flow, ((given, None) for given in source), "", least)
    path = Path(source).expanduser()
    node = read_yaml(path)
    if isinstance(node.value, dict) and "members" in node.value:
        for key, other in node.value.items():
            if key != "members":
                raise InputError(
                    f"a team file has no {key[:40]!r}", _SHAPE, source=str(path), line=other.line
                )
        node = node.value["members"]
    if not isinstance(node.value, list):
        raise InputError("there is no list of members here", _SHAPE, source=str(path), line=node.line)
    return _build(flow, ((entry.texts(), entry.line) for entry in node.value), str(path), least)


def _build(flow: str, entries: Iterable[tuple[Any, int | None]], source: str, least: int) -> list[Member]:
    team: list[Member] = []
    line = None
    try:
        for entry in entries:
            given, line = entry
            if not isinstance(given, Mapping | str):
                raise InputError("this is not a member", _SHAPE)
            team.append(make_member(flow, {"name": given} if isinstance(given, str) else given, team))
            check_size(team, 0)
        line = None
        check_size(team, least)
        return with_chairs(flow, team)
    except InputError as error:
        raise InputError(error.cause, error.next_step, source=source, line=line) from None
