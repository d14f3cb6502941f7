"""Tells files that nobody meant to save by their names."""

import re

_OF_SYSTEMS = r"\.ds_store|thumbs\.db|desktop\.ini|~\$.*|\.~lock\..*#|\._.*"
_OF_EDITORS = r".*~|\..*\.sw[a-p]|\.#.*|#.*#"
_OF_SAVING = (
    r"[.#~].*|.*[~#]|.*\.(?:sw[a-p]|tmp|temp|bak|part|crdownload|download|sb-\w+-\w+)|4913|.*___jb_.*"
)


def is_system_litter(name: str) -> bool:
    """Whether the system or Office made the file. Backups pass: in a deliverable they reach the client."""
    return bool(re.fullmatch(_OF_SYSTEMS, name.lower()))


def is_editor_litter(name: str) -> bool:
    """Whether the system or an editor made the file. Hidden files and `.bak` pass: they may be work."""
    return bool(re.fullmatch(f"{_OF_SYSTEMS}|{_OF_EDITORS}", name.lower()))


def is_transient(name: str) -> bool:
    """Whether the file is hidden, temporary or half saved, and so to be ignored in a drop folder."""
    return bool(re.fullmatch(f"{_OF_SYSTEMS}|{_OF_SAVING}", name.lower()))
