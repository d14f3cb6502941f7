"""Where each file of a project lies, from the project's folder."""

import os
import re
from pathlib import Path

from sdp.model.tasks import Handoff

WORKSPACE = "workspace"
DIALOGUE = "dialogue"
ARCHIVE = "dialogue/archive"
JUDGED = "dialogue/judged"
REPORT = "report.md"
OWN_FILES = "files"
UNDO = ".sdp/undo"
LOCAL = ".sdp/local.json"


def short(path: Path) -> str:
    """A path as seen from the present folder, where that is no detour."""
    try:
        return str(path.relative_to(os.getcwd()))
    except (ValueError, OSError):
        return str(path)


def is_ours(name: str) -> bool:
    """Whether a file is named like a handoff, one of its parts, a repair note or material."""
    return bool(re.fullmatch(r"\d+-[a-z-]+\.(handoff|repair|material|part-\d+)\.md", name))


def handoff_name(of: Handoff) -> str:
    return f"{of.stem}.handoff.md"


def handoff(of: Handoff) -> str:
    return f"{DIALOGUE}/{handoff_name(of)}"


def part(of: Handoff, number: int, parts: int | None = None) -> str:
    """A handoff in one part is its own. `parts` is for one whose record does not count them yet."""
    return f"{DIALOGUE}/{of.stem}.part-{number}.md" if (parts or of.parts) > 1 else handoff(of)


def is_handoff_or_part(of: Handoff, name: str) -> bool:
    return name.startswith((f"{of.stem}.part-", f"{of.stem}.handoff."))


def reply(of: Handoff) -> str:
    return f"{DIALOGUE}/{of.stem}.reply.md"


def repair(of: Handoff) -> str:
    return f"{DIALOGUE}/{of.stem}.repair.md"


def material(of: Handoff) -> str:
    return f"{DIALOGUE}/{of.stem}.material.md"


def pastes(of: Handoff) -> list[str]:
    """All the files that an open handoff has for pasting."""
    names = [handoff(of), *(part(of, n + 1) for n in range(of.parts))]
    names += [repair(of)] * bool(of.to_repair) + [material(of)] * bool(of.open_request)
    return [] if of.held else names


def request(of: Handoff, number: int) -> str:
    return f"{JUDGED}/{of.stem}.request-{number}.md"


def material_record(handoff: str, number: int) -> str:
    return f".sdp/material/{handoff}.{number}.json"


def context_record(digest: str) -> str:
    return f".sdp/context/{digest}.json"


def judged(of: Handoff, attempt: int) -> str:
    return f"{JUDGED}/{of.stem}.try-{attempt}.md"


def replaced(name: str) -> str:
    return f"{DIALOGUE}/replaced/{name}"


def edited(stem: str, digest: str) -> str:
    """Where a file of ours goes that someone typed into."""
    return replaced(f"{stem}.edited-{digest[:6]}.md")


def stage_record(folder: str) -> str:
    return f"{ARCHIVE}/{folder}/state.json"


def shelf(number: int) -> str:
    return f".sdp/shelves/{number}.json"


def work_view(version: int) -> str:
    return f"work/v{version}"


def work_record(version: int) -> str:
    return f".sdp/versions/v{version}.json"


def document(sha256: str) -> str:
    return f".sdp/documents/{sha256}"


def figures(key: str) -> str:
    return f"figures/figures-{key}.pdf"


def figures_record(key: str) -> str:
    return f".sdp/figures/{key}.json"


def snapshot(number: int) -> str:
    return f"{UNDO}/{number}.json"


def backup(number: int) -> str:
    return f"backup/{number}"
