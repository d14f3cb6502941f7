"""A project's files as bytes, for a door whose user has no folder in front of them."""

import os
from collections.abc import Sequence
from pathlib import Path

from sdp.api.project import Project
from sdp.api.uploads.storing import Upload
from sdp.model.errors import IllegalMove, InputError
from sdp.registry import get_service
from sdp.views.formats.word import with_changes
from sdp.views.offers import offers
from sdp.work.names import on_disk
from sdp.work.read.content import read_bytes
from sdp.work.write.file_bytes import file_bytes
from sdp.work.write.writeback import whole_text
from sdp.workspace import own_files, services, versions
from sdp.workspace.transaction import Transaction


def work_file(project: Project, name: str) -> bytes:
    """A file of the present version as `apply` would write it: in its encoding, or with tracked changes."""
    txn = project._folder.look()
    work = txn.work()
    if name not in work.files or (name in work.read_only and name not in work.documents):
        raise _no_file(name)
    if name in work.documents or not (source := work.sources.get(name)):
        return versions.view_data(txn.files, name, work)
    if name in work.tracked:
        data = txn.files.document(source.original)
        edited = work.files[name] != source.text
        return with_changes(txn, name, data, source.text, work.files[name])[0] if edited else data
    root = own_files.root_in_reach(txn, work)
    path = on_disk(root, source.path) if root else None
    before = read_bytes(path, name) if path and os.path.isfile(path) else b""
    return file_bytes(name, whole_text(work, name, root), source.encoding, before, utf8=True)


def written(project: Project) -> tuple[list[str], list[str]]:
    """What the flow has written into the project's folder: the files of its snapshot, and its documents."""
    txn = project._folder.look()
    folder = txn.files.dir / txn.flow.result
    frozen = [path.relative_to(txn.files.dir).as_posix() for path in folder.rglob("*") if path.is_file()]
    return sorted(frozen), [name for name in txn.flow.writes if (txn.files.dir / name).is_file()]


def written_file(project: Project, name: str) -> bytes:
    listed = any(name in names for names in written(project))
    if not listed or (data := project._folder.look().files.read(name)) is None:
        raise _no_file(name)
    return data


def attach(project: Project, name: str, chosen: Sequence[Upload]) -> None:
    """Leaves a promised document where the reply that it belongs to will find it."""
    with project._folder.write() as txn:
        outbox: services.Outbox | None = get_service(txn.flow, "outbox")
        if name not in offers(txn)["documents"] or not outbox:
            raise IllegalMove.of("page.not_asked_for", name=name[:80])
        if len(chosen) != 1:
            raise InputError.of("page.one_document", name=name)
        if Path(chosen[0].name).suffix.lower() != Path(name).suffix.lower():
            raise InputError.of("work.other_format", name=name, source=chosen[0].name)
        _save(txn, f"{outbox.FOLDER}/{name}", chosen[0].data)
    project.status()


def rewrite(project: Project, name: str, before: str, text: str) -> None:
    """Saves an edit of a document that the flow wrote, unless that has changed since it read `before`."""
    with project._folder.write() as txn:
        if written_file(project, name).decode("utf-8", "replace") != before:
            raise IllegalMove.of("page.agenda_changed")
        _save(txn, name, text.encode())
    project.status()


def _save(txn: Transaction, name: str, data: bytes) -> None:
    """Writes as the person would by hand, so that the next status takes it in."""
    path = txn.files.path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)


def _no_file(name: str) -> InputError:
    return InputError.of("page.no_such_download", name=name[:80])
