"""What sdp's own doors and loop need of a project, beyond the public API."""

from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING

from sdp.api.project import Project
from sdp.engine import signals
from sdp.engine.questions import successor
from sdp.model import events
from sdp.model.errors import StoreError
from sdp.views.recording import has_left
from sdp.workspace import layout, reference

if TYPE_CHECKING:
    from sdp.views.offers import Offers
    from sdp.views.overview import Overview
    from sdp.views.results.gate import LeadInfo
    from sdp.views.results.status import Status
    from sdp.views.start import Start


def through(door: str, project: Project) -> Project:
    """The same project, whose decisions are recorded as made at that door and not by a program."""
    at_door = copy(project)
    at_door._door = door
    return at_door


def overview(project: Project, lang: str = "") -> "Overview":
    """What a page shows beside the status, with flags and alarms in `lang` (by default the project's)."""
    from sdp.views import overview

    return overview.overview(project._folder.look(), lang)


def offers(project: Project) -> "Offers":
    from sdp.views import offers

    return offers.offers(project._folder.look())


def has_left_recording(project: Project) -> bool:
    return has_left(project._folder.look())


def lead(project: Project, lang: str = "") -> "LeadInfo":
    """What the gate and the report lead with, in `lang` (by default the project's)."""
    from sdp.views import lead

    return lead.lead(project._folder.look(), lang)


def recording(project: Project) -> str | None:
    """For a demo, the name and mode of the recording that it plays."""
    state = project._folder.look().state
    played = state.options.get("recording")
    return f"{played.get('name', state.flow)}/{played['mode']}" if played else None


def name_tests(project: Project, commands: Mapping[str, str]) -> None:
    """Keeps test commands that the person has said yes to, each under the name that the project shows."""
    from sdp.proof import calls

    with project._folder.change() as txn:
        calls.name_tests(txn, commands)


def record_use(project: Project, handoff: str, facts: Mapping[str, str | int | bool]) -> None:
    """Logs what a route spent on a handoff."""
    with project._folder.write() as txn:
        txn.apply(events.RouteUsed(handoff, dict(facts)))


def replacement(project: Project, handoff: str) -> str:
    """The id of the open handoff that asks what this replaced one asked, or ""."""
    state = project._folder.look().state
    old = state.handoff(handoff.strip().lower())
    new = successor(state, old) if old else None
    return new.id if new else ""


def split(project: Project, handoff: str) -> None:
    """Gives each member of a shared handoff their own, so that none sees another's reply."""
    with project._folder.write() as txn:
        txn.apply(events.Split(handoff))


def rejoin(project: Project, seat: str) -> bool:
    """Lets a seat's members share a handoff again, after a split. True if that replaced a handoff."""
    with project._folder.write() as txn:
        before = {handoff.id for handoff in txn.state.open_handoffs}
        if signals.Rejoin in txn.flow.signals:
            txn.apply(signals.Rejoin(seat))
        return not before <= {handoff.id for handoff in txn.state.open_handoffs}


def confine(project: Project, folder: Path) -> None:
    """Keeps this object from serving material from outside the folder."""
    project._folder.reach = folder


def context_listing(project: Project) -> tuple[list[str], list[str], dict[str, str]]:
    """The files of the context that handoffs hold, those that they only list, and what was left out."""
    from sdp.outbound.showing import split_context

    txn = project._folder.look()
    held, listed = split_context(txn)
    return [name for name, _ in held], listed, reference.context(txn).left_out


def passed_once(project: Project, status: "Status") -> bool | None:
    """Whether nothing blocks in a `--once` review. None until it is at its gate, and for other projects."""
    if status["state"] != "gate" or not project._folder.look().state.options.get("once"):
        return None
    suggested = any(point["kind"] == "suggestion" for point in status["points"])
    failing = any(test["result"] != "passed" for test in status["tests"])
    said = [(one["verdict"], one["suggestions"] > 0) for one in status["reviewers"]]
    # `revise` with no finding is how a model says that it could not review.
    return not (status["open_blocking"] or failing) and all(
        verdict == "pass" or (verdict == "revise" and suggested)
        for verdict, suggested in said or [(status["verdict"], suggested)]
    )


def start_of(project: Project) -> "Start":
    from sdp.views import start

    return start.start_of(project._folder.look())


def figures_file(project: Project, handoff: str) -> bytes:
    """The PDF that goes with an open handoff."""
    txn = project._folder.look()
    if (data := txn.files.read(name := layout.figures(txn.state.find_open(handoff).figures))) is None:
        raise txn.files.damaged(name)
    return data


def figure_images(project: Project, handoff: str) -> list[bytes]:
    """The pages of a handoff's file of figures, as JPEGs. Empty if it or the `office` extra is gone."""
    try:
        from sdp.work.figures.drawing import jpegs

        return jpegs(figures_file(project, handoff))
    except (ImportError, StoreError, RuntimeError):  # the reply then lacks their code, which the gate says
        return []
