"""The course of a debate: turns, minutes and score, until the closing answers, the result and the gate."""

import json

from sdp.engine.flow import Turn
from sdp.engine.gates import open_gate
from sdp.engine.stages import finish
from sdp.flows.debate import claims, kinds, parts
from sdp.flows.debate.documents import document_names
from sdp.flows.debate.speaking import search_mark
from sdp.flows.debate.stored import Found, cap, memo, start_memo
from sdp.flows.discussion import turn_taking
from sdp.flows.discussion.log import Line
from sdp.flows.discussion.reading import DISAGREE, FROM, ids_in, set_aside_surplus, word_of
from sdp.flows.discussion.shelf import shelve
from sdp.flows.discussion.signals import add_message
from sdp.flows.discussion.team import MANAGER, SECRETARY, holder, speakers
from sdp.model.points import Remark
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

_UNSCORED = 2  # rounds in which the manager may be absent, before the debate waits for a score


def begin(turn: Turn) -> None:
    turn_taking.take_seats(turn.state)
    start_memo(turn.state)
    _supersede(turn.state)
    _open_round(turn)


def _open_round(turn: Turn) -> None:
    state, now = turn.state, memo(turn.state)
    turn_taking.new_round(turn)
    quiet = turn_taking.silent(state, [line for line in now["log"] if _has_substance(state, line)])
    for name in quiet:
        turn_taking.prompt(turn, name, "silent")
    order = sorted(speakers(now["team"]), key=lambda name: name not in quiet)
    turn_taking.call(
        state, kinds.ARGUE.name, order, width=kinds.MOST_SIDE_BY_SIDE if now["round"] == 1 else 0
    )
    _next_speakers(turn)


def _has_substance(state: State, line: Line) -> bool:
    """Whether a turn did more than agree with the others."""
    entries = (entry for point in state.points for entry in point.thread if entry.status == DISAGREE.word)
    objected = any(
        (entry.handoff, entry.member) == (line.get("handoff"), line["member"]) for entry in entries
    )
    return objected or "raised" in line or "files" in line


def _next_speakers(turn: Turn) -> bool:
    if waiting := bool(turn_taking.upcoming(turn.state)):
        turn.ask(kinds.RECALL.name)
    return waiting


def recall(state: State, task: Task) -> Ask | None:
    wanted = state.settings["memory"] or document_names(state)
    return Ask(kinds.RECALL.name, "", by="code") if wanted else None


def after_recall(turn: Turn, tasks: list[Task]) -> None:
    reply = tasks[0].reply
    found = json.loads(reply.fields["FOUND"]) if reply else Found(documents=[], memory={})
    memo(turn.state)["found"] = found
    if not turn_taking.ask_next_speakers(turn, **search_mark(turn.state)):
        after_turns(turn, [])


def after_turns(turn: Turn, tasks: list[Task]) -> None:
    state, now = turn.state, memo(turn.state)
    for spoken in _take_turns(turn, tasks):
        spoken.line["fields"].setdefault(kinds.HAT.name, spoken.member["hats"][0])
        claims.record_claims(state, spoken)
        parts.record_parts(state, spoken)
        if surplus := set_aside_surplus(spoken.raised, state.settings["claims_a_turn"]):
            turn_taking.step_in(turn, "over_limit", ", ".join(claim.id for claim in surplus))
    claims.settle_claims(state)
    if _next_speakers(turn):
        return
    now["found"] = Found(documents=[], memory={})
    if now["phase"] == kinds.CLOSING.name:
        _ask_for_result(turn)
        return
    claims.settle_claims(state, raised_by=now["round"] - 1)
    chairs = [holder(now["team"], role) for role in (MANAGER, SECRETARY)]
    turn_taking.call(
        state, kinds.CHAIR.name, chairs, width=2, needed=now["round"] - now["scored"] > _UNSCORED
    )
    turn_taking.ask_next_speakers(turn)


def _take_turns(turn: Turn, tasks: list[Task]) -> list[turn_taking.Spoken]:
    now = memo(turn.state)
    before = len(now["log"])
    spoken = turn_taking.take_turns(turn, tasks)
    for line in now["log"][before:]:
        if "absent" in line:
            now["absences"][line["member"]] = now["absences"].get(line["member"], 0) + 1
    return spoken


