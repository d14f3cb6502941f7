"""An agenda's start option: its team."""

from sdp.api.arguments import TeamSource
from sdp.api.init import Beginning
from sdp.flows.discussion.services.team_file import with_team

OPTIONS = ("team",)


def prepare(beginning: Beginning, team: TeamSource | None = None) -> Beginning:
    return with_team("agenda", beginning, team)
