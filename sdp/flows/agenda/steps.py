"""The course of an agenda: the draft, its revision as item 1, then diverge, discuss and converge on each."""

import re
import textwrap

from sdp.engine.flow import Turn
from sdp.engine.stages import finish
from sdp.engine.tasks import refresh
from sdp.engine.threads import record_point
from sdp.flows.agenda import actions, checklist, items, kinds, open_points, steering
from sdp.flows.agenda.items import memo
from sdp.flows.discussion import team, turn_taking
from sdp.flows.discussion.reading import FROM, ids_in
from sdp.flows.discussion.shelf import shelve
from sdp.messages import Message
from sdp.messages.page import worded
from sdp.model.points import PERSON, Point
from sdp.model.reply import Raised
from sdp.model.state import State
from sdp.model.tasks import Ask, Task

ACTION_PLAN = "action-plan.md"


def begin(turn: Turn) -> None:
    state = turn.state
    turn_taking.take_seats(state)
    title = worded(Message("team.first_item"), state.settings["lang"])
    record_point(turn, Raised("", kinds.ITEM.kind, title))
    first = items.new_item(items.FIRST, title, items.PHASES[0])
    state.memo.update(items=[first], first_round=0, stale=0, fresh=False, summary="")
    _call_orchestrator(turn, "draft")


def _call_orchestrator(turn: Turn, phase: str) -> None:
    turn_taking.call(
        turn.state, phase, [team.holder(memo(turn.state)["team"], team.ORCHESTRATOR)], needed=True
    )
    turn_taking.ask_next_speakers(turn)


def _call_everyone(turn: Turn, phase: str) -> None:
    turn_taking.new_round(turn)
    turn_taking.call(turn.state, phase, team.speakers(memo(turn.state)["team"]), width=team.MOST_SPEAKERS)
    turn_taking.ask_next_speakers(turn)


def after_draft(turn: Turn, tasks: list[Task]) -> None:
    now = memo(turn.state)
    for spoken in turn_taking.take_turns(turn, tasks):
        now["items"] += items.items_in(spoken.raised)
        for expert in (point for point in spoken.raised if point.kind == kinds.EXPERT.kind):
            if len(team.speakers(now["team"])) < team.MOST_SPEAKERS:
                now["team"].append(_member(expert, now["team"]))
        _arrange(turn, [item["id"] for item in now["items"]])
    if not turn_taking.ask_next_speakers(turn):
        _next_item(turn)


def _member(expert: Point, others: list[team.Member]) -> team.Member:
    """Makes a member of a proposed expert. Any title gives a name, as a refusal would waste a paste."""
    words = re.findall(r"[^\W_]+(?:['-][^\W_]+)*", re.split(r"[:：(（,，—–]| - ", expert.title)[0])
    name = next(iter(textwrap.wrap(" ".join(words), team.NAME_CHARS - 3)), "")
    if not name or team.find(others, name):
        name = f"{name or 'Expert'} {expert.id.rpartition('-')[2]}"
    traits = {field.name.lower(): expert.parts.get(field.name) for field in (kinds.EXPERTISE, kinds.STYLE)}
    return team.make_member("agenda", {"name": name, "role": team.MEMBER, **traits}, others)


def _arrange(turn: Turn, wished: list[str]) -> None:
    if items.arrange(turn.state, wished):
        turn_taking.step_in(turn, "reordered", ", ".join(item["id"] for item in items.waiting(turn.state)))


def _next_item(turn: Turn) -> None:
    now, waiting = memo(turn.state), items.waiting(turn.state)
    _write_checklist(turn)
    if not waiting:
        now["item"] = ""
        _call_orchestrator(turn, kinds.WRAP_UP.name)
        return
    waiting[0].update({"state": "current", "began": turn.now})
    now.update({"item": waiting[0]["id"], "first_round": now["round"] + 1, "stale": 0})
    _call_everyone(turn, kinds.DIVERGE.name)


def after_diverging(turn: Turn, tasks: list[Task]) -> None:
    for spoken in turn_taking.take_turns(turn, tasks):
        open_points.record(turn, spoken)
    if turn_taking.ask_next_speakers(turn):
        return
    if memo(turn.state)["item"] != items.FIRST:
        open_points.settle(turn)
        _go_on(turn)
    elif open_points.still_open(turn.state):
        _call_orchestrator(turn, kinds.REORDER.name)
    else:
        _tick(turn)


def after_reordering(turn: Turn, tasks: list[Task]) -> None:
    now = memo(turn.state)
    for spoken in turn_taking.take_turns(turn, tasks):
        for answer in items.accepted_without_change(turn.state, spoken.reply):
            turn.state.point(answer.point).flag("agenda_unchanged")
        given = {point.own_id: point.id for point in spoken.raised}
        order, dropped = (
            [given.get(id, id) for id in ids_in(spoken.reply.fields.get(field.name, ""), kinds.ITEM)]
            for field in (kinds.ORDER, kinds.DROP)
        )
        now["items"] += items.items_in(spoken.raised)
        for item in items.waiting(turn.state):
            if item["id"] in dropped and item["id"] not in order:
                item["state"] = "dropped"
        _arrange(turn, order)
    if not turn_taking.ask_next_speakers(turn):
        _tick(turn)


