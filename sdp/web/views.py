"""What the page shows: the library's results, with an `html` beside each text that is Markdown."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sdp.api import internal
from sdp.api.project import Project
from sdp.api.uploads.storing import copies
from sdp.flows.discussion_api import FLOWS, Discussion
from sdp.flows.research.ideas import present_claim
from sdp.messages import Message
from sdp.messages.page import worded
from sdp.model.errors import SdpError
from sdp.views.results.records import RemarkInfo, Thread, Wording
from sdp.views.results.status import Status
from sdp.watch.seating import routes_readiness, seats_readiness
from sdp.web.chart import chart
from sdp.web.export import report_body
from sdp.web.prose import prose
from sdp.web.watcher import Watcher, is_for_the_page

Data = dict[str, Any]
_TRIES = 5
_STEPS = re.compile(r"^📋 .*`sdp status`.*$", re.MULTILINE)  # a handoff's line for the person
_CLAIM_LABELS = re.compile(r"^(?:Type|Level): \w+(?:\n|$)", re.MULTILINE)  # shown as labels instead


def standing(project: Project, watcher: Watcher, lang: str) -> Data:
    """All that the page shows of a project. It is made again where a commit fell between its reads."""
    for _ in range(_TRIES - 1):
        # A read that a commit overtakes may also fail: its handoff is answered, or its gate passed.
        with suppress(SdpError, OSError):
            found = _standing(project, watcher, lang)
            if found["status"]["revision"] == project.status(peek=True)["revision"]:
                return found
    return _standing(project, watcher, lang)


def _standing(project: Project, watcher: Watcher, lang: str) -> Data:
    status = project.status(peek=watcher.is_running)
    gate = _gate(project, lang) if status["state"] == "gate" else None
    return {
        "status": status,
        "overview": internal.overview(project, lang),
        "offers": internal.offers(project),
        "copies": {path: copy.chosen_as for path, copy in copies(project.dir).items()},
        "awaited": [{**one, "point": thread(one["point"], lang)} for one in project.awaited()],
        "settings": project.settings(),
        "gate": gate,
        "pastes": _pastes(project, status),
        "discussion": _discussion(project, lang) if status["flow"] in FLOWS else None,
        "routes": {seat: route for seat, route in watcher.seats.items() if is_for_the_page(route)},
        "busy": watcher.busy,
        "messages": list(watcher.messages),
    }


def seats() -> Data:
    """The routes that are kept, and the APIs that could be. Of a program's route, only its kind is shown."""
    kept = [
        one if is_for_the_page(one["route"]) else {**one, "route": one["route"].partition(":")[0] + ":…"}
        for one in seats_readiness()
    ]
    return {"kept": kept, "apis": [one for one in routes_readiness() if is_for_the_page(one["route"])]}


def report(project: Project, lang: str) -> Data:
    found = project.report()
    return {
        "html": report_body(project, found),
        "points": [thread(point, lang) for point in found["points"]],
        "remarks": [_remark(remark, lang) for remark in found["remarks"]],
    }


def _gate(project: Project, lang: str) -> Data:
    gate = project.gate()
    points = [thread(point, lang) for point in gate["points"]]
    remarks = [_remark(remark, lang) for remark in gate["remarks"]]
    return {**gate, "points": points, "remarks": remarks, "lead": _lead(project, lang)}


def _lead(project: Project, lang: str) -> Data:
    lead = internal.lead(project, lang)
    summary = lead["summary"] and _rendered(lead["summary"])
    return {**lead, "summary": summary, "chart_html": chart(lead["chart"])}


def _pastes(project: Project, status: Status) -> Data:
    """The texts to paste. They come with the page, as a browser lets it copy only during a click."""
    found, lang = {}, project.settings()["lang"]
    for handoff in (handoff for handoff in status["handoffs"] if not handoff["held"]):
        first = project.next(to=handoff["id"])
        rest = (project.next(to=handoff["id"], part=n + 1) for n in range(1, first["parts"]))
        line = worded(Message("step.line_same" if first["repair"] else "step.line_new"), lang)
        found[handoff["id"]] = [_STEPS.sub(line, first["text"], count=1), *(part["text"] for part in rest)]
    return found


def _discussion(project: Project, lang: str) -> Data:
    discussion = Discussion(project)
    debate = discussion.flow == "debate"
    return {
        "progress": discussion.progress(),
        "team": discussion.team(),
        "turns": [_turn(turn) for turn in discussion.turns()],
        "points": [thread(point, lang) for point in project.report()["points"]],
        "claims": discussion.claims() if debate else [],
        "minutes": [_rendered(one, "minutes") for one in discussion.minutes()] if debate else [],
        "result": _result(discussion.result(), debate),
        "documents": discussion.documents(),
    }


def _turn(turn: Mapping[str, Any]) -> Data:
    answers = [_answer(answer) for answer in turn["answers"]]
    fields = {name: prose(text) for name, text in turn["fields"].items()}
    return {**_rendered(turn, "remark"), "answers": answers, "fields_html": fields}


def _result(result: Mapping[str, Any], debate: bool) -> Data:
    if not debate:
        return _rendered(result, "summary")
    return {**_rendered(result, "answer"), "appendices": [_rendered(one) for one in result["appendices"]]}


def thread(point: Thread, lang: str) -> Data:
    entries = [_answer({**entry, "text": worded(entry["text"], lang)}) for entry in point["thread"]]
    body, title = _body(point), point["title"]
    if revised := [entry["text"] for entry in point["thread"] if entry["status"] == "revised"]:
        body, title = point["text"], present_claim(revised[-1])
    if point["kind"] == "claim":
        body = _CLAIM_LABELS.sub("", body, count=2)
    joined = [{**one, "html": prose(_body(one))} for one in point["joined"]]
    return {**point, "title": title, "html": prose(body), "thread": entries, "joined": joined}


def _body(point: Thread | Wording) -> str:
    return point["text"].removeprefix(point["title"]).strip()


def _answer(answer: Mapping[str, Any]) -> Data:
    """An answer without its status word, which the page shows as a label."""
    status, text = answer["status"], answer["text"]
    return {**answer, "html": prose(text.removeprefix(f"{status}. ") if status else text)}


def _remark(remark: RemarkInfo, lang: str) -> Data:
    return {**remark, "html": prose(worded(remark["text"], lang))}


def _rendered(record: Mapping[str, Any], name: str = "text") -> Data:
    return {**record, "html": prose(record[name] or "")}
