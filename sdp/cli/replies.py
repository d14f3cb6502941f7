"""What `submit`, `validate` and `read` share: getting a model's text."""

import sys
from pathlib import Path

import click

from sdp.cli.console import all_of
from sdp.model.errors import InputError
from sdp.model.reply import MAX_REPLY_BYTES
from sdp.workspace.reply_files import read_file

reply_source = all_of(
    click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False)),
    click.option("--paste", is_flag=True, help="Take it from the clipboard."),
)


def read_reply(file: str | None, paste: bool) -> tuple[bytes, Path | None]:
    if paste == bool(file):
        raise InputError("say where the model's text is", "Give a FILE, or `-` for stdin, or `--paste`.")
    if file is None:
        from sdp.watch import clipboard

        return clipboard.read().encode("utf-8", "replace"), None
    if file == "-":
        return sys.stdin.buffer.read(MAX_REPLY_BYTES + 1) if sys.stdin else b"", None
    return read_file(Path(file)), Path(file)
