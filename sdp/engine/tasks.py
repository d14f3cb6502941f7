"""Moving tasks along: briefing them, joining their groups, and putting them into handoffs."""

from collections.abc import Sequence

from sdp.engine import effects
from sdp.engine.deciding import pass_by_autopilot
from sdp.engine.flow import Turn
from sdp.engine.forms import record_form
from sdp.engine.questions import asked_the_same, questions, same_work, successor
from sdp.engine.threads import record_reply
from sdp.messages import Message
from sdp.model.codec import digest
from sdp.model.errors import IllegalMove
from sdp.model.kinds import strictest
from sdp.model.state import State
from sdp.model.tasks import Ask, Handoff, Share, Task


def settle(turn: Turn) -> None:
    """Briefs and joins tasks until every open one waits for someone, or a gate does."""
    autopilot = turn.state.settings["autopilot"]
    while _brief_new(turn) or _join(turn) or (autopilot and pass_by_autopilot(turn)):
        pass
    _issue(turn)


def refresh(turn: Turn, *, new_work: bool = False, keep: str = "") -> None:
    """Briefs the unanswered tasks again. A handoff keeps its id unless a reply to its old text is no good."""
    stale = set()
    for task in turn.state.tasks:
        if task.state == "answered":
            continue
        old = task.ask
        new = _brief(turn, task)
        if new and old and not new_work and not task.share:
            new.version = old.version
        same = new and old and new.terms == old.terms
        fits = new and old and (same_work(turn.state, new.version, old.version) or task.handoff == keep)
        if not (same and fits):
            stale.add(task.handoff)
    for handoff in turn.state.open_handoffs:
        if handoff.id in stale:
            withdraw(turn, handoff)
        else:
            turn.effects.append(effects.Send(handoff.id))


def withdraw(turn: Turn, handoff: Handoff) -> None:
    handoff.state = "replaced"
    if asks := turn.before.asks_of(handoff.id):
        handoff.questions = questions(turn.before, turn.before.tasks_of(handoff.id))
        handoff.version = asks[0].version
    for task in turn.state.tasks_of(handoff.id):
        task.handoff = ""
    turn.effects.append(effects.Withdraw(handoff.id))
    turn.log("handoff_replaced", handoff=handoff.id)


def bring_back(turn: Turn, id: str, missed: Sequence[str]) -> None:
    """Opens a replaced handoff again, in place of the one that asks the same."""
    old = turn.state.handoff(id)
    new = successor(turn.state, old) if old else None
    if old is None or new is None:
        raise IllegalMove(Message("move.no_longer_asked", id=id), Message("advice.see_status"))
    tasks = turn.state.tasks_of(new.id)
    withdraw(turn, new)
    _reopen(turn, old, missed)
    _send(turn, old, tasks)
    for ask in turn.state.asks_of(id) if missed else ():
        ask.version = old.version


def _brief(turn: Turn, task: Task) -> Ask | None:
    ask = task.ask = turn.flow.steps[task.step].brief(turn.state, task)
    task.state = "open" if ask else "skipped"
    if ask:
        ask.version = turn.state.version
        if task.share:
            _narrow(ask, task.share, len(turn.state.family(task)))
        if turn.state.rubric and ask.kind == turn.flow.rubric_for:
            ask.form = turn.state.rubric.form
    return ask


def _narrow(ask: Ask, share: Share, shares: int) -> None:
    """Asks a share only for its own part. It stays on its version until the work is shared out again."""
    ask.version, ask.min_blocking = share.version, -(-ask.min_blocking // shares)
    ask.show = [*ask.show, *(id for id in ask.must_answer if id in share.elsewhere)]
    ask.must_answer = [id for id in ask.must_answer if id not in share.elsewhere]


def _brief_new(turn: Turn) -> bool:
    new = [task for task in turn.state.tasks if task.state == "open" and task.ask is None]
    for task in new:
        _brief(turn, task)
    return bool(new)


def _join(turn: Turn) -> bool:
    state = turn.state
    waiting = {task.group for task in state.tasks if task.state == "open"}
    first = next((task for task in state.tasks if task.group not in waiting), None)
    if first is None:
        return False
    group = [task for task in state.tasks if task.group == first.group]
    state.tasks = [task for task in state.tasks if task.group != first.group]
    for task in group:
        record_reply(turn, task)
        if task.ask and task.ask.form:
            record_form(turn, task)
    state.verdict = strictest(task.reply.verdict for task in group if task.reply) or state.verdict
    turn.flow.steps[first.step].then(turn, group)
    return True


def _issue(turn: Turn) -> None:
    """Puts waiting tasks into handoffs. A group's members on one seat share one, to save a paste."""
    bundles: dict[tuple[object, ...], list[Task]] = {}
    for task in turn.state.tasks:
        if task.state == "open" and task.ask and task.ask.by == "model" and not task.handoff:
            alone = task.alone or task.share is not None
            bundles.setdefault((task.group, task.ask.prompt, alone and task.id), []).append(task)
    for tasks in bundles.values():
        _send(turn, _handoff_for(turn, tasks), tasks)


def _send(turn: Turn, handoff: Handoff, tasks: list[Task]) -> None:
    for task in tasks:
        task.handoff = handoff.id
    turn.effects.append(effects.Send(handoff.id))


def _handoff_for(turn: Turn, tasks: list[Task]) -> Handoff:
    """A new handoff, unless an earlier move replaced one with the same work and questions."""
    state, ask = turn.state, tasks[0].ask or Ask("", "")
    just_withdrawn = {handoff.id for handoff in turn.before.open_handoffs}
    replaced = [h for h in state.handoffs if h.state == "replaced" and h.id not in just_withdrawn]
    asked = questions(state, tasks) if replaced else []
    for old in reversed(replaced):
        if asked_the_same(old, asked) and same_work(state, old.version, ask.version):
            _reopen(turn, old)
            return old
    depends_on = ask.data.get("depends_on", _last_joined(state))
    number = state.count("handoff")
    id = f"{number:03}-{ask.kind}-{digest([state.salt, number])[:4]}"
    state.handoffs.append(Handoff(id, ask.kind, ask.seat, turn.now, depends_on=depends_on))
    return state.handoffs[-1]


def _last_joined(state: State) -> list[str]:
    """The last handoff whose reply is recorded, with those that had the other shares of its work."""
    joined = [h for h in state.handoffs if h.state == "answered" and not state.tasks_of(h.id)]
    last = [(h.kind, h.depends_on) for h in joined[-1:] if h.abridged]
    return [h.id for h in joined if h is joined[-1] or (h.abridged and (h.kind, h.depends_on) in last)]


def _reopen(turn: Turn, handoff: Handoff, missed: Sequence[str] = ()) -> None:
    handoff.state, handoff.missed = "open", [*missed]
    turn.log("handoff_brought_back", handoff=handoff.id, missed=handoff.missed)
