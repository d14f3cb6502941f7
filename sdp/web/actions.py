"""What the page can do to a project. Each is one call of the library, which alone says what is allowed."""

from collections.abc import Callable
from typing import Any

from sdp.api import project_files
from sdp.api.internal import through
from sdp.api.project import Project
from sdp.api.term_files import gather_terms
from sdp.api.uploads import bringing
from sdp.api.uploads.storing import staging
from sdp.flows.agenda.checklist import FILE as CHECKLIST
from sdp.flows.discussion_api import Discussion, skip_in_any_flow
from sdp.model.errors import IllegalMove, InputError
from sdp.model.reply import NOT_AN_ATTEMPT
from sdp.views.results.calls import Applied
from sdp.web.form import Form
from sdp.web.starting import review_again, rubric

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
        check_only=form.get("check_only", False),
        abandon=form.get("abandon", False),
    )


def _gate_as_shown(project: Project, form: Form) -> tuple[str, str]:
    """Refuses, in words that fit a page, a decision on a gate that has changed since it was shown."""
    gate, shown = form.need("gate"), form.need("shown")
    if project.status()["state"] != "gate" or project.gate()["shown"] != shown:
        raise Stale.of("page.stale")
    return gate, shown


def _abandon(project: Project, form: Form) -> None:
    """Abandons a project between gates. At a gate `_reject` does it, which checks what was shown."""
    if project.status()["state"] == "gate":
        raise Stale.of("page.stale")
    through(DOOR, project).reject(abandon=True, note=form.get("note", ""))


def _add(project: Project, form: Form) -> None:
    bringing.add(
        project,
        form.paths(),
        form.uploads(),
        form.names("instead"),
        name=form.get("name", ""),
        replace=form.get("replace", False),
        encoding=form.get("encoding", ""),
        tex_comments=form.get("tex_comments", False),
    )


def _add_context(project: Project, form: Form) -> None:
    with staging() as place:
        if not (paths := form.files(place)):
            raise InputError.of("page.nothing_chosen")
        project.add_context(*paths, encoding=form.get("encoding", ""))


def _set(project: Project, form: Form) -> None:
    with staging() as place:
        project.set(form.table("settings") | rubric(place, form))


def _apply(project: Project, form: Form) -> Applied:
    merge, force, utf8 = (form.get(name, False) for name in ("merge", "force", "utf8"))
    return project.apply(to=next(iter(form.paths()), None), merge=merge, force=force, utf8=utf8)


def _forbid(project: Project, form: Form) -> None:
    with staging() as place:
        files, remove = form.files(place), form.texts("remove")
        project.forbid(form.lines("terms"), patterns=form.lines("patterns"), terms_files=files, remove=remove)


def _scan(project: Project, form: Form) -> dict[str, Any]:
    found = project.deliverable()
    with staging() as place:
        more = gather_terms(form.lines("terms"), form.lines("patterns"), form.files(place))
    check = found.check(form.lines("files"), form.lines("sections"))
    return {"check": check, "scan": found.scan(more) if found.terms or more else None}


def _member(project: Project, form: Form) -> None:
    """Changes the member `name`, or with none adds one."""
    discussion, traits = Discussion(project), form.table("traits")
    if name := form.get("name", ""):
        discussion.change_member(name, **traits)
    else:
        discussion.add_member(str(traits.pop("name", "")), **traits)


def _load_team(project: Project, form: Form) -> None:
    with staging() as place:
        if not (file := form.file(place)):
            raise InputError.of("page.nothing_chosen")
        Discussion(project).set_team(file)


ACTIONS: dict[str, Callable[[Project, Form], object]] = {
    "check": _check,
    "submit": lambda project, form: project.submit(form.get("text", ""), to=_addressee(project, form)),
    "answer": lambda project, form: project.answer_all(form.texts("points"), form.get("text", "")),
    "add": _add,
    "take_changes": lambda project, form: project.add(replace=form.get("replace", False)),
    "add_context": _add_context,
    "edit": lambda project, form: bringing.edit(
        project, form.need("name"), form.get("text", ""), form.get("version", 0)
    ),
    "attach": lambda project, form: project_files.attach(project, form.need("name"), form.uploads()),
    "edit_agenda": lambda project, form: project_files.rewrite(
        project, CHECKLIST, form.get("before", ""), form.need("text")
    ),
    "again": review_again,
    "note": lambda project, form: project.note(form.get("text", "")),
    "set": _set,
    "undo": lambda project, form: project.undo(),
    "ask": lambda project, form: project.ask(form.get("name", ""), form.texts("points")),
    "skip": lambda project, form: skip_in_any_flow(project, form.need("who"), form.get("reason", "")),
    "unjoin": lambda project, form: project.unjoin(form.need("point")),
    "skip_tests": lambda project, form: project.skip_tests(),
    "approve": _approve,
    "reject": _reject,
    "abandon": _abandon,
    "apply": _apply,
    "say": lambda project, form: Discussion(project).say(form.get("text", "")),
    "member": _member,
    "remove_member": lambda project, form: Discussion(project).remove_member(form.need("name")),
    "load_team": _load_team,
    "forbid": _forbid,
    "scan": _scan,
    "doctor": lambda project, form: project.doctor(restore=form.get("restore", False)),
}
