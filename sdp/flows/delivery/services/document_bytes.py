"""An Office file or a PDF in the work: its bytes are stored, and a handoff shows its text."""

import hashlib

from sdp.checks.formats import read_document
from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES, Work
from sdp.text.safe import printable
from sdp.work.documents.marks import not_shown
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
    """What a reader sees. The scan reads the bytes, so it must be able to open them too."""
    from sdp.work.documents.reading import document_text  # loads the converters

    document = read_document({name: data}, name)
    if document.opens != "yes":
        raise InputError(*document.failures[0], source=name)
    try:
        return printable(document_text(data, name))
    except InputError as error:
        if error.code != "work.no_text":
            raise
        return not_shown("everything") + "\n"  # it has no text, but may still be delivered
