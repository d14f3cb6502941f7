"""Reading a reply or a review that the user names."""

import os
from pathlib import Path

from sdp.messages import Message
from sdp.model.errors import InputError, as_sdp_error
from sdp.model.reply import MAX_REPLY_BYTES


def read_file(path: str | Path) -> bytes:
    """Reads enough of a file to judge it as a reply, or to see that it is too large."""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_REPLY_BYTES + 1)
    except OSError as error:
        cause = Message("move.reply_is_folder") if os.path.isdir(path) else as_sdp_error(error).why
        raise InputError(cause, Message("move.name_the_reply"), source=str(path)) from None