def _go_on(turn: Turn) -> None:
    state, now = turn.state, memo(turn.state)
    rounds = {
        line["round"] for line in now["log"] if line.get("item") == now["item"] and line["phase"] == "discuss"
    }
    if not open_points.still_open(state) and not turn_taking.messages(state):
        _converge(turn, "decided")
    elif now["stale"] >= state.settings["circle_rounds"] and open_points.still_open(state):
        turn_taking.step_in(turn, "circles", str(now["stale"]))
        _call_everyone(turn, kinds.VOTE.name)
    elif len(rounds) >= state.settings["item_rounds"]:
        turn_taking.step_in(turn, "out_of_rounds", str(len(rounds)))
        _converge(turn, "open")
    else:
        turn_taking.new_round(turn)
        now["fresh"], now["phase"] = False, kinds.DISCUSS.name
        steering.intervene(turn)
        if not _next_speaker(turn):  # all who could answer have left the team
            _converge(turn, "open")


def _next_speaker(turn: Turn) -> bool:
    turn_taking.call(turn.state, kinds.DISCUSS.name, steering.next_in_order(turn.state), width=1)
    return turn_taking.ask_next_speakers(turn)


def after_discussing(turn: Turn, tasks: list[Task]) -> None:
    now = memo(turn.state)
    for spoken in turn_taking.take_turns(turn, tasks):
        open_points.record(turn, spoken)
    open_points.settle(turn)
    if not _next_speaker(turn):
        now["stale"] = 0 if now["fresh"] else now["stale"] + 1
        _go_on(turn)


def after_voting(turn: Turn, tasks: list[Task]) -> None:
    turn_taking.take_turns(turn, tasks)
    if turn_taking.ask_next_speakers(turn):
        return
    choice, owner = steering.count_votes(turn.state)
    turn_taking.step_in(turn, f"voted_{choice}", owner)
    if choice == kinds.GO_ON:
        memo(turn.state)["stale"] = 0
        _go_on(turn)
    else:
        items.current(turn.state)["owner"] = owner
        _converge(turn, choice)


def _converge(turn: Turn, outcome: str) -> None:
    items.current(turn.state)["outcome"] = outcome
    open_points.close(turn.state, outcome)
    _call_orchestrator(turn, kinds.CONVERGE.name)


def after_converging(turn: Turn, tasks: list[Task]) -> None:
    for spoken in turn_taking.take_turns(turn, tasks):
        items.current(turn.state)["summary"] = spoken.reply.fields[kinds.SUMMARY.name]
        _record_outcomes(turn.state, spoken.raised, tasks[0])
    if not turn_taking.ask_next_speakers(turn):
        _tick(turn)


def _record_outcomes(state: State, raised: list[Point], task: Task) -> None:
    """Labels the decisions by what the experts said, whatever the orchestrator calls them."""
    for point in raised:
        parts = point.parts
        parts["Item"] = memo(state)["item"]
        if point.kind == kinds.DECISION.kind:
            ids = ids_in(parts[FROM.name], kinds.POINT)
            parts[FROM.name] = ", ".join(ids)
            parts["Support"] = _support({state.point(id).state for id in ids})
        else:
            actions.record(state, task, point)


def _support(states: set[str]) -> str:
    if states == {"agreed"}:
        return "consensus"
    return "disputed" if "contested" in states else "unconfirmed"


def _tick(turn: Turn) -> None:
    item = items.current(turn.state)
    item.update({"state": "done", "ended": turn.now, "outcome": item["outcome"] or "decided"})
    turn.log("item_done", item=item["id"], outcome=item["outcome"])
    turn.state.count("tick")
    shelve(turn, _can_be_shelved)
    _write_results(turn)
    turn.ask(kinds.CHECKLIST.name)


def _can_be_shelved(point: Point) -> bool:
    return point.by != PERSON and point.state not in ("noted", "unsettled")


def read_checklist(state: State, task: Task) -> Ask:
    return Ask(kinds.CHECKLIST.name, "", by="code")


def after_checklist(turn: Turn, tasks: list[Task]) -> None:
    _take_edits(turn, tasks[0])
    _next_item(turn)


def after_undo(turn: Turn, given_up: State) -> None:
    checklist.take_again(turn, given_up)
    _write_record(turn)
    being_read = any(task.ask and task.ask.by == "code" for task in turn.state.tasks)
    if memo(given_up)["items"] != memo(turn.state)["items"] and not being_read:
        turn.ask("reread")  # the file may hold edits, so it is read before it is written


def after_rereading(turn: Turn, tasks: list[Task]) -> None:
    _take_edits(turn, tasks[0])
    _write_checklist(turn)
    _write_record(turn)
    refresh(turn)


def _take_edits(turn: Turn, task: Task) -> None:
    if texts := task.reply and task.reply.fields:
        checklist.take_edits(turn, texts["WRITTEN"], texts["EDITED"])


def _write_checklist(turn: Turn) -> None:
    turn.write(checklist.FILE, "agenda")
    turn.write(checklist.AS_WRITTEN, "agenda")


def _write_record(turn: Turn) -> None:
    turn.write(turn_taking.LOG, "log")
    if turn.state.counters.get("tick"):  # the first tick brought them
        _write_results(turn)


def after_wrapping_up(turn: Turn, tasks: list[Task]) -> None:
    for spoken in turn_taking.take_turns(turn, tasks):
        memo(turn.state)["summary"] = spoken.reply.fields[kinds.SUMMARY.name]
        _record_outcomes(turn.state, spoken.raised, tasks[0])
    if not turn_taking.ask_next_speakers(turn):
        turn_taking.close_messages(turn.state)
        _write_results(turn)
        finish(turn)


def _write_results(turn: Turn) -> None:
    turn.write(ACTION_PLAN, "actions")
    turn.write("report.md", "report")
