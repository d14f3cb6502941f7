"""Starting a project from the page."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from sdp.api.init import init
from sdp.api.project import Project
from sdp.api.rubrics import shipped
from sdp.api.uploads import bringing
from sdp.api.uploads.storing import Staging, Upload, staging
from sdp.demo.play import recorded_modes, require_recording, start_recorded
from sdp.flows.discussion.team import CHAIRS, default_team
from sdp.flows.review.services.library import review
from sdp.model.settings import COMMON, find_setting
from sdp.registry import FLOWS, get_flow
from sdp.web.form import Form
from sdp.workspace.layout import WORKSPACE


@cache
def choices() -> dict[str, Any]:
    """What the form that starts a project has to choose from."""
    return {
        "stages": {name: get_flow(name).stage_names for name in FLOWS},
        "settings": {name: [setting._asdict() for setting in get_flow(name).settings] for name in FLOWS},
        "teams": {name: default_team(name) for name in CHAIRS},
        "recordings": {name: recorded_modes(name) for name in FLOWS},
        "rubrics": [*shipped("en")],
    }


def start(form: Form) -> Project:
    flow, settings = form.get("flow", "review"), form.table("settings")
    if form.get("demo", False):
        mode = str(find_setting(COMMON, "mode").parse(settings.get("mode", "full")))
        require_recording(flow, mode)
        return start_recorded(flow, mode, autopilot=settings.get("autopilot") is True)
    with staging() as place:
        paths = [*form.paths(), *map(place.keep, [*form.uploads(), *_pasted(form)])]
        common: dict[str, Any] = {
            "settings": settings | rubric(place, form),
            "constraints": form.lines("constraints"),
            "encoding": form.get("encoding", "").strip(),
            "reviewers": form.lines("reviewers"),
        }
        exists = flow == "review" and not form.get("brief", "").strip()
        project = (_review if exists else _init)(form, place, paths, common)
        place.settle(project.dir)
        return project


def rubric(place: Staging, form: Form) -> dict[str, str]:
    """The setting for a rubric that was chosen by its name or as a file, if any."""
    named = form.part("rubric_file").file(place) or form.get("rubric", "")
    return {"rubric": str(named)} if named else {}


def _pasted(form: Form) -> list[Upload]:
    text, name = form.get("text", ""), form.get("title", "")
    return [Upload(f"{_slug(name)}.md", text.encode())] if text.strip() else []


def _slug(words: str) -> str:
    return "-".join(re.findall(r"\w+", words.lower())[:5])[:40] or "pasted"


def _review(form: Form, place: Staging, paths: list[Path], common: dict[str, Any]) -> Project:
    reviews = form.part("reviews").files(place)
    if (pasted := form.get("review_text", "")).strip():
        reviews.append(place.lend(Upload("review.md", pasted.encode())))
    name = form.get("name", "").strip()
    return review(
        *paths,
        dir=Path(WORKSPACE, _slug(name)) if name else None,
        context=form.part("context").files(place),
        import_review=reviews,
        panel=form.get("panel", False),
        tex_comments=form.get("tex_comments", False),
        **_of_any_review(form),
        **common,
    )


def review_again(project: Project, form: Form) -> dict[str, bool]:
    before = project.status()["version"]
    with bringing.renewed(project, form.uploads(), form.names("instead")):
        review(dir=project.dir, again=True, reviewers=form.lines("reviewers"), **_of_any_review(form))
    return {"changed": project.status()["version"] != before}


def _of_any_review(form: Form) -> dict[str, Any]:
    return {
        "diff": form.get("diff", "").strip() or None,
        "purpose": form.get("purpose", ""),
        "exclude": form.lines("exclude"),
        "risks": form.lines("risk"),
        "questions": form.lines("question"),
        "focus": form.lines("focus"),
        "once": form.get("once", False),
    }


def _init(form: Form, place: Staging, paths: list[Path], common: dict[str, Any]) -> Project:
    flow, brief = form.get("flow", "review"), form.get("brief", "")
    return init(
        _slug(form.get("name", "").strip() or brief.strip() or flow),
        brief=brief,
        flow=flow,
        inputs=paths,
        from_stage=form.get("from_stage", ""),
        criteria=form.get("criteria", ""),
        team=form.part("team_file").file(place) or form.tables("team") or None,
        terms=form.lines("terms"),
        patterns=form.lines("patterns"),
        terms_files=form.part("terms_files").files(place),
        lessons=form.part("lessons").files(place),
        **common,
    )
