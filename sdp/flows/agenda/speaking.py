"""What each turn of an agenda is asked for, and what sends it back."""

from collections.abc import Callable

from sdp.flows.agenda import items, kinds, open_points
from sdp.flows.agenda.actions import vet_actions
from sdp.flows.agenda.items import memo
from sdp.flows.discussion.reading import first_line, ids_in, unknown_sources
from sdp.flows.discussion.team import speakers
from sdp.flows.discussion.turn_taking import address_to, speaker
from sdp.messages import Message
from sdp.model.points import Point
from sdp.model.reply import Problem, Reply
from sdp.model.state import State
from sdp.model.tasks import Ask, Task


def _turn(what: Callable[[State, str], Ask]) -> Callable[[State, Task], Ask | None]:
    def brief(state: State, task: Task) -> Ask | None:
        member = speaker(state, task)
        if member is None:
            return None
        ask, log = what(state, member["name"]), memo(state)["log"]
        ask.template = f"agenda/{task.step}"
        ask.data |= {
            "since": memo(state)["first_round"],
            "today": (log[-1]["at"] if log else state.created)[:10],
        }
        return address_to(state, task, member, ask)

    return brief


@_turn
def draft(state: State, name: str) -> Ask:
    have = len(speakers(memo(state)["team"]))
    if have >= 2:
        return Ask(kinds.DRAFT.name, "", least={kinds.ITEM.name: 1}, data={"experts": 0})
    least = {kinds.ITEM.name: 1, kinds.EXPERT.name: 2 - have}
    return Ask(kinds.STAFF.name, "", least=least, data={"experts": state.settings["experts"] - have})


@_turn
def diverge(state: State, name: str) -> Ask:
    least = {} if memo(state)["item"] == items.FIRST else {kinds.POINT.name: 1}
    return Ask(kinds.DIVERGE.name, "", least=least, data={"blind": True})


@_turn
def reorder(state: State, name: str) -> Ask:
    asked = [point.id for point in open_points.still_open(state)]
    return Ask(kinds.REORDER.name, "", must_answer=asked, data={"fields": [kinds.DROP.name]})


@_turn
def discuss(state: State, name: str) -> Ask:
    owed = open_points.owed_by(state, name)
    conflicts = [
        conflict for conflict in open_points.still_open(state, kinds.CONFLICT) if conflict.id in owed
    ]
    roles = {conflict.id: _role_in(state, conflict, name) for conflict in conflicts}
    return Ask(kinds.DISCUSS.name, "", must_answer=owed, show=_said(state), data={"roles": roles})


@_turn
def vote(state: State, name: str) -> Ask:
    return Ask(kinds.VOTE.name, "", show=_said(state), data={"fields": [kinds.NOMINEE.name]})


@_turn
def converge(state: State, name: str) -> Ask:
    least = {kinds.DECISION.name: 1} if _standing_points(state) else {}
    if items.current(state)["outcome"] in (kinds.NEEDS_DATA, kinds.TO_OWNER):
        least = {kinds.ACTION.name: 1}
    return Ask(kinds.CONVERGE.name, "", show=_said(state), least=least)


@_turn
def wrap_up(state: State, name: str) -> Ask:
    has_action = any(point.kind == kinds.ACTION.kind for point in state.points)
    return Ask(
        kinds.WRAP_UP.name, "", least={} if has_action else {kinds.ACTION.name: 1}, data={"blind": True}
    )


def _role_in(state: State, conflict: Point, name: str) -> str:
    if name == conflict.parts["Mediator"]:
        return "mediator"
    return "owner" if name == open_points.parties(state, conflict)[0] else "objector"


def _said(state: State) -> list[str]:
    return [point.id for point in open_points.of_item(state, kinds.POINT, kinds.ASK, kinds.CONFLICT)]


def _standing_points(state: State) -> list[str]:
    return [
        point.id for point in open_points.of_item(state, kinds.POINT) if point.state not in open_points.ENDED
    ]


def vet_vote(state: State, task: Task, reply: Reply) -> list[Problem]:
    names, part = speakers(memo(state)["team"]), kinds.NOMINEE.name
    named = open_points.named_in(reply.fields.get(part, ""), names)
    if reply.fields.get(kinds.CHOICE.name) != kinds.TO_OWNER or len(named) == 1:
        return []
    message = Message("problem.no_nominee", part=part)
    return [
        Problem(
            "missing_part",
            message,
            member=reply.member,
            part=part,
            detail="nominee",
            excerpt=", ".join(names),
        )
    ]


def vet_convergence(state: State, task: Task, reply: Reply) -> list[Problem]:
    problems = unknown_sources(reply, kinds.DECISION, kinds.POINT, _said(state))
    problems += vet_actions(state, task, reply)
    owner = items.current(state)["owner"]
    actions = [point for point in reply.raised if point.kind == kinds.ACTION.kind]
    if (
        owner
        and actions
        and not any(open_points.named_in(first_line(a.parts, kinds.OWNER), [owner]) for a in actions)
    ):
        message = Message("problem.owner_has_no_action", owner=owner)
        problems.append(
            Problem(
                "missing_part",
                message,
                member=reply.member,
                part=kinds.ACTION.name,
                detail="given",
                excerpt=owner,
            )
        )
    return problems


def vet_revision(state: State, task: Task, reply: Reply) -> list[Problem]:
    """Refuses a revision that accepts a proposal, changes nothing, and names no item that covers it."""
    return items.vet_items(state, task, reply) + [
        Problem(
            "no_reason",
            Message("problem.agenda_unchanged", point=a.point),
            a.point,
            a.line,
            member=reply.member,
            detail="unchanged",
            once=True,
        )
        for a in items.accepted_without_change(state, reply)
        if not ids_in(a.text, kinds.ITEM)
    ]
