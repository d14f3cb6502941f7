"""An action has one owner, and a date that lies ahead."""

import re
from datetime import date, timedelta

from sdp.flows.agenda import kinds
from sdp.flows.agenda.items import memo
from sdp.flows.agenda.open_points import named_in
from sdp.flows.discussion.reading import first_line, word_of
from sdp.flows.discussion.substance import says_nothing
from sdp.flows.discussion.team import find, name_key
from sdp.messages import Message
from sdp.model.points import Point
from sdp.model.reply import Problem, Raised, Reply
from sdp.model.state import State
from sdp.model.tasks import Task

_DATE = re.compile(r"(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})(?!\d)")
_NO_ONE = ("all", "everyone", "team", "theteam", "someone", "we", "所有人", "大家", "团队")
_JOINED = re.compile(r" (?:and|or|&|\+|/) |[、;；]|(?<=\w\w) ?(?:以及|[和与及或]) ?(?=\w\w)", re.IGNORECASE)


def vet_actions(state: State, task: Task, reply: Reply) -> list[Problem]:
    problems = []
    for action in (point for point in reply.raised if point.kind == kinds.ACTION.kind):
        owner, due = (first_line(action.parts, field) for field in (kinds.OWNER, kinds.DUE))
        faults = {}
        if owner and (says_nothing(owner) or name_key(owner) in _NO_ONE):
            faults["owner"] = Message("problem.no_owner")
        if due and not _due_date(due):
            faults["due"] = Message("problem.no_date")
        doubts = _doubts(state, task, action)
        problems += [
            Problem(
                "missing_part",
                Message("problem.of_point", point=action.id, why=why),
                action.id,
                action.reply_line,
                member=reply.member,
                part=kinds.ACTION.name,
                detail=case,
                excerpt=_today(task) if case == "past_due" else "",
                once=case in doubts,
            )
            for case, why in (faults or doubts).items()
        ]
    return problems


def record(state: State, task: Task, action: Point) -> None:
    for doubt in _doubts(state, task, action):
        action.flag(doubt)
    parts = action.parts
    parts[kinds.OWNER.name] = first_line(parts, kinds.OWNER)
    parts[kinds.DUE.name] = _due_date(first_line(parts, kinds.DUE))
    parts[kinds.PRIORITY.name] = word_of(parts, kinds.PRIORITY)


def _doubts(state: State, task: Task, action: Point | Raised) -> dict[str, Message]:
    """Faults of an action that code may be wrong about. They come back once, and then stand as flags."""
    doubts, due = {}, _due_date(first_line(action.parts, kinds.DUE))
    if _several(state, first_line(action.parts, kinds.OWNER)):
        doubts["several_owners"] = Message("problem.several_owners")
    # A day's grace for time zones. A recording's dates are those of the day on which it was made.
    earliest = date.fromisoformat(_today(task)) - timedelta(days=1)
    if due and due < earliest.isoformat() and "recording" not in state.options:
        doubts["past_due"] = Message("problem.past_due", due=due)
    return doubts


def _several(state: State, owner: str) -> bool:
    """Whether several owners are named. Helpers in brackets are none, and a name may hold an "and"."""
    team, owner = memo(state)["team"], re.split("[(（]", owner)[0].strip()
    if find(team, owner):
        return False
    return len(named_in(owner, [member["name"] for member in team])) > 1 or bool(_JOINED.search(owner))


def _today(task: Task) -> str:
    """The date that the handoff gave as today's."""
    return str(task.ask.data["today"]) if task.ask else ""


def _due_date(text: str) -> str:
    found = _DATE.search(text)
    try:
        return date(*map(int, found.groups())).isoformat() if found else ""
    except ValueError:
        return ""
