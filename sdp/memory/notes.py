"""A member's memory: a folder with one file for each approved debate. No file is ever changed."""

import json
import uuid
from pathlib import Path
from typing import TypedDict

from sdp.messages import Message
from sdp.model.codec import digest
from sdp.store import disk
from sdp.text.prose import without_accents

FORMAT = 1
_MAX_BYTES = 5_000_000


class Memory(TypedDict):
    """What one member keeps of one debate."""

    member: str
    project: str
    at: str
    question: str
    notes: list[str]


def remember(home: Path, debate: str, memory: Memory) -> None:
    """Stores a memory. `debate` names its file, so a second try after a crash adds nothing."""
    path = _folder(home, memory["member"]) / f"{digest(debate)}.json"
    if path.exists():
        return
    draft = path.with_suffix(f".{uuid.uuid4().hex}.tmp")  # two threads may run the same job
    text = json.dumps({"format": FORMAT, **memory}, ensure_ascii=False, indent=2) + "\n"
    with disk.explained(path.parent, Message("team.memory_unwritten")):
        disk.make_folder(path.parent)
        disk.create(draft, text.encode("utf-8", "replace"))
        disk.rename(draft, path)


def memories(home: Path, member: str) -> tuple[list[Memory], list[Path]]:
    """A member's memories, the oldest first, and the files that could not be read."""
    found, damaged = [], []
    for path in sorted(_folder(home, member).glob("*.json")):
        if memory := _read(path):
            found.append(memory)
        else:
            damaged.append(path)
    return sorted(found, key=lambda memory: memory["at"]), damaged


def _read(path: Path) -> Memory | None:
    try:
        data = json.loads(disk.read(path, _MAX_BYTES) or b"")
        member, project, at, question = (str(data[key]) for key in ("member", "project", "at", "question"))
        if data["format"] != FORMAT or not isinstance(data["notes"], list):
            return None
        return Memory(
            member=member, project=project, at=at, question=question, notes=[*map(str, data["notes"])]
        )
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def _folder(home: Path, member: str) -> Path:
    name = "".join(char for char in member.casefold() if char.isalnum())
    readable = "".join(char for char in without_accents(name) if char.isascii())
    return home / f"{readable or 'member'}-{digest(name)[:6]}"
