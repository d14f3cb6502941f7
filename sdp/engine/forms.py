"""The venue's form in a project: who fills it in, what is kept of it, and when it may change."""

from sdp.engine.flow import Turn
from sdp.model.errors import IllegalMove
from sdp.model.points import Remark
from sdp.model.rubric import Rubric
from sdp.model.tasks import Task


def set_rubric(turn: Turn, rubric: Rubric) -> None:
    """Takes a new rubric. Once a review of this stage is in, only its weights and wording can change."""
    state = turn.state
    reviewed = any(h.state == "answered" and h.kind == turn.flow.rubric_for for h in state.handoffs)
    is_same_form = state.rubric is not None and state.rubric.form == rubric.form
    if (reviewed or state.memo.get("forms") or state.outcome) and not is_same_form:
        raise IllegalMove.of("rubric.too_late")
    state.rubric = rubric
    turn.log("settings_changed", changes={"rubric": rubric.name})


def record_form(turn: Turn, task: Task) -> None:
    """Keeps a review's scores, and as a remark its answers to the form's questions."""
    state, rubric = turn.state, turn.state.rubric
    if not (rubric and task.ask and task.reply):
        return
    fields = task.reply.fields
    who = task.member or task.ask.seat
    who += f" ({task.handoff})" if task.share else ""  # it scored only its share
    state.memo.setdefault("forms", {})[who] = rubric.marks(fields)
    if text := "\n\n".join(f"{question}\n{fields[name]}" for name, question in rubric.asked.items()):
        state.remarks.append(Remark(task.ask.seat, task.handoff, text, task.member))
