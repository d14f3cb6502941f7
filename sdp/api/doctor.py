"""Checking a project, and mending what can be mended without a loss."""

from sdp import clock
from sdp.messages import Message
from sdp.model.errors import SdpError
from sdp.outbound.commit import writing
from sdp.store import doctor
from sdp.store.store import Store
from sdp.views.results.calls import Checkup
from sdp.workspace import versions
from sdp.workspace.history import all_stages
from sdp.workspace.transaction import Transaction


def checkup(store: Store, *, restore: bool) -> list[Checkup]:
    found = []
    if restore and not _opens(store):
        kept = doctor.restore(store, clock.now())
        where = Message("store.kept_as", kept=kept) if kept else ""
        found.append(Checkup(problem=Message("store.restored", more=where), next_step="", mended=True))
    found += [
        Checkup(problem=f.problem, next_step=f.next_step, mended=f.mended) for f in doctor.examine(store)
    ]
    try:
        with writing(store) as txn:
            all_stages(txn)
            found += _views(txn, restore)
    except SdpError as error:
        if not any(error.why in finding["problem"] for finding in found):
            found.append(Checkup(problem=error.placed, next_step=error.advice, mended=False))
    return found


def _opens(store: Store) -> bool:
    try:
        Transaction(store, store.read())
    except SdpError:
        return False
    return True


def _views(txn: Transaction, restore: bool) -> list[Checkup]:
    found, files = [], txn.files
    for number in (version.number for version in txn.state.versions):
        work = txn.work(number)
        edited = versions.edited_views(files, number, work)
        for name in work.files:
            view = versions.view_name(number, name, work)
            if name in edited and not restore:
                step = Message("store.restore_or_add")
                found.append(
                    Checkup(problem=Message("store.edited", view=view), next_step=step, mended=False)
                )
            elif name in edited or files.read(view) is None:
                aside = f"backup/edited-r{txn.state.revision}/{view}"
                if name in edited:
                    files.move(view, aside)
                files.write(view, versions.view_data(files, name, work))
                txn.note("view_restored", file=view)
                problem = Message(
                    "store.view_set_aside" if name in edited else "store.view_missing", view=view, aside=aside
                )
                found.append(Checkup(problem=problem, next_step="", mended=True))
    return found
