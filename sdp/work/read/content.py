"""One of the user's files as text."""

import codecs
import stat
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.codec import bytes_digest, text_digest
from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES, Trim, Work, is_document
from sdp.text.decode import Decoded, NotText, decode, decode_as, split_encoding, unusual_encoding
from sdp.work.limits import MAX_DOCUMENT_BYTES, TooLarge
from sdp.work.trimming.kinds import trimmed

_HEAD = 64 * 1024
_AS_TEXT = Message("work.as_text")


class Content(NamedTuple):
    text: str
    encoding: str
    digest: str
    read_only: bool = False
    trim: Trim | None = None


def most_bytes(name: str) -> int:
    """How large a file may be. Of some kinds the work holds only a small part."""
    in_part = is_document(name) or name.lower().endswith((".ipynb", ".bib"))
    return MAX_DOCUMENT_BYTES if in_part else MAX_WORK_BYTES


def last_read(work: Work, name: str) -> Content | None:
    """What the work knows of the user's file behind `name`, if it has one."""
    was = work.sources.get(name)
    text = was.text if was and was.original else work.files.get(name, "")
    return Content(text, was.encoding, was.digest, was.read_only, was.trim) if was else None


def with_trim(whole: Content, trim: Trim | None, name: str) -> Content:
    """The part of a file that the work holds."""
    if not trim or whole.read_only:
        return whole
    try:
        text = trimmed(whole.text, trim)
    except InputError as error:
        raise InputError(error.why, error.advice, source=name, line=error.line) from None
    return Content(
        text, whole.encoding, text_digest(text), trim=Trim(trim.kind, trim.cited, text_digest(whole.text))
    )


def unusual_encodings(work: Work) -> dict[str, str]:
    """The encoding that each file was read in, for those that are not UTF-8."""
    found = {name: unusual_encoding(source.encoding) for name, source in work.sources.items()}
    return {name: encoding for name, encoding in found.items() if encoding and name in work.files}


def codec_named(encoding: str) -> str:
    """Python's name for an encoding that the user gave, or "" for none. Raises InputError."""
    if not encoding:
        return ""
    try:
        "\n".encode(encoding)
    except (LookupError, ValueError):
        advice = Message("work.name_an_encoding")
        raise InputError(Message("work.no_encoding", encoding=encoding), advice) from None
    codec = codecs.lookup(encoding).name
    # These three would write a byte-order mark before every line.
    return {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}.get(codec, codec)


def read_file(path: Path, name: str, *, encoding: str = "", last: Content | None = None) -> Content:
    """Reads a text file or a document. An InputError's cause is short enough to say why it was left out.

    A document's digest is of its bytes, so that one which is still as `last` found it is not parsed again.
    """
    data = read_bytes(path, name)
    if last and last.read_only and last.digest == bytes_digest(data):
        return last
    return read_data(data, name, encoding=encoding, last=last, document=is_document(path.name))


def read_data(
    data: bytes, name: str, *, encoding: str = "", last: Content | None = None, document: bool = False
) -> Content:
    """Reads a file's bytes. `encoding` is the user's word, and bytes that are not Unicode must fit it."""
    if data and (document or data.startswith(b"%PDF-")):
        from sdp.work.documents.reading import document_text  # loads the converters

        return Content(document_text(data, name), "utf-8", bytes_digest(data), read_only=True)
    try:
        if last and not encoding:
            text, found = decode_again(data, last.encoding, (last.digest, text_digest(last.text)))
        else:
            text, found = decode(data, encoding)
    except NotText:
        raise InputError(Message("work.binary"), _AS_TEXT, source=name) from None
    if encoding and not split_encoding(found)[0] and (found != "utf-8" or encoding == "utf-8"):
        _require_fit(data, encoding, name)
    return with_trim(Content(text, found, text_digest(text)), last.trim if last else None, name)


def decode_again(data: bytes, encoding: str, digests: Collection[str]) -> Decoded:
    """Decodes a file that was read in `encoding` before. If that still gives a known text, it stands."""
    with suppress(NotText, LookupError):
        if text_digest((same := decode_as(data, encoding)).text) in digests:
            return same if data.startswith(split_encoding(encoding)[0]) else decode(data)
    return decode(data, encoding)


def _require_fit(data: bytes, encoding: str, name: str) -> None:
    try:
        data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        advice = Message("work.other_encoding")
        raise InputError(
            Message("work.wrong_bytes", encoding=encoding), advice, source=name, line=line
        ) from None


def read_bytes(path: Path, name: str) -> bytes:
    """Reads a regular file. Of one that is too large it reads only the start, to tell if it is binary."""
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise InputError.of("work.not_regular", source=name)
        limit = most_bytes(path.name)
        with path.open("rb") as file:
            if found.st_size <= limit:
                return file.read()
            if not is_document(path.name):
                read_data(file.read(_HEAD), name)
    except (FileNotFoundError, NotADirectoryError):
        cause = Message("left_out.broken_link") if path.is_symlink() else Message("work.no_such_path")
        raise InputError(cause, Message("scan.check_name"), source=name) from None
    except OSError as error:
        cause = Message("scan.cannot_read", why=error.strerror)
        raise InputError(cause, Message("scan.check_permissions"), source=name) from None
    if is_document(path.name):
        cause = Message("work.large_document", megabytes=found.st_size / 2**20, limit=limit // 2**20)
        raise InputError(cause, Message("work.compress"), source=name)
    raise TooLarge(name, Message("work.its_size", megabytes=found.st_size / 2**20))
