"""An agenda or a debate, as programs and every door of sdp use it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypedDict

from sdp.api.arguments import TeamSource
from sdp.api.plain import plain
from sdp.api.project import Project
from sdp.flows.agenda.result import AgendaResult, result
from sdp.flows.debate import result as debate
from sdp.flows.debate.documents import document_id
from sdp.flows.debate.services import sources
from sdp.flows.debate.stored import cap
from sdp.flows.discussion import log
from sdp.flows.discussion.services.skipping import skip
from sdp.flows.discussion.services.team_file import load_team
from sdp.flows.discussion.signals import Say, Team
from sdp.flows.discussion.team import CHAIRS, MEMBER, Member, member_named, speakers
from sdp.flows.discussion.turn_taking import messages, turn_memo
from sdp.memory.notes import Memory, memories
from sdp.memory.search import search
from sdp.messages import Message
from sdp.model.errors import IllegalMove, InputError
from sdp.model.flow_data import Passage
from sdp.model.state import State
from sdp.views.results.status import Status
from sdp.views.status import phase
from sdp.workspace.history import all_stages
from sdp.workspace.transaction import Transaction

__all__ = ["Discussion", "DocumentInfo", "Member", "MemoryInfo", "Passage", "Progress"]

FLOWS = tuple(CHAIRS)
MAX_MESSAGE_CHARS = 20_000


class Progress(TypedDict):
    flow: str
    state: str  # as in `status`
    round: int
    phase: str
    speaking: list[str]
    unanswered_messages: list[str]
    cap: int | None  # this and the next three are a debate's
    score: int | None
    gaps: str
    summary: str
    item: str | None  # this and the next two are an agenda's
    items_done: int
    items: int


class DocumentInfo(TypedDict):
    id: str  # as a member cites it
    name: str
    chars: int


class MemoryInfo(TypedDict):
    member: str
    debates: list[Memory]
    unreadable: list[str]  # files of that memory which were passed over


class Discussion:
    """What agendas and debates have beyond a `Project`, whose `add` brings documents.

    Reading changes nothing. A call that is refused raises `SdpError`, and changes nothing either.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        self._folder = project._folder
        self.flow = self._folder.look().state.flow
        if self.flow not in FLOWS:
            raise IllegalMove.of("team.no_discussion", flow=self.flow)

    def team(self) -> list[Member]:
        return turn_memo(self._folder.look().state)["team"]

    def set_team(self, team: TeamSource) -> list[Member]:
        """Replaces the team. Newcomers speak from the next round, or at once if this one has not begun."""
        return self._change_team(lambda old: team)

    def add_member(self, name: str, **traits: Any) -> list[Member]:
        """Adds a member. `traits`: expertise, style, hats, seat, tools, active."""
        return self._change_team(lambda old: [*old, {"name": name, **traits}])

    def change_member(self, name: str, /, **traits: Any) -> list[Member]:
        return self._change_team(lambda old: [{**m, **traits} if m is _member(old, name) else m for m in old])

    def remove_member(self, name: str) -> list[Member]:
        """Takes a member out of the team. What they said stays on record."""
        if (role := _member(self.team(), name)["role"]) != MEMBER:
            raise IllegalMove.of("team.needs_role", flow=self.flow, role=role)
        return self._change_team(lambda old: [m for m in old if m is not _member(old, name)])

    def say(self, text: str) -> Status:
        """Gives the next speaker a message to answer first. Unanswered handoffs are replaced."""
        advice = Message("team.say_briefly")
        if not text.strip():
            raise InputError(Message("team.empty_message"), advice)
        if len(text.strip()) > MAX_MESSAGE_CHARS:
            raise InputError(Message("team.long_message", most=MAX_MESSAGE_CHARS), advice)
        with self._folder.change() as txn:
            txn.apply(Say(text))
        return self.project.status()

    def skip(self, who: str = "", *, reason: str = "") -> Status:
        """Records a member, or the members of a handoff, as absent from this turn. The others go on."""
        self._folder.catch_up()
        with self._folder.change() as txn:
            handoff, members = _to_skip(txn.state, who)
            if not skip(txn, handoff, " ".join(reason.split()) or Message("alarm.skipped"), members):
                raise IllegalMove.of("team.cannot_skip", handoff=handoff)
        return self.project.status()

    @plain
    def progress(self) -> Progress:
        state = self._folder.look().state
        now, items = turn_memo(state), state.memo.get("items", [])
        return Progress(
            flow=self.flow,
            state=phase(state),
            round=now["round"],
            phase=now["phase"],
            speaking=[task.member for task in state.tasks if task.state == "open" and task.member],
            unanswered_messages=[message.id for message in messages(state)],
            cap=cap(state) if self.flow == "debate" else None,
            score=state.memo.get("score"),
            gaps=state.memo.get("gaps", ""),
            summary=state.memo.get("summary", ""),
            item=now["item"] or None,
            items_done=sum(item["state"] == "done" for item in items),
            items=sum(item["state"] != "dropped" for item in items),
        )

    @plain
    def turns(self, *, after: int = 0) -> list[log.TurnInfo]:
        """The log, from the line after the given `number`. A reply shows once those beside it are in."""
        return [turn for turn in log.turns(all_stages(self._folder.look())) if turn["number"] > after]

    @plain
    def minutes(self) -> list[debate.MinutesInfo]:
        """A debate's minutes, round by round."""
        return debate.minutes(all_stages(self._debate("minutes")))

    def claims(self) -> list[debate.ClaimInfo]:
        return debate.claim_infos(all_stages(self._debate("claims")))

    def documents(self) -> list[DocumentInfo]:
        found = sources.documents(self._folder.look()).items()
        return [
            DocumentInfo(id=f"doc:{document_id(name)}", name=name, chars=len(text)) for name, text in found
        ]

    def memory(self, member: str = "") -> list[MemoryInfo]:
        """What one member, or each, keeps of approved debates."""
        team = self.team()
        names = [one["name"] for one in ([_member(team, member)] if member else team)]
        kept = ((name, *memories(sources.memory_dir(), name)) for name in names)
        return [
            MemoryInfo(member=name, debates=good, unreadable=[*map(str, bad)]) for name, good, bad in kept
        ]

    def search(self, query: str, *, member: str = "", limit: int = 10) -> list[Passage]:
        """Searches the documents and the team's memory; with `member`, that member's memory alone."""
        if not any(char.isalnum() for char in query):
            raise InputError.of("team.no_search_word")
        among = [] if member else sources.document_passages(self._folder.look())
        among += sources.memory_passages([one for info in self.memory(member) for one in info["debates"]])
        return search(among, query, limit)

    @plain
    def result(self) -> debate.DebateResult | AgendaResult:
        """The outcome, as far as the discussion has come."""
        txn = self._folder.look()
        if self.flow == "debate":
            return debate.result(all_stages(txn), txn.work().files)
        return result(all_stages(txn))

    def _debate(self, wanted: str) -> Transaction:
        if self.flow != "debate":
            raise IllegalMove.of("team.debate_only", wanted=wanted)
        return self._folder.look()

    def _change_team(self, change: Callable[[list[Member]], TeamSource]) -> list[Member]:
        with self._folder.change() as txn:
            old = turn_memo(txn.state)["team"]
            new = load_team(self.flow, change(old), least=min(2, len(speakers(old))))
            if new != old:
                txn.apply(Team(new))
        self._folder.catch_up()
        return new


