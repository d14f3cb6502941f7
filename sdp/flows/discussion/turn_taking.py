"""Taking turns. A phase calls some members; those who share a pasted seat speak in one handoff."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from sdp.engine.flow import Turn
from sdp.flows.discussion.log import Line, spoke
from sdp.flows.discussion.team import MEMBER, Member, default_team, find, seat_in, speakers
from sdp.model import flow_data
from sdp.model.kinds import Field, Prefix, ReplyKind
from sdp.model.points import AUTHOR, PERSON, Point
from sdp.model.reply import Reply
from sdp.model.settings import Setting
from sdp.model.state import State
from sdp.model.tasks import Ask, Task

LOG = "discussion-log.md"
BOSS = Prefix("BOSS", "message")
MESSAGE = ReplyKind("message", raises=(BOSS,), by_model=False)
POSITION = Field("POSITION", ("立场", "观点"), required=True)
ABSENT = "ABSENT"  # the only field of a reply that stands in for a member's nonsense; it holds the reason
_FIRST_OPINIONS = ("argue", "diverge")

SETTINGS = (
    Setting("silent_rounds", 2, "rounds of silence before a member is made to speak", bounds=(1, 10)),
    Setting("pause_seconds", 0, "seconds between hands-free turns", bounds=(0, 3600)),
)


class Options(flow_data.Options, total=False):
    team: list[Member]


class TaskData(flow_data.TaskData, total=False):
    absent: str  # the reason
    later: bool  # the turn is put off, and the member goes back into the queue


class AskData(flow_data.AskData, total=False):
    since: int  # the first round that the handoff shows


class TurnMemo(flow_data.Memo):
    """The part of a flow's memo that this module keeps."""

    team: list[Member]
    round: int
    item: str
    phase: str  # also the name of its step
    called: list[str]
    queue: list[str]  # those of the called who have no task yet
    width: int  # handoffs side by side; 0 follows the setting
    needed: bool  # the discussion cannot go on without this phase's replies
    prompted: dict[str, str]  # why code calls on a member in this round
    solo: list[str]  # seats on which nobody pastes in this phase, so that each member speaks alone
    log: list[Line]


class Spoken(NamedTuple):
    member: Member
    asked: list[str]
    reply: Reply
    raised: list[Point]
    line: Line


def turn_memo(state: State) -> TurnMemo:
    return cast(TurnMemo, state.memo)


def take_seats(state: State) -> None:
    team = state.options.get("team") or default_team(state.flow)
    state.memo.update(
        TurnMemo(
            team=[member.copy() for member in team],
            round=0,
            item="",
            phase="",
            called=[],
            queue=[],
            width=0,
            needed=False,
            prompted={},
            solo=[],
            log=[],
        )
    )


def new_round(turn: Turn) -> None:
    now = turn_memo(turn.state)
    now["round"] += 1
    now["prompted"] = {}
    turn.write(LOG, "log")
    turn.log("round_started", round=now["round"], item=now["item"])


def call(state: State, phase: str, names: Sequence[str], *, width: int = 0, needed: bool = False) -> None:
    turn_memo(state).update(
        {"phase": phase, "called": [*names], "queue": [*names], "width": width, "needed": needed, "solo": []}
    )


def seat_of(state: State, member: Member) -> str:
    now = turn_memo(state)
    return seat_in(state.mode, member, first=now["round"] == 1 and now["phase"] in _FIRST_OPINIONS)


def must_stay_blind(state: State, seats: Sequence[str]) -> bool:
    """Whether one of these seats still owes a first opinion while another has begun to give its own."""
    now = turn_memo(state)
    if now["phase"] not in _FIRST_OPINIONS or (state.flow == "debate" and now["round"] > 1):
        return False
    owing = [*now["queue"], *(t.member for t in state.tasks if t.state == "open" or "later" in t.data)]
    members = (member for name in owing if (member := find(now["team"], name)))
    given = {line["seat"] for line in now["log"] if line["round"] == now["round"] and "seat" in line}
    given |= {task.ask.seat for task in state.tasks if task.reply and task.ask}
    given |= {handoff.seat for handoff in state.open_handoffs if handoff.attempts}
    return any(seat_of(state, member) in seats for member in members) and not given.issubset(seats)


def width(state: State) -> int:
    return turn_memo(state)["width"] or int(state.settings.get("side_by_side", 1))


def upcoming(state: State) -> list[str]:
    """Who speaks next: the first in the queue, with all who can share their handoffs."""
    now = turn_memo(state)
    handoffs: dict[tuple[str, str], list[str]] = {}
    for member in (found for name in now["queue"] if (found := find(now["team"], name))):
        seat = seat_of(state, member)
        handoffs.setdefault((seat, member["name"] if seat in now["solo"] else ""), []).append(member["name"])
    return [name for names in list(handoffs.values())[: width(state)] for name in names]


