"""Projects as a release stored them, stopped midway. Each archive also holds the replies that finish it."""

import json
import zipfile
from pathlib import Path

import sdp

STORED = sorted(Path(__file__).parent.glob("format-*/*.zip"))


def unpack(archive, folder):
    with zipfile.ZipFile(archive) as stored:
        stored.extractall(folder)
    return sdp.Project(folder / "project")


def finish(project, look=lambda: None):
    """Calls `look` wherever the project waits for someone."""
    replies = project.dir.parent / "replies"
    picks = json.loads((replies / "picks.json").read_bytes())
    while (status := project.status())["state"] != "done":
        look()
        if status["state"] == "gate":
            gate = project.gate()
            project.approve(
                gate["id"], pick=picks if gate["picks"] else [], waive=gate["blocking"], note="A test."
            )
        else:
            handoff = status["handoffs"][0]
            name = f"{handoff['id'].rpartition('-')[0]}.try-{handoff['tries'] + 1}.md"
            project.submit((replies / name).read_bytes(), to=handoff["id"])
    look()