def _member(team: list[Member], name: str) -> Member:
    by_name = {member["name"]: member for member in team}
    if found := member_named([*by_name], name):
        return by_name[found]
    names = ", ".join(by_name)
    raise InputError.of("team.no_such_member", name=name[:60], names=names)


def _to_skip(state: State, who: str) -> tuple[str, list[str]]:
    waiting = {one.id: [task.member for task in state.tasks_of(one.id)] for one in state.open_handoffs}
    name = member_named([member["name"] for member in turn_memo(state)["team"]], who)
    for id, names in waiting.items():
        if name and name in names:
            return id, [name]
    with suppress(IllegalMove):
        return state.find_open(who).id, []
    if not waiting:
        raise IllegalMove(Message("move.no_reply_awaited"), Message("advice.see_status"))
    choices = "; ".join(f"{id} ({', '.join(names)})" for id, names in waiting.items())
    cause = Message("move.not_awaited_from", who=who[:60]) if who else Message("move.several_handoffs")
    raise InputError(cause, Message("team.name_who", choices=choices))


def skip_in_any_flow(project: Project, who: str, reason: str) -> Status:
    """Goes on without a member of a discussion, or in any other flow without a reviewer."""
    is_discussion = project.status(peek=True)["flow"] in FLOWS
    return (Discussion(project) if is_discussion else project).skip(who, reason=reason)