def ask_next_speakers(turn: Turn, **data: Any) -> bool:
    """Opens tasks for the next speakers. False once all who were called have had their turn."""
    now, names = turn_memo(turn.state), upcoming(turn.state)
    now["queue"] = [name for name in now["queue"] if name not in names]
    turn.ask(now["phase"], round=now["round"], members=names, **data)
    for task in turn.state.tasks:
        member = find(now["team"], task.member)
        task.alone = bool(member and seat_of(turn.state, member) in now["solo"])
    return bool(names)


def speaker(state: State, task: Task) -> Member | None:
    """The task's member, or None if they are absent, speak later, or have left the team."""
    member = find(turn_memo(state)["team"], task.member)
    off = member is None or not member["active"] or "absent" in task.data or "later" in task.data
    return None if off else member


def messages(state: State) -> list[Point]:
    """What the person said, and no member has answered yet."""
    return [point for point in state.points if point.by == PERSON and point.state == "open"]


def or_one_to_answer(state: State, called: list[str], free: list[str]) -> list[str]:
    """Those who are called, or, if nobody is, one member to answer the person's waiting message."""
    return free[:1] if not called and messages(state) else called


def close_messages(state: State) -> None:
    """Marks the person's open messages as answered, at the end, when only a chair can answer."""
    for message in messages(state):
        message.state = "answered"


def address_to(state: State, task: Task, member: Member, ask: Ask) -> Ask:
    """Fills in what every turn has: the seat, the mode's wording, and the person's messages, first."""
    ask.seat = seat_of(state, member)
    marked = state.mode == "same-model" or (state.mode == "lite" and ask.seat != AUTHOR)
    ask.variant = state.mode if marked else ""
    waiting = [p for p in messages(state) if member["role"] == MEMBER or not p.thread]
    if _opens_handoff(state, task, ask.seat):
        ask.must_answer[:0] = [point.id for point in waiting]
    return ask


def _opens_handoff(state: State, task: Task, seat: str) -> bool:
    earlier = (t for t in state.tasks if t.group == task.group and t.id < task.id and t.state == "open")
    return task.alone or not any(other.ask and other.ask.seat == seat for other in earlier)


def take_turns(turn: Turn, tasks: Sequence[Task]) -> list[Spoken]:
    """Logs a group's turns and absences. Those who were put off go back to the head of the queue."""
    state, now = turn.state, turn_memo(turn.state)
    later = [task.member for task in tasks if "later" in task.data and task.member in now["called"]]
    now["queue"] = list(dict.fromkeys([*later, *now["queue"]]))
    spoken = []
    for task in tasks:
        member = find(now["team"], task.member)
        reason = task.data.get("absent") or (task.reply.fields.get(ABSENT) if task.reply else "")
        if reason:
            _add_line(turn, task.member)["absent"] = reason
            turn.log("member_absent", member=task.member, round=task.round, reason=reason)
        elif member and task.reply and task.ask:
            spoken.append(_record(turn, task, member, task.ask, task.reply))
    for one in spoken:
        if one.member["role"] != MEMBER:  # a chair's answer does not stand in for a member's
            for point in state.points:
                if point.by == PERSON and point.id in one.asked:
                    point.state = "open"
    turn.write(LOG, "log")
    return spoken


def _record(turn: Turn, task: Task, member: Member, ask: Ask, reply: Reply) -> Spoken:
    points = {point.id: point for point in turn.state.points}
    raised = [p for p in points.values() if (p.handoff, p.member) == (task.handoff, task.member)]
    answered = [answer.point for answer in reply.answers if answer.point in points]
    line = _add_line(turn, task.member)
    line.update({"seat": ask.seat, "mode": task.mode, "handoff": task.handoff})
    line["fields"] = dict(reply.fields)
    if answered:
        line["answered"] = sorted(answered, key=lambda id: points[id].by != PERSON)
    if raised:
        line["raised"] = [point.id for point in raised]
    return Spoken(member, ask.must_answer, reply, raised, line)


def step_in(turn: Turn, rule: str, about: str = "") -> None:
    _add_line(turn, "").update({"rule": rule, "about": about})
    turn.log("stepped_in", rule=rule, about=about)


def prompt(turn: Turn, name: str, rule: str) -> None:
    turn_memo(turn.state)["prompted"][name] = rule
    step_in(turn, rule, name)


def _add_line(turn: Turn, member: str) -> Line:
    now = turn_memo(turn.state)
    line = Line(
        number=turn.state.count("turn"), at=turn.now, round=now["round"], phase=now["phase"], member=member
    )
    if now["item"]:
        line["item"] = now["item"]
    now["log"].append(line)
    return line


def silent(state: State, heard: Sequence[Line]) -> list[str]:
    """The members with no line among `heard` in the last rounds. A newcomer does not count."""
    now, rounds = turn_memo(state), state.settings["silent_rounds"]
    since = now["round"] - rounds
    recent = {line["member"] for line in heard if spoke(line) and line["round"] >= since}
    known = {line["member"] for line in now["log"] if line["round"] <= since}
    return [name for name in speakers(now["team"]) if name in known and name not in recent]
