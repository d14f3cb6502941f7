"""A debate's start options: its team, and the criteria by which it ends."""

from sdp.api.arguments import TeamSource
from sdp.api.init import Beginning
from sdp.flows.discussion.services.team_file import with_team

OPTIONS = ("team", "criteria")


def prepare(beginning: Beginning, team: TeamSource | None = None, criteria: str = "") -> Beginning:
    begun = with_team("debate", beginning, team)
    return begun._replace(options={"criteria": criteria, **begun.options}) if criteria else begun
