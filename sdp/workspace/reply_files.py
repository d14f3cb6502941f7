"""Reading the files that people save replies in."""

import os
import re
from pathlib import Path

from sdp.messages import Message
from sdp.model.errors import InputError, as_sdp_error
from sdp.model.reply import MAX_REPLY_BYTES

_OURS = re.compile(r"\d+-[a-z-]+\.(handoff|repair|material|part-\d+)\.md")


def has_our_name(name: str) -> bool:
    """Whether it is named like a handoff, one of its parts, a repair note or material."""
    return bool(_OURS.fullmatch(name))


def read_file(path: str | Path) -> bytes:
    """Reads enough of a file to judge it as a reply, or to see that it is too large."""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_REPLY_BYTES + 1)
    except OSError as error:
        cause = Message("move.reply_is_folder") if os.path.isdir(path) else as_sdp_error(error).why
        raise InputError(cause, Message("move.name_the_reply"), source=str(path)) from None


def read_if_there(path: Path) -> bytes:
    """Reads a file that may have gone since it was listed. Empty if it has."""
    try:
        return read_file(path)
    except InputError:
        return b""
