"""Starting a project from the page."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from sdp.api.init import init
from sdp.api.project import Project
from sdp.api.rubrics import shipped
from sdp.demo.play import recorded_modes, require_recording, start_recorded
from sdp.flows.discussion.team import CHAIRS, default_team
from sdp.flows.review.services.library import review
from sdp.model.errors import InputError
from sdp.model.settings import COMMON, find_setting
from sdp.registry import FLOWS, get_flow
from sdp.web.form import Form
from sdp.web.uploads import Shelf, Upload, plain_name, shelf, typed_paths, uploads
from sdp.workspace.layout import WORKSPACE


@cache
def choices() -> dict[str, Any]:
    """What the form that starts a project has to choose from."""
    return {
        "stages": {name: get_flow(name).stage_names for name in FLOWS},
        "teams": {name: default_team(name) for name in CHAIRS},
        "recordings": {name: recorded_modes(name) for name in FLOWS},
        "rubrics": [*shipped("en")],
    }


def start(form: Form) -> Project:
    flow, settings = form.get("flow", "review"), form.table("settings")
    if form.get("demo", False):
        mode = str(find_setting(COMMON, "mode").parse(settings.get("mode", "full")))
        require_recording(flow, mode)
        return start_recorded(flow, mode)
    with shelf() as place:
        paths = [*typed_paths(form), *map(place.keep, [*uploads(form), *_pasted(form)])]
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


def rubric(place: Shelf, form: Form) -> dict[str, str]:
    """The setting for a rubric that was chosen by its name or as a file, if any."""
    named = one_file(place, form.part("rubric_file")) or form.get("rubric", "")
    return {"rubric": str(named)} if named else {}


def one_file(place: Shelf, form: Form) -> Path | None:
    if len(paths := place.lent(form)) > 1:
        raise InputError.of("page.one_file", count=len(paths))
    return next(iter(paths), None)


def _pasted(form: Form) -> list[Upload]:
    text, name = form.get("text", ""), form.get("title", "")
    return [Upload("", plain_name(f"{_slug(name)}.md"), text.encode())] if text.strip() else []


def _slug(words: str) -> str:
    return "-".join(re.findall(r"\w+", words.lower())[:5])[:40] or "pasted"


def _review(form: Form, place: Shelf, paths: list[Path], common: dict[str, Any]) -> Project:
    reviews = place.lent(form.part("reviews"))
    if (pasted := form.get("review_text", "")).strip():
        reviews.append(place.lend(Upload("", "review.md", pasted.encode())))
    name = form.get("name", "").strip()
    return review(
        *paths,
        dir=Path(WORKSPACE, _slug(name)) if name else None,
        diff=form.get("diff", "").strip() or None,
        purpose=form.get("purpose", ""),
        context=place.lent(form.part("context")),
        exclude=form.lines("exclude"),
        risks=form.lines("risk"),
        questions=form.lines("question"),
        focus=form.lines("focus"),
        import_review=reviews,
        once=form.get("once", False),
        panel=form.get("panel", False),
        tex_comments=form.get("tex_comments", False),
        **common,
    )


def _init(form: Form, place: Shelf, paths: list[Path], common: dict[str, Any]) -> Project:
    flow, brief = form.get("flow", "review"), form.get("brief", "")
    return init(
        _slug(form.get("name", "").strip() or brief.strip() or flow),
        brief=brief,
        flow=flow,
        inputs=paths,
        from_stage=form.get("from_stage", ""),
        criteria=form.get("criteria", ""),
        team=one_file(place, form.part("team_file")) or form.tables("team") or None,
        terms=form.lines("terms"),
        patterns=form.lines("patterns"),
        terms_files=place.lent(form.part("terms_files")),
        lessons=place.lent(form.part("lessons")),
        **common,
    )
