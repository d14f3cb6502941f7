"""What weakens a review. Status, the gate and the report all say it."""

import re

from sdp.engine.exhibits import Table
from sdp.engine.flow import Flow
from sdp.messages import Message, first_few, joined
from sdp.model.kinds import BLOCK
from sdp.model.points import AUTHOR, CODE, PERSON, REVIEWER, Remark
from sdp.model.reviews import Review
from sdp.model.state import State
from sdp.model.tasks import Handoff
from sdp.views import reviewers

_FAMILIES = {
    "Anthropic": "anthropic|claude|opus|sonnet|haiku",
    "OpenAI": r"openai|chatgpt|gpt|codex|o[1-9]",
    "Google": "google|gemini|gemma|bard",
    "DeepSeek": "deepseek",
    "Qwen": "qwen|qwq|tongyi|通义|千问",
    "Meta": "llama",
    "Mistral": "mistral|mixtral|codestral|magistral|le chat",
    "xAI": "grok|xai",
    "Moonshot": "kimi|moonshot",
    "Zhipu": "glm|chatglm|zhipu|智谱",
    "ByteDance": "doubao|豆包",
}


def cautions(state: State) -> list[Message]:
    found = _repeats(state)
    if state.may_run_code:
        from sdp.views import evidence

        found += evidence.alarms(state)
    if is_same_model(state):
        found.append(Message("alarm.same_model"))
    if family := shared_family(state):
        found.append(Message("alarm.one_family", family=family))
    answered = [h for h in state.handoffs if h.answered_by_agent]
    # A seat with a label setting of its own is on the author's side, unless it is the reviewer's.
    others = {h.seat for h in answered if h.seat == REVIEWER or f"{h.seat}_model" not in state.settings}
    if seats := sorted(others):
        found.append(Message("alarm.agent_replied", seats=", ".join(seats)))
    if blind := [h.id for h in state.handoffs if _reviewed_without_figures(h)]:
        found.append(Message("alarm.figures_unseen", handoffs=", ".join(blind)))
    if held := state.memo.get("held"):
        found.append(Message("alarm.held_replies", handoffs=", ".join(held)))
    found += [silence for review in state.reviews if (silence := _silence(state, review))]
    found += _page_limit(state)
    limit = state.settings.get("chat_tokens", 0)
    for handoff in state.open_handoffs if limit else ():  # findings and edits are never cut
        if handoff.kind in ("rebut", "check") and (tokens := handoff.chars // 4) > limit:
            found.append(Message("alarm.past_a_chat", handoff=handoff.id, tokens=tokens, limit=limit))
    if (work := state.work) and work.dropped:
        files = first_few(work.dropped, 5)
        found.append(Message("alarm.edits_dropped", files=files, old=work.parent, new=work.number))
    for edit in state.work.untracked if state.work and (state.open_gate or state.outcome) else ():
        found.append(Message("alarm.untracked", file=edit.file, passage=edit.passage, reason=edit.reason))
    for handoff in state.handoffs:
        found += [Message("alarm.reply_warning", handoff=handoff.id, warning=one) for one in handoff.warnings]
        found += _of_reply(state, handoff) if handoff.state == "answered" else ()
    return found


def _repeats(state: State) -> list[Message]:
    if not (ids := [point.id for point in state.repeats]):
        return []
    how = "" if state.outcome else Message("alarm.bring_back", point=ids[0])
    return [Message("alarm.repeats", points=", ".join(ids), how=how)]


def _silence(state: State, review: Review) -> Message | None:
    """Says that a seat gave no review or no verdict. Silence must never pass for agreement."""
    if any(r.seat == review.seat and r.version >= review.version and r.verdict for r in state.reviews):
        return None
    if review.absent:
        return Message("alarm.absent", seat=review.seat, reason=review.absent)
    is_one_of_several = review.how == "imported" and len(state.reviews) > 1
    return Message("alarm.no_verdict", seat=review.seat) if is_one_of_several else None


def _page_limit(state: State) -> list[Message]:
    if not (state.rubric and state.rubric.page_limit and state.work):
        return []
    rule, pages = state.rubric.page_rule, state.work.pages
    if not pages:
        return [Message("alarm.pages_not_counted", rule=rule)] if state.open_gate or state.outcome else []
    return [
        Message("alarm.over_page_limit", name=name, pages=count, rule=rule)
        for name, count in pages.items()
        if count > state.rubric.page_limit
    ]


def _reviewed_without_figures(handoff: Handoff) -> bool:
    reviews = handoff.seat == REVIEWER or "review" in handoff.kind  # on a panel, the author's model does too
    return bool(reviews and handoff.figure_pages and handoff.accepted and not handoff.saw_figures)


def _of_reply(state: State, handoff: Handoff) -> list[Message]:
    """What an accepted reply was let off, to save a paste."""
    found = []
    if handoff.missed:
        found.append(Message("alarm.missed_files", handoff=handoff.id, files=", ".join(handoff.missed)))
    short = {p.member for a in handoff.refusals for p in a.problems if p.code == "too_few_blocking"}
    for member in sorted(short):
        raised = [p for p in state.points if p.handoff == handoff.id and member in ("", p.member)]
        count, wanted = sum(p.kind == BLOCK.kind for p in raised), state.settings["min_blocking"]
        if count < wanted and not state.tasks_of(handoff.id):
            found.append(Message("alarm.too_few_blocking", count=count, wanted=wanted))
    return found


def remarks_and_notices(state: State) -> list[Remark]:
    """The stage's remarks, and then code's notices of how each reply was read, less the warnings."""
    remarks = list(state.remarks)
    for handoff in state.handoffs:
        notices = handoff.accepted.notices if handoff.accepted else []
        if plain := [notice for notice in notices if notice not in handoff.warnings]:
            lines = (Message("common.at", place=handoff.id, cause=one) for one in plain)
            remarks.append(Remark(CODE, handoff.id, joined(lines, "\n")))
    return remarks


def stage_alarms(state: State, flow: Flow) -> list[Message]:
    alarms = flow.stage(state.stage).alarms
    return alarms(state) if alarms else []


def stage_tables(state: State, flow: Flow) -> list[Table]:
    tables = flow.stage(state.stage).tables
    return [*reviewers.tables(state), *(tables(state) if tables else ())]


def is_same_model(state: State) -> bool:
    return state.mode == "same-model" or any(p.mode == "same-model" and p.by != PERSON for p in state.points)


def shared_family(state: State) -> str:
    if state.mode == "same-model" or state.settings.get("author") == "me":
        return ""
    named = (*state.options.get("reviewers", ()), *(r.seat for r in state.reviews if r.how == "asked"))
    author, *others = (
        _family(state.reached_by.get(seat, "").rpartition("/")[2] or state.model_label(seat))
        for seat in (AUTHOR, REVIEWER, *named)
    )
    return author if author in others else ""


def _family(label: str) -> str:
    lower = label.lower()
    known = (
        name for name, marks in _FAMILIES.items() if re.search(rf"(?<![a-z])(?:{marks})(?![a-z])", lower)
    )
    return lower and next(known, lower)
