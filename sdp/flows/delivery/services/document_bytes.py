"""An Office file or a PDF in the work: its bytes are stored, and a handoff shows its text."""

import hashlib
from itertools import groupby

from sdp.checks.formats import read_document
from sdp.checks.formats.document import unpadded
from sdp.messages.page import recognise
from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES, Work
from sdp.text.safe import printable
from sdp.work.limits import TooLarge, byte_size


def put(work: Work, name: str, data: bytes) -> None:
    """Puts a document's text into the work. Raises InputError for a file that does not open."""
    sha256 = hashlib.sha256(data).hexdigest()
    # With the hash in the text, a change in a hidden place is a new version too, and voids a gate's yes.
    text = f"[{name}, sha256 {sha256}]\n{_text(name, data)}"
    if byte_size(text) + sum(byte_size(t) for n, t in work.files.items() if n != name) > MAX_WORK_BYTES:
        raise TooLarge(name)
    work.files[name], work.documents[name] = text, sha256
    if source := work.sources.pop(name, None):
        work.paths = [path for path in work.paths if path != source.path]


def _text(name: str, data: bytes) -> str:
    """What a reader sees, and notes, comments and headers. The scan reads the bytes, and so all the rest."""
    document = read_document({name: data}, name)
    if document.opens != "yes":
        raise InputError(*map(recognise, document.failures[0]), source=name)
    shown = (passage for passage in document.passages if passage.role != "hidden")
    lines = []
    for place, passages in groupby(shown, key=lambda passage: passage.place):
        texts = (line.strip() for passage in passages for line in unpadded(passage.text).splitlines())
        lines.append(f"[{place}] " + "\n".join(filter(None, texts)))
    return printable("\n".join(lines)) + "\n"
