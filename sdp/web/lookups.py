"""What the page asks for only when a person opens it, by the last step of its address."""

from collections.abc import Callable, Mapping
from typing import Any

from sdp.api import internal, project_files
from sdp.api.file_checks import verify_snapshot
from sdp.api.project import Project
from sdp.api.rubrics import shipped
from sdp.api.uploads import bringing
from sdp.flows.discussion_api import Discussion
from sdp.model.errors import InputError
from sdp.registry import get_flow
from sdp.web import views

Query = Mapping[str, str]


def _number(query: Query, name: str) -> int | None:
    text = query.get(name, "")
    if text and not (text.isdecimal() and len(text) < 9):
        raise InputError.of("page.no_version", text=text[:20])
    return int(text) if text else None


def _settings(project: Project, query: Query) -> dict[str, Any]:
    known = get_flow(project.status(peek=True)["flow"]).settings
    return {"settings": [setting._asdict() for setting in known], "rubrics": [*shipped("en")]}


def _start(project: Project, query: Query) -> dict[str, Any]:
    start = internal.start_of(project)
    left_out = [*start.left_out, *internal.context_listing(project)[2].items()]
    return {**start._asdict(), "left_out": [{"name": name, "reason": why} for name, why in left_out]}


def _deliverable(project: Project, query: Query) -> dict[str, Any]:
    found = project.deliverable()
    return {"terms": found.terms, "files": [*found.files], "missing": found.missing}


def _written(project: Project, query: Query) -> dict[str, Any]:
    frozen, documents = project_files.written(project)
    verified = verify_snapshot(project.dir / frozen[0].partition("/")[0]) if frozen else None
    return {"snapshot": frozen, "verified": verified, "documents": documents}


def _text(project: Project, query: Query) -> str:
    return project_files.written_file(project, query.get("name", "")).decode("utf-8", "replace")


def _search(project: Project, query: Query) -> object:
    words, member = query.get("words", ""), query.get("member", "")
    return Discussion(project).search(words, member=member, limit=_number(query, "limit") or 10)


LOOKUPS: dict[str, Callable[[Project, Query], object]] = {
    "work": lambda project, query: project.work(_number(query, "version")),
    "diff": lambda project, query: project.diff(_number(query, "old"), _number(query, "new")),
    "report": lambda project, query: views.report(project, query.get("lang", "")),
    "point": lambda project, query: views.thread(project.show(query.get("id", "")), query.get("lang", "")),
    "log": lambda project, query: project.log(),
    "start": _start,
    "settings": _settings,
    "deliverable": _deliverable,
    "written": _written,
    "text": _text,
    "search": _search,
    "namesakes": lambda project, query: bringing.namesakes(project, query.get("name", "")),
}
