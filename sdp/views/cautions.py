"""What weakens a review. Status, the gate and the report all say it."""

import re

from sdp.engine.flow import Flow
from sdp.model.codec import to_data
from sdp.model.exhibits import Alarm, Table
from sdp.model.kinds import BLOCK
from sdp.model.points import AUTHOR, CODE, PERSON, REVIEWER, Remark
from sdp.model.state import State
from sdp.model.tasks import Handoff
from sdp.views import reviewers
from sdp.views.evidence import evidence_alarms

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


def cautions(state: State) -> list[Alarm]:
    found = evidence_alarms(state)
    if is_same_model(state):
        text = (
            "A Same-Model review is weaker: the model shares its own blind spots "
            "(the protocol's estimate is 60 to 70% of Full, unmeasured)."
        )
        found.append(Alarm("same_model", text))
    if family := shared_family(state):
        text = "Author and reviewer are of one model family ({family}), and may share blind spots."
        found.append(Alarm("one_family", text, {"family": family}))
    answered = [h for h in state.handoffs if h.answered_by_agent]
    # A seat with a label setting of its own is on the author's side, unless it is the reviewer's.
    others = {h.seat for h in answered if h.seat == REVIEWER or f"{h.seat}_model" not in state.settings}
    if seats := sorted(others):
        text = "A coding agent, which may be the author too, handed in the replies of: {seats}."
        found.append(Alarm("agent_replied", text, {"seats": ", ".join(seats)}))
    if blind := [h.id for h in state.handoffs if _reviewed_without_figures(h)]:
        text = "Nothing shows that these replies were written with the figures in sight: {handoffs}."
        found.append(Alarm("figures_unseen", text, {"handoffs": ", ".join(blind)}))
    if held := state.memo.get("held"):
        text = "It ended while replies waited for others: {handoffs}. They are in `dialogue/archive/`."
        found.append(Alarm("held_replies", text, {"handoffs": ", ".join(held)}))
    found += reviewers.absences(state)
    found += _page_limit(state)
    for edit in state.work.untracked if state.work and (state.open_gate or state.outcome) else ():
        text = "In {file}, the edit of “{passage}” becomes a comment, not a tracked change: {reason}."
        found.append(Alarm("untracked", text, to_data(edit)))
    for handoff in state.handoffs:
        facts = ({"handoff": handoff.id, "warning": warning} for warning in handoff.warnings)
        found += [Alarm("reply_warning", "In the reply to {handoff}: {warning}", one) for one in facts]
        found += _of_reply(state, handoff) if handoff.state == "answered" else ()
    return found


def _page_limit(state: State) -> list[Alarm]:
    if not (state.rubric and state.rubric.page_limit and state.work):
        return []
    rule, pages = state.rubric.page_rule, state.work.pages
    if not pages:
        text = "The page limit ({rule}) is not checked: code knows the pages only of a PDF or a docx."
        return [Alarm("pages_not_counted", text, {"rule": rule})] if state.open_gate or state.outcome else []
    text = "{name} has {pages} pages in all, and the limit is {rule}."
    return [
        Alarm("over_page_limit", text, {"name": name, "pages": count, "rule": rule})
        for name, count in pages.items()
        if count > state.rubric.page_limit
    ]


def _reviewed_without_figures(handoff: Handoff) -> bool:
    reviews = handoff.seat == REVIEWER or "review" in handoff.kind  # on a panel, the author's model does too
    return bool(reviews and handoff.figure_pages and handoff.accepted and not handoff.saw_figures)


def _of_reply(state: State, handoff: Handoff) -> list[Alarm]:
    """What an accepted reply was let off, to save a paste."""
    found = []
    if handoff.missed:
        text = "The reply to {handoff} was written before you added {files}, and takes no account of that."
        found.append(Alarm("missed_files", text, {"handoff": handoff.id, "files": ", ".join(handoff.missed)}))
    short = {p.member for a in handoff.refusals for p in a.problems if p.code == "too_few_blocking"}
    for member in sorted(short):
        raised = [p for p in state.points if p.handoff == handoff.id and member in ("", p.member)]
        count, wanted = sum(p.kind == BLOCK.kind for p in raised), state.settings["min_blocking"]
        if count < wanted and not state.tasks_of(handoff.id):
            text = (
                "The Same-Model reviewer looked again, and still had fewer blocking findings than the "
                "{wanted} asked for ({count}). It may have gone easy on its own work."
            )
            found.append(Alarm("too_few_blocking", text, {"count": count, "wanted": wanted}))
    return found


def remarks_and_notices(state: State) -> list[Remark]:
    """The stage's remarks, and then code's notices of how each reply was read, less the warnings."""
    remarks = list(state.remarks)
    for handoff in state.handoffs:
        notices = handoff.accepted.notices if handoff.accepted else []
        if plain := [notice for notice in notices if notice not in handoff.warnings]:
            remarks.append(Remark(CODE, handoff.id, "\n".join(f"{handoff.id}: {one}" for one in plain)))
    return remarks


def stage_alarms(state: State, flow: Flow) -> list[Alarm]:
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
    return next(known, lower)
