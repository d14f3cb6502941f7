"""What the page can do to a project. Each is one call of the library, which alone says what is allowed."""

from collections.abc import Callable
from typing import Any

from sdp.api.internal import through
from sdp.api.project import Project
from sdp.flows.discussion_api import Discussion
from sdp.model.errors import IllegalMove
from sdp.model.reply import NOT_AN_ATTEMPT
from sdp.web.bringing import brought
from sdp.web.form import Form

DOOR = "web"


class Stale(IllegalMove):
    """The page showed a gate that has changed since."""


def _check(project: Project, form: Form) -> dict[str, Any]:
    taken = project.validate(form.get("text", ""), to=_addressee(project, form))
    return {**taken, "attempt": not any(p["code"] in NOT_AN_ATTEMPT for p in taken["problems"])}


def _addressee(project: Project, form: Form) -> str:
    """The handoff that a reply goes to: the one that it names, whichever the page was showing."""
    return "" if project.is_reply(form.get("text", "")) else form.get("to", "")


def _approve(project: Project, form: Form) -> None:
    gate, shown = _gate_as_shown(project, form)
    picks, waivers, note = form.texts("pick"), form.texts("waive"), form.get("note", "")
    through(DOOR, project).approve(gate, shown=shown, pick=picks, waive=waivers, note=note)


def _reject(project: Project, form: Form) -> None:
    gate, shown = _gate_as_shown(project, form)
    through(DOOR, project).reject(
        gate,
        shown=shown,
        note=form.get("note", ""),
        back_to=form.get("back_to", ""),
        extend=form.count("extend"),
        abandon=form.get("abandon", False),
    )


def _gate_as_shown(project: Project, form: Form) -> tuple[str, str]:
    """Refuses, in words that fit a page, a decision on a gate that has changed since it was shown."""
    gate, shown = form.need("gate"), form.need("shown")
    if project.status()["state"] != "gate" or project.gate()["shown"] != shown:
        raise Stale(
            "this gate changed after the page showed it", "Read it again, and decide on what it shows."
        )
    return gate, shown


def _add(project: Project, form: Form) -> None:
    with brought(form) as paths:
        project.add(*paths)


ACTIONS: dict[str, Callable[[Project, Form], object]] = {
    "check": _check,
    "submit": lambda project, form: project.submit(form.get("text", ""), to=_addressee(project, form)),
    "answer": lambda project, form: project.answer(form.need("point"), form.get("text", "")),
    "add": _add,
    "set": lambda project, form: project.set(form.table("settings")),
    "undo": lambda project, form: project.undo(),
    "approve": _approve,
    "reject": _reject,
    "apply": lambda project, form: project.apply(),
    "say": lambda project, form: Discussion(project).say(form.get("text", "")),
    "skip": lambda project, form: Discussion(project).skip(form.need("who")),
}
