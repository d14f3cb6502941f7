"""One of the user's files as text."""

import stat
from pathlib import Path
from typing import NamedTuple

from sdp.model.codec import bytes_digest, text_digest
from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES
from sdp.text.decode import NotText, decode

MAX_DOCUMENT_BYTES = 5 * MAX_WORK_BYTES  # most of a large PDF or docx is pictures
_HEAD = 64 * 1024
_AS_TEXT = "Name a text file, a PDF or a docx; export other formats as one of these."


class TooLarge(InputError):
    def __init__(self, source: str, detail: str = "") -> None:
        super().__init__(
            f"takes the work past the limit of {MAX_WORK_BYTES // 2**20} MB{detail}",
            "Name fewer files, or list the large ones in .gitignore.",
            source=source,
        )


class Content(NamedTuple):
    text: str
    encoding: str
    digest: str
    read_only: bool = False


def byte_size(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))


def is_document(name: str) -> bool:
    return name.lower().endswith((".pdf", ".docx"))


def read_file(path: Path, name: str, *, hint: str = "", last: Content | None = None) -> Content:
    """Raises InputError, whose cause is short enough to say why a file was left out.

    A document's digest is of its bytes, so that one which is still as `last` found it is not parsed again.
    """
    data = read_bytes(path, name)
    if last and last.read_only and last.digest == bytes_digest(data):
        return last
    return read_data(data, name, hint=hint, document=is_document(path.name))


def read_data(data: bytes, name: str, *, hint: str = "", document: bool = False) -> Content:
    if data and (document or data.startswith(b"%PDF-")):
        from sdp.work.read.office import document_text

        return Content(document_text(data, name), "utf-8", bytes_digest(data), read_only=True)
    try:
        text, encoding = decode(data, hint)
    except NotText:
        raise InputError("binary, not text", _AS_TEXT, source=name) from None
    return Content(text, encoding, text_digest(text))


def read_bytes(path: Path, name: str) -> bytes:
    """Never reads a pipe or a device, and reads only the start of a file that is too large."""
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise InputError("not a regular file", "Save the text as a file, and name that.", source=name)
        limit = MAX_DOCUMENT_BYTES if is_document(path.name) else MAX_WORK_BYTES
        with path.open("rb") as file:
            if found.st_size <= limit:
                return file.read()
            if not is_document(path.name):
                read_data(file.read(_HEAD), name)
    except (FileNotFoundError, NotADirectoryError):
        cause = "a broken link" if path.is_symlink() else "no such file or folder"
        raise InputError(cause, "Check the name, and the folder that you are in.", source=name) from None
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
        raise InputError(
            cause, "Check its permissions, or close the program that holds it.", source=name
        ) from None
    raise TooLarge(name, f" (it has {found.st_size / 2**20:.1f} MB)")
