"""How Office files and PDFs come into a delivery's work: from the person, or with a reply."""

from collections.abc import Sequence
from pathlib import Path

from sdp.checks.on_disk import DiskFiles
from sdp.flows.delivery.promise import promised
from sdp.flows.delivery.services.document_bytes import put
from sdp.flows.delivery.services.outbox_documents import Attachments
from sdp.model.codec import clone
from sdp.model.errors import InputError
from sdp.model.tasks import Handoff
from sdp.model.work import Work, is_document
from sdp.work import names
from sdp.workspace import versions
from sdp.workspace.transaction import Transaction


def attachments(txn: Transaction, handoff: Handoff) -> Attachments:
    return Attachments(txn, handoff)


def add(txn: Transaction, work: Work, paths: Sequence[Path], name: str = "") -> tuple[Work, list[Path]]:
    """The work with the documents among `paths` in it, and the other paths."""
    files, state, new, taken = txn.files, txn.state, clone(work), set()
    if name and len(paths) > 1:
        raise InputError.of("work.as_takes_one")
    for path in paths:
        if not is_document(path.name) or path.is_dir():
            if is_document(name) or (not name and path.name in work.documents):
                raise _other_format(path, name or path.name)
            continue
        target = _target([*dict.fromkeys([*work.files, *promised(state)])], path, name)
        if target in taken:
            raise InputError.of("work.same_name", source=str(path))
        taken.add(target)
        data = DiskFiles([path])[path.as_posix()]
        try:
            put(new, target, data)
        except InputError as error:
            raise InputError(error.why, error.advice, source=str(path)) from None
        files.store_document(data)
        view = versions.view_name(state.version, target, work)
        if target in work.documents and path.resolve() == (files.dir / view).resolve():
            files.write(view, versions.view_data(files, target, work))  # the edit moves on to the new version
    return new, [path for path in paths if not is_document(path.name) or path.is_dir()]


def _target(known: Sequence[str], path: Path, name: str) -> str:
    meant = names.same_name(name or path.name, known)
    if name and not meant:
        listed = ", ".join(known[:10])
        raise InputError.of("work.no_such_name", name=name, listed=listed)
    target = meant[0] if meant else path.name
    if Path(target).suffix.lower() != path.suffix.lower():
        raise _other_format(path, target)
    if not names.fit_for_new_file(target):
        raise InputError.of("work.name_not_portable", source=str(path))
    return target


def _other_format(path: Path, name: str) -> InputError:
    return InputError.of("work.other_format", name=name, source=str(path))
