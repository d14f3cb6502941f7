"""What reaches a discussion from outside: the person's word, a new team, an absence, a routed seat."""

from collections.abc import Iterable

from sdp.engine import signals
from sdp.engine.flow import Heard, Turn
from sdp.engine.tasks import withdraw
from sdp.engine.threads import record_point
from sdp.flows.discussion.team import MEMBER, Member, find, holder, speakers
from sdp.flows.discussion.turn_taking import ABSENT, BOSS, seat_of, turn_memo, width
from sdp.messages import Message
from sdp.model.errors import IllegalMove
from sdp.model.events import Event, Split
from sdp.model.points import PERSON
from sdp.model.reply import Raised
from sdp.model.state import State
from sdp.model.tasks import Task


class Say(Event, frozen=True):
    """The person sends the team a message."""

    text: str


class Team(Event, frozen=True):
    """The team is replaced by this one."""

    team: list[Member]


def add_message(turn: Turn, text: str) -> str:
    said = Raised.typed(BOSS.kind, text)
    said.parts["Round"] = str(turn_memo(turn.state)["round"])
    id = record_point(turn, said, PERSON)
    turn.log("said", point=id, text=text)
    return id


def can_excuse(state: State, names: Iterable[str]) -> bool:
    """Whether the phase can go on without these members. Someone must be left."""
    now = turn_memo(state)
    absent = {line["member"] for line in now["log"] if line["round"] == now["round"] and "absent" in line}
    absent |= {t.member for t in state.tasks if "absent" in t.data or (t.reply and ABSENT in t.reply.fields)}
    return not now["needed"] and bool(set(speakers(now["team"])) - absent - set(names))


def _say(turn: Turn, signal: Say) -> None:
    if gate := turn.state.open_gate:
        raise IllegalMove.of("team.at_gate", gate=gate.id)
    turn.allow_undo(Message("notice.of_message", point=add_message(turn, signal.text)))
    _put_off(_waiting(turn.state))


def _absent(turn: Turn, signal: signals.Absent) -> None:
    """Marks a handoff's members as absent. If `members` names only some, the others get a new handoff."""
    tasks = [task for task in _waiting(turn.state) if task.handoff == signal.handoff]
    tasks = [task for task in tasks if task.member in (signal.members or [task.member])]
    names = [task.member for task in tasks]
    if tasks and can_excuse(turn.state, names):
        turn.allow_undo(Message("notice.of_absence", names=", ".join(names)))
        for task in tasks:
            task.data["absent"] = signal.reason or Message("alarm.no_reply")


def _split(turn: Turn, signal: Split) -> None:
    """Has a seat's members speak one at a time for the rest of the phase, as nobody pastes for it."""
    state = turn.state
    seat = next(handoff.seat for handoff in state.handoffs if handoff.id == signal.handoff)
    turn_memo(state)["solo"].append(seat)
    own = [task for task in _waiting(state) if task.ask and task.ask.seat == seat]
    _put_off(own[max(1, width(state) - len(state.open_handoffs)) :])


def _rejoin(turn: Turn, signal: signals.Rejoin) -> None:
    """Has a seat's remaining members share a handoff again, as it is pasted after all."""
    state, now, seat = turn.state, turn_memo(turn.state), signal.seat
    if seat not in now["solo"]:
        return
    now["solo"] = [other for other in now["solo"] if other != seat]
    names = {member["name"] for member in now["team"] if seat_of(state, member) == seat}
    own = [task for task in _waiting(state) if task.member in names]
    later = [t for t in state.tasks if "later" in t.data and t.member in names - {*now["queue"]}]
    if own == _waiting(state) and names & {*now["queue"]}:
        _put_off(own)
    elif own and len(own) + len(later) > 1:
        for handoff in state.open_handoffs:
            if handoff.seat == seat:
                withdraw(turn, handoff)
        for task in (*own, *later):
            task.alone = False
            task.data.pop("later", None)


def _new_team(turn: Turn, signal: Team) -> None:
    """Changes the team. A handoff is replaced only if its reply would not fit, or a newcomer shares it."""
    state, now = turn.state, turn_memo(turn.state)
    old, new, waiting = now["team"], signal.team, _waiting(state)
    turn.allow_undo(Message("notice.of_team"))
    turn.log("team_changed", members=[member["name"] for member in new if member["active"]])
    begun = len(now["queue"]) + len(waiting) < len(now["called"])
    everyone = set(now["called"]) == set(speakers(old))
    joining = [name for name in speakers(new) if everyone and not begun and name not in speakers(old)]
    shared = {seat_of(state, member) for member in new if member["name"] in joining} - set(now["solo"])
    changed = {
        task.handoff
        for task in waiting
        if _terms(state, find(old, task.member)) != _terms(state, find(new, task.member))
        or (task.ask and task.ask.seat in shared)
    }
    again = [task for task in waiting if task.handoff in changed]
    _put_off(again)
    now["team"] = new
    queue = _successors([*(task.member for task in again), *now["queue"]], old, new)
    now["queue"] = list(dict.fromkeys([*queue, *joining]))
    now["called"] = list(dict.fromkeys([*_successors(now["called"], old, new), *joining]))


def _terms(state: State, member: Member | None) -> object:
    """What a reply is held to. A new style, expertise or tool only rewords the handoff."""
    return member and (
        member["name"],
        member["role"],
        member["active"],
        set(member["hats"]),
        seat_of(state, member),
    )


def _successors(names: list[str], old: list[Member], new: list[Member]) -> list[str]:
    """The same speakers in the new team. A chair's turn passes on, and one who left has none."""
    members = (member for name in names if (member := find(old, name)))
    kept = (m for m in members if m["role"] != MEMBER or m["name"] in speakers(new))
    return list(dict.fromkeys(m["name"] if m["role"] == MEMBER else holder(new, m["role"]) for m in kept))


def _waiting(state: State) -> list[Task]:
    return [task for task in state.tasks if task.state == "open" and task.member]


def _put_off(tasks: Iterable[Task]) -> None:
    """Puts these turns off. Their handoffs are withdrawn, and written anew when their time comes."""
    for task in tasks:
        task.data["later"] = True


SIGNALS: dict[type[Event], Heard] = {
    Say: _say,
    signals.Absent: _absent,
    Split: _split,
    signals.Rejoin: _rejoin,
    Team: _new_team,
}
