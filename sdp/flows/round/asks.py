"""What each step of the round asks for."""

from sdp.flows.round.checks import blocking_seats, checking_seat
from sdp.flows.round.modes import critic, variant
from sdp.flows.round.onward import unheard
from sdp.flows.round.repeat import narrow_to_change
from sdp.flows.round.seats import reviewing_seat
from sdp.flows.round.stored import memo
from sdp.messages import Message
from sdp.model.kinds import EXPOSED_KINDS, FINDING_KINDS, PASSAGE
from sdp.model.points import AUTHOR, Point
from sdp.model.reply import Problem, Reply
from sdp.model.state import State
from sdp.model.tasks import Ask, Task


def seated_review(state: State, task: Task) -> Ask | None:
    """Asks one of the stage's reviewers, unless the round goes on without that one."""
    seat = reviewing_seat(state, task)
    if not seat:
        return None
    ask = review(state, task, seat)
    if state.reviews or task.step == "opinion":  # it is to learn nothing of the earlier ones
        ask.data |= {"blind": True, "fresh": True, "depends_on": []}
    if state.reviewed:
        narrow_to_change(state, task, ask)
    return ask


def review(state: State, task: Task, seat: str = "") -> Ask:
    seat = seat or critic(state.mode)
    first = seat == AUTHOR and not memo(state).get("same_model_reviewed")
    return Ask(
        "review",
        seat,
        "review",
        must_answer=[point.id for point in state.stage_points(*EXPOSED_KINDS) if point.state == "open"],
        min_blocking=state.settings["min_blocking"] if first else 0,
        variant=_variant(state, seat),
    )


def _variant(state: State, seat: str) -> str:
    """The prompt's variant. A seat that was asked by name is another model, in Same-Model mode too."""
    by_name = seat in (task.data.get("reviewer") for task in state.tasks)
    return "" if by_name and state.mode == "same-model" else variant(state.mode)


def to_rebut(state: State) -> list[Point]:
    return [p for p in state.stage_points(*FINDING_KINDS) if p.state in ("open", "unresolved")]


def rebut(state: State, task: Task) -> Ask | None:
    late = [point.id for point in unheard(state)]
    # A rebuttal for late findings does not stir up what was left in a deadlock.
    findings = [p for p in to_rebut(state) if not task.data.get("late") or p.state == "open" or p.id in late]
    asked = [point.id for point in (*findings, *state.unanswered(PASSAGE.kind))]
    # Sent back with nothing open, the author has only the note to act on. A person does so by new files.
    note_only = task.data.get("note_only") and (
        state.settings["author"] != "me" or state.version == task.data["version"]
    )
    if not asked and not note_only:
        return None
    context = [p.id for p in state.stage_points(*EXPOSED_KINDS) if p.thread and task.round == 1]
    data = {"round": task.round, "edit": True, "fields": ["RESPONSE"] if task.data.get("bought") else []}
    if task.data.get("late"):
        data |= {"round": 1, "fields": []}
    if late:
        data["unheard"] = late
    return Ask("rebut", AUTHOR, "rebut", state.author_is, must_answer=asked, show=context, data=data)


def vet_rebuttal(state: State, task: Task, reply: Reply) -> list[Problem]:
    """Refuses an empty answer to the note that sent the work back."""
    if not task.data.get("bought") or reply.answers or reply.blocks or reply.fields:
        return []
    return [Problem("missing_part", Message("problem.no_response"), part="RESPONSE")]


def await_file(state: State, task: Task) -> Ask | None:
    """Asks the person for a new document where a model answered `fixed`, and could not or did not edit it."""
    promised = [
        p.id for p in state.stage_points("blocking") if p.state == "fixed" and _awaits_new_file(state, p)
    ]
    if not promised:
        return None
    accepted = [p.id for p in state.stage_points("suggestion") if p.state == "accepted"]
    tracked = state.work.tracked if state.work else []
    accepted = [
        id for id in accepted if state.point(id).file not in tracked or "no_edit" in state.point(id).flags
    ]
    return Ask("rebut", AUTHOR, by="person", show=promised + accepted, needs_files=_documents(state))


def _documents(state: State) -> list[str]:
    return [*state.work.read_only, *state.work.tracked] if state.work else []


def _awaits_new_file(state: State, point: Point) -> bool:
    """Whether the fix still waits for the person's file. Adding it unchanged ends the wait."""
    files = {name for name in _documents(state) if point.file in ("", name)}
    since = [version for version in state.lineage if version.number > point.judged_version]
    promised = [entry.version for entry in point.thread if entry.status == "fixed"][-1]
    if "no_edit" in point.flags:  # the reply's edits were for other findings
        since = [version for version in since if version.number > promised]
    let_off = any(not version.changed and version.number > promised for version in since)
    return bool(files) and not let_off and all(files.isdisjoint(version.changed) for version in since)


def late_points(state: State) -> list[str]:
    """The open 🔴, ❓ and 🔍 that were raised by hand after the review."""
    return [p.id for p in state.stage_points(*EXPOSED_KINDS) if p.state == "open" and not p.handoff]


def check(state: State, task: Task, seat: str = "") -> Ask | None:
    seat = seat or checking_seat(state, task)
    seen = memo(state).get("seen", state.version)
    # Only the seat that raised a finding can withdraw it, so nobody else is asked about a dispute.
    of_fixes = not task.data.get("disputes_only")
    asked = [
        point.id
        for point in state.stage_points("blocking")
        if (point.state == "fixed" and of_fixes)
        or (point.state == "disputed" and seat in blocking_seats(point))
    ]
    asked += late_points(state) if of_fixes else []
    changed_on_request = of_fixes and task.data.get("bought") and seen != state.version
    if state.mode == "lite" or not seat or not (asked or changed_on_request):
        return None
    shown = [p for p in state.stage_points(*FINDING_KINDS) if p.id not in asked and p.state != "resolved"]
    shown = [point for point in shown if point.id not in memo(state).get("unheard", ())]
    if "reviewer" in task.data:  # a seat that has not seen a dispute can rule on it later
        shown = [point for point in shown if seat in point.raisers or not point.was_disputed]
    return Ask(
        "check",
        seat,
        "check",
        must_answer=asked,
        show=[point.id for point in shown],
        variant=_variant(state, seat),
        since=seen,
    )
