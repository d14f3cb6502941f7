"""A team from a file or from plain data."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sdp.api.arguments import TeamSource
from sdp.api.init import Beginning, empty_brief
from sdp.flows.discussion.team import Member, check_size, make_member, with_chairs
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.store.safe_yaml import read_yaml

_SHAPE = Message("team.file_shape")


def with_team(flow: str, beginning: Beginning, team: TeamSource | None) -> Beginning:
    """The beginning of a discussion, which needs a brief even where it has inputs."""
    if not beginning.brief.strip():
        raise empty_brief()
    return beginning if team is None else beginning._replace(options={"team": load_team(flow, team)})


def load_team(flow: str, source: TeamSource, *, least: int = 2) -> list[Member]:
    if not isinstance(source, str | os.PathLike):
        return _build(flow, ((given, None) for given in source), "", least)
    path = Path(source).expanduser()
    node = read_yaml(path)
    if isinstance(node.value, dict) and "members" in node.value:
        for key, other in node.value.items():
            if key != "members":
                raise InputError(
                    Message("team.file_key", key=key[:40]), _SHAPE, source=str(path), line=other.line
                )
        node = node.value["members"]
    if not isinstance(node.value, list):
        raise InputError(Message("team.no_members"), _SHAPE, source=str(path), line=node.line)
    return _build(flow, ((entry.texts(), entry.line) for entry in node.value), str(path), least)


def _build(flow: str, entries: Iterable[tuple[Any, int | None]], source: str, least: int) -> list[Member]:
    team: list[Member] = []
    line = None
    try:
        for entry in entries:
            given, line = entry
            if not isinstance(given, Mapping | str):
                raise InputError(Message("team.not_a_member"), _SHAPE)
            team.append(make_member(flow, {"name": given} if isinstance(given, str) else given, team))
            check_size(team, 0)
        line = None
        check_size(team, least)
        return with_chairs(flow, team)
    except InputError as error:
        raise InputError(error.why, error.advice, source=source, line=line) from None
