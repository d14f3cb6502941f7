"""The tools for agendas and debates. Their turns go through `next_handoff`, `submit` and `run_seat`."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from sdp.api.init import init
from sdp.flows.discussion_api import Discussion
from sdp.mcp.projects import Language, status_with_left_out
from sdp.mcp.scope import Scope
from sdp.mcp.status import short_status

_RELAYED = "(Passed on by a coding agent) "


class Member(BaseModel):
    """Only the name is needed. `role`: a debate's manager or secretary, or an agenda's orchestrator."""

    model_config = ConfigDict(extra="forbid")

    name: str
    role: str = ""
    expertise: str = ""
    style: str = ""
    hats: list[str] = []
    seat: str = ""
    tools: list[str] = []
    active: bool = True


class DiscussionTools:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def start_discussion(
        self,
        name: str,
        flow: Literal["agenda", "debate"],
        brief: str,
        criteria: str = "",
        team: Sequence[Member] = (),
        documents: Sequence[str] = (),
        lang: Language = "en",
        model: str = "",
    ) -> dict[str, Any]:
        """Start an agenda (experts work through a topic) or a debate (claims, held to evidence).

        `criteria`: what a debate's result must meet. With no `team`, the flow brings its own. You speak for
        the members on your seat. `documents`: files that members can cite. `model`: your own model's name.
        """
        project = init(
            name,
            brief=brief,
            flow=flow,
            inputs=self.scope.paths(documents),
            team=_as_records(team) or None,
            criteria=criteria,
            settings=self.scope.start_settings(lang, model),
        )
        return status_with_left_out(self.scope, project)

    def team(self, project: str = "") -> object:
        """List a discussion's members, with their roles and seats."""
        return self._open(project).team()

    def set_team(self, team: Sequence[Member], project: str = "") -> object:
        """Replace a discussion's team: give every member who is to stay. What was said stays on record."""
        return Discussion(self.scope.open_to_change(project)).set_team(_as_records(team))

    def documents(self, project: str = "") -> object:
        """List a discussion's documents, with the ids by which members cite them. `add_files` brings more."""
        return self._open(project).documents()

    def say(self, text: str, project: str = "") -> dict[str, Any]:
        """Pass on the person's interruption. The next speaker answers it first; open handoffs get new ids."""
        discussion = Discussion(self.scope.open_to_change(project))
        return short_status(self.scope, discussion.say(text.strip() and _RELAYED + text.strip()))

    def progress(self, project: str = "", turns_after: int | None = None) -> dict[str, Any]:
        """Say how far a discussion has come. With `turns_after`, add its log after that number (0: all)."""
        found: dict[str, Any] = {**self._open(project).progress()}
        if turns_after is not None:
            found["turns"] = self._read(project, lambda discussion: discussion.turns(after=turns_after))
        return found

    def minutes(self, project: str = "") -> object:
        """Give a debate's minutes, round by round."""
        return self._open(project).minutes()

    def claims(self, project: str = "") -> object:
        """List a debate's claims, each with its type, its level of proof and the answers to it."""
        return self._read(project, Discussion.claims)

    def memory(self, project: str = "", member: str = "", query: str = "") -> object:
        """Give what one member, or each, keeps of approved debates.

        With `query`, search it instead; where no member is named, the documents are searched too.
        """
        discussion = self._open(project)
        return discussion.search(query, member=member) if query else discussion.memory(member)

    def result(self, project: str = "") -> object:
        """Give a discussion's result, as far as it has come. Only a person can approve a debate's."""
        return self._read(project, Discussion.result)

    def _read(self, project: str, what: Callable[[Discussion], object]) -> object:
        return self.scope.read_unless_blind(project, lambda opened: what(Discussion(opened)))

    def _open(self, project: str) -> Discussion:
        return Discussion(self.scope.open(project))


def _as_records(team: Sequence[Member]) -> list[dict[str, Any]]:
    return [member.model_dump(exclude_defaults=True) for member in team]
