"""Starting a project as a recording began, and answering its handoffs from the recording.

`recordings/NAME/recording.json` says how it began, `files/` holds the work, and each mode's folder holds
the replies under the names that `dialogue/judged/` gives them. A mode's own `files/` are what the person
brings when the flow waits for it. NAME is the flow's, unless the recording names one. To record, call
`start_recorded`, go through the project by paste, and copy `dialogue/judged/` to the mode's folder.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sdp.api import internal
from sdp.api.arguments import PathLike
from sdp.api.project import Project
from sdp.api.start import Plan, start
from sdp.demo.running import Confirm, allow_tests, prove_before
from sdp.model.errors import InputError
from sdp.views.results.status import HandoffInfo, Status
from sdp.watch.loop import Responder, run

RECORDINGS = Path(__file__).parent / "recordings"


def play_demo(
    flow: str = "review",
    *,
    mode: str = "full",
    autopilot: bool = False,
    dir: PathLike | None = None,
    on_status: Callable[[Status], None] = lambda status: None,
    on_message: Callable[[str], None] = lambda text: None,
    confirm: Confirm = lambda code, question: False,
) -> Project:
    """Plays a recorded dialogue up to its first gate. No model is called.

    A model's code runs only where `confirm(code, question)` has a person's yes. Without one, a recording
    with tests stops where they are due.
    """
    require_recording(flow, mode)
    project, began = start_recorded(flow, mode, autopilot=autopilot, dir=dir), _beginning(flow)
    if "about" in began:
        on_message(began["about"])
    replies = recorded_responder(project)

    def respond(handoff: HandoffInfo) -> str | bytes | None:
        if "tests" in began and not handoff["tries"]:
            prove_before(project, handoff, confirm, on_message)
        return replies(handoff) if replies else None

    run(project, responder=respond, on_status=on_status, tests=False)
    if allow_tests(project, began.get("tests", ()), confirm):
        run(project, responder=respond, on_status=on_status, on_message=on_message)
    return project


def recorded_modes(name: str) -> list[str]:
    return sorted(mode for recorded, mode in _recorded() if recorded == name)


def require_recording(flow: str, mode: str) -> None:
    if not (modes := recorded_modes(flow)):
        names = ", ".join(sorted({name for name, _ in _recorded()}))
        raise InputError.of("start.no_recording", flow=flow, names=names)
    if mode not in modes:
        raise InputError.of("start.no_recording_in_mode", flow=flow, mode=mode, modes=", ".join(modes))


def _recorded() -> set[tuple[str, ...]]:
    return {path.parts[-3:-1] for path in RECORDINGS.glob("*/*/*.try-*.md")}


def start_recorded(name: str, mode: str, *, autopilot: bool = False, dir: PathLike | None = None) -> Project:
    """Starts the project with which a recording begins. Its tests are named in it, and not yet allowed."""
    folder, began = RECORDINGS / name, _beginning(name)
    stems = sorted({path.name.partition(".")[0] for path in folder.glob(f"{mode}/*.try-*.md")})
    brought = sorted(folder.glob(f"{mode}/files/*"))
    recording = {"mode": mode, "handoffs": stems, "brings": [path.name for path in brought]}
    recording["picks"] = began.get("picks", {}).get(mode, [])
    recording |= {"name": name} if "flow" in began else {}
    seeds = (*sorted(folder.glob("files/*.*")), *brought)
    plan = Plan(
        "demo",
        began.get("flow", name),
        dir=Path(dir) if dir else None,
        brief=began.get("brief", ""),
        points=began.get("points", ()),
        constraints=began.get("constraints", ()),
        settings={**began.get("settings", {}), "mode": mode, "autopilot": autopilot},
        options={"salt": began["salt"], "recording": recording, **began.get("options", {})},
        seed={path.name: path.read_text("utf-8") for path in seeds},
        seeded_work=began.get("work", ()),
        seeded_tests=began.get("tests", ()),
    )
    return start(plan)


def _beginning(name: str) -> dict[str, Any]:
    return dict(json.loads((RECORDINGS / name / "recording.json").read_bytes()))


def recorded_responder(project: Project) -> Responder | None:
    """What answers a demo's handoffs from its recording. None for a project that is no demo."""
    if (recording := internal.recording(project)) is None:
        return None
    # Looked up among what is shipped, since a project's folder may be a stranger's.
    replies = {path.relative_to(RECORDINGS).as_posix(): path for path in RECORDINGS.glob("*/*/*.try-*.md")}

    def respond(handoff: HandoffInfo) -> bytes | None:
        stem = handoff["id"].rpartition("-")[0]
        path = replies.get(f"{recording}/{stem}.try-{handoff['tries'] + 1}.md")
        return path.read_bytes() if path and not internal.has_left_recording(project) else None

    return respond
