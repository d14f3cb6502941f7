"""Office files and PDFs in the work: the bytes are kept, and a handoff shows their text."""

import hashlib
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from sdp.checks.formats import read_document
from sdp.checks.formats.document import unpadded
from sdp.checks.on_disk import DiskFiles
from sdp.flows.delivery.promise import is_document, promised
from sdp.model.codec import clone
from sdp.model.errors import InputError
from sdp.model.state import State
from sdp.model.work import MAX_WORK_BYTES, Work
from sdp.project import layout, versions
from sdp.project.files import Files
from sdp.text.safe import printable
from sdp.work import names
from sdp.work.reading import TooLarge, byte_size


def put(work: Work, name: str, data: bytes) -> None:
    """Raises InputError for a file that does not open. `store` keeps the bytes."""
    sha256 = hashlib.sha256(data).hexdigest()
    # With the hash in the text, a change in a hidden place is a new version too, and voids a gate's yes.
    text = f"[{name}, sha256 {sha256}]\n{_text(name, data)}"
    if byte_size(text) + sum(byte_size(t) for n, t in work.files.items() if n != name) > MAX_WORK_BYTES:
        raise TooLarge(name)
    work.files[name], work.documents[name] = text, sha256
    if source := work.sources.pop(name, None):
        work.paths = [path for path in work.paths if path != source.path]


def store(files: Files, data: bytes) -> None:
    files.write(layout.document(hashlib.sha256(data).hexdigest()), data)


def add(
    files: Files, state: State, work: Work, paths: Sequence[Path], name: str = ""
) -> tuple[Work, list[Path]]:
    """The work with the documents among `paths` in it, and the other paths."""
    new, taken = clone(work), set()
    if name and len(paths) > 1:
        raise InputError("`--as` takes one file", "Name the file to add.")
    for path in paths:
        if not is_document(path.name) or path.is_dir():
            if is_document(name) or (not name and path.name in work.documents):
                raise _other_format(path, name or path.name)
            continue
        target = _target([*dict.fromkeys([*work.files, *promised(state)])], path, name)
        if target in taken:
            raise InputError("two of these files have this name", "Rename one.", source=str(path))
        taken.add(target)
        data = DiskFiles([path])[path.as_posix()]
        try:
            put(new, target, data)
        except InputError as error:
            raise InputError(error.cause, error.next_step, source=str(path)) from None
        store(files, data)
        view = versions.view_name(state.version, target, work)
        if target in work.documents and path.resolve() == (files.dir / view).resolve():
            files.write(view, versions.view_data(files, target, work))  # the edit moves on to the new version
    return new, [path for path in paths if not is_document(path.name) or path.is_dir()]


def _target(known: Sequence[str], path: Path, name: str) -> str:
    meant = names.same_name(name or path.name, known)
    if name and not meant:
        listed = ", ".join(known[:10])
        raise InputError(f"{name!r} is not the name of one file of the work", f"Give one of: {listed}.")
    target = meant[0] if meant else path.name
    if Path(target).suffix.lower() != path.suffix.lower():
        raise _other_format(path, target)
    if not names.fit_for_new_file(target):
        raise InputError("not every system allows this name", "Rename the file.", source=str(path))
    return target


def _other_format(path: Path, name: str) -> InputError:
    return InputError(f"it cannot stand for {name}", "Save it in the same format.", source=str(path))


def _text(name: str, data: bytes) -> str:
    """What a reader sees, and notes, comments and headers. The scan reads the bytes, and so all the rest."""
    document = read_document({name: data}, name)
    if document.opens != "yes":
        raise InputError(*document.failures[0], source=name)
    shown = (passage for passage in document.passages if passage.role != "hidden")
    lines = []
    for place, passages in groupby(shown, key=lambda passage: passage.place):
        texts = (line.strip() for passage in passages for line in unpadded(passage.text).splitlines())
        lines.append(f"[{place}] " + "\n".join(filter(None, texts)))
    return printable("\n".join(lines)) + "\n"