def after_minutes(turn: Turn, tasks: list[Task]) -> None:
    state, now = turn.state, memo(turn.state)
    for spoken in _take_turns(turn, tasks):
        fields = spoken.reply.fields
        # Neither chair does the other's part. Only the latest summary counts, so the log holds none.
        if spoken.member["role"] == SECRETARY:
            now["summary"], now["minuted"] = fields[kinds.SUMMARY.name], now["round"]
            spoken.line["fields"] = {kinds.MINUTES.name: fields[kinds.MINUTES.name]}
        else:
            now["score"], now["scored"] = int(fields[kinds.SCORE.name]), now["round"]
            now["gaps"] = fields[kinds.GAPS.name]
            spoken.line["fields"] = {field.name: fields[field.name] for field in (kinds.SCORE, kinds.GAPS)}
    if turn_taking.ask_next_speakers(turn):
        return
    shelve(turn, claims.shelvable(state))
    if now["round"] >= cap(state):
        _close(turn)
    elif not criteria_met(state) or now["round"] < state.settings["min_rounds"]:
        _open_round(turn)
    elif waiting := [*(point.id for point in turn_taking.messages(state)), *parts.unfinished(state)]:
        turn_taking.step_in(turn, "stays_open", ", ".join(waiting))
        _open_round(turn)
    else:
        _close(turn)


def criteria_met(state: State) -> bool:
    now = memo(state)
    return now["scored"] == now["round"] and (now["score"] or 0) >= state.settings["close_score"]


def _close(turn: Turn) -> None:
    """Calls the closing turns, to answer the last round's claims and any that nobody has answered."""
    state = turn.state
    turn_taking.step_in(
        turn, "criteria_met" if criteria_met(state) else "cap_reached", str(memo(state)["round"])
    )
    names = speakers(memo(state)["team"])
    owing = [name for name in names if claims.owed_by(state, name)]
    turn_taking.call(
        state,
        kinds.CLOSING.name,
        turn_taking.or_one_to_answer(state, owing, names),
        width=kinds.MOST_SIDE_BY_SIDE,
    )
    if not _next_speakers(turn):
        _ask_for_result(turn)


def _ask_for_result(turn: Turn) -> None:
    now = memo(turn.state)
    claims.settle_claims(turn.state, last=True)
    turn_taking.call(turn.state, kinds.CONCLUDE.name, [holder(now["team"], MANAGER)], needed=True)
    turn_taking.ask_next_speakers(turn)


def after_result(turn: Turn, tasks: list[Task]) -> None:
    state, now = turn.state, memo(turn.state)
    for spoken in _take_turns(turn, tasks):
        now["answer"] = spoken.reply.fields[kinds.ANSWER.name]
        # As a remark, it stands before the person at the gate.
        state.remarks.append(Remark(spoken.line["seat"], "", now["answer"], spoken.member["name"]))
        for point in spoken.raised:
            ids = ids_in(point.parts[FROM.name], kinds.CLAIM)
            basis, level = [now["ledger"][id] for id in ids], word_of(point.parts, kinds.LEVEL)
            if any(claim["standing"] == "contested" for claim in basis):
                point.flag("contested")
            if level == "practical" and (point.flags or not any(claim["proven"] for claim in basis)):
                level = "theoretical"
                point.flag("not_proven")
            point.parts |= {kinds.LEVEL.name: level, FROM.name: ", ".join(ids)}
    if not turn_taking.ask_next_speakers(turn):
        turn_taking.close_messages(state)
        open_gate(turn)


def reopen(turn: Turn, decision: Decision) -> None:
    """Reopens the debate with its minutes and claims. Feedback at the cap buys one more round."""
    state, now = turn.state, memo(turn.state)
    now["extra"] += max(decision.extend, now["round"] + 1 - cap(state))
    now["answer"] = ""
    _supersede(state)
    if decision.note:
        state.sent_back.pop()  # it comes as a message instead, which needs an answer
        add_message(turn, decision.note)
    _open_round(turn)


def _supersede(state: State) -> None:
    state.remarks = [remark for remark in state.remarks if remark.handoff]
    for point in state.points:
        if point.kind == kinds.CONCLUSION.kind:
            point.state, point.flags = "superseded", []  # nobody is to decide on it any more


def approved(turn: Turn, decision: Decision) -> None:
    turn.ask(kinds.REMEMBER.name)


def remember(state: State, task: Task) -> Ask | None:
    return Ask(kinds.REMEMBER.name, "", by="code") if state.settings["memory"] else None


def after_remembering(turn: Turn, tasks: list[Task]) -> None:
    finish(turn)
