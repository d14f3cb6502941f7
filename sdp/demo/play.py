"""Starting a project as a recording began, and answering its handoffs from the recording.

`recordings/FLOW/recording.json` says how it began, `files/` holds the work, and each mode's folder holds
the replies under the names that `dialogue/judged/` gives them. A mode's own `files/` are what the person
brings when the flow waits for it.
"""

import json
from collections.abc import Callable
from pathlib import Path

from sdp.api import internal
from sdp.api.arguments import PathLike
from sdp.api.project import Project
from sdp.api.start import Plan, start
from sdp.model.errors import InputError
from sdp.views.results import HandoffInfo, Status
from sdp.watch.loop import Responder, run

RECORDINGS = Path(__file__).parent / "recordings"


def play_demo(
    flow: str = "review",
    *,
    mode: str = "full",
    autopilot: bool = False,
    dir: PathLike | None = None,
    on_status: Callable[[Status], None] = lambda status: None,
) -> Project:
    """Plays a recorded dialogue up to its first gate. No model is called."""
    modes = sorted(
        {path.parent.name for path in RECORDINGS.glob("*/*/*.md") if path.parts[-3] == flow} - {"files"}
    )
    if modes and mode not in modes:
        raise InputError(
            f"the {flow} flow has no recording in {mode} mode", f"Use `--mode` with: {', '.join(modes)}."
        )
    project = start_recorded(flow, mode, autopilot=autopilot, dir=dir)
    run(project, responder=recorded_responder(project), on_status=on_status)
    return project


def start_recorded(flow: str, mode: str, *, autopilot: bool = False, dir: PathLike | None = None) -> Project:

    flows = sorted(path.parent.name for path in RECORDINGS.glob("*/recording.json"))
    if flow not in flows:
        raise InputError(f"there is no recording of a flow {flow!r}", f"Use one of: {', '.join(flows)}.")
    folder = RECORDINGS / flow
    began = json.loads((folder / "recording.json").read_bytes())
    stems = sorted({path.name.partition(".")[0] for path in folder.glob(f"{mode}/*.try-*.md")})
    brought = sorted(folder.glob(f"{mode}/files/*"))
    recording = {"mode": mode, "handoffs": stems, "brings": [path.name for path in brought]}
    recording["picks"] = began.get("picks", {}).get(mode, [])
    plan = Plan(
        "demo",
        flow,
        dir=Path(dir) if dir else None,
        brief=began.get("brief", ""),
        constraints=began.get("constraints", ()),
        settings={**began.get("settings", {}), "mode": mode, "autopilot": autopilot},
        options={"salt": began["salt"], "recording": recording, **began.get("options", {})},
        seed={path.name: path.read_text("utf-8") for path in (*sorted(folder.glob("files/*")), *brought)},
        seeded_work=began.get("work", ()),
    )
    return Project(start(plan))


def recorded_responder(project: Project) -> Responder | None:
    """What answers a demo's handoffs from its recording. None for a project that is no demo."""
    if (recording := internal.recording(project)) is None:
        return None
    # Looked up among what is shipped, since a project's folder may be a stranger's.
    replies = {path.relative_to(RECORDINGS).as_posix(): path for path in RECORDINGS.glob("*/*/*.try-*.md")}

    def respond(handoff: HandoffInfo) -> bytes | None:
        stem = handoff["id"].rpartition("-")[0]
        path = replies.get(f"{recording}/{stem}.try-{handoff['tries'] + 1}.md")
        return path.read_bytes() if path else None

    return respond
