"""Text that was typed and not yet sent. A browser keeps nothing across the server's new address."""

from contextlib import suppress
from pathlib import Path

import msgspec

from sdp.model.codec import digest
from sdp.user_config import config_dir


class Draft(msgspec.Struct):
    key: str
    text: str


def load(root: Path) -> dict[str, str]:
    found = {}
    for path in _folder(root).glob("*.json"):
        with suppress(OSError, msgspec.MsgspecError):  # it is being written or removed just now
            draft = msgspec.json.decode(path.read_bytes(), type=Draft)
            found[draft.key] = draft.text
    return found


def keep(root: Path, draft: Draft) -> None:
    """Stores a draft, or removes it if its text is empty."""
    path = _folder(root) / f"{digest(draft.key)}.json"
    if draft.text:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.encode(draft))
    else:
        path.unlink(missing_ok=True)


def _folder(root: Path) -> Path:
    # Not in the project, which may be committed or sent to someone.
    return config_dir() / "drafts" / digest(str(root))
