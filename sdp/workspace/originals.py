"""The docx files that a reply may edit. The project keeps each as it was read, to write the edits into."""

from msgspec.structs import replace

from sdp.messages import Message
from sdp.model.codec import bytes_digest
from sdp.model.errors import InputError
from sdp.model.state import State, Untracked
from sdp.model.work import Work
from sdp.work.documents import pages
from sdp.work.documents.reading import explaining_failures
from sdp.work.names import on_disk
from sdp.work.read.content import read_bytes
from sdp.workspace import own_files
from sdp.workspace.files import Files
from sdp.workspace.transaction import Transaction


def keep(txn: Transaction, work: Work, before: Work) -> Work:
    """Stores each docx that was newly read, and gives the work with those open to edits.

    One that was read-only stays so. So does one in a diff, or in a flow for which it is only material.
    """
    flow = txn.flow
    names = [name for name in work.read_only if name in work.sources and name not in before.read_only]
    names = [name for name in names if work.sources[name].path.lower().endswith(".docx")]
    if not names or work.diff_base or not flow.applies or "documents" in flow.services:
        return work
    sources, root = dict(work.sources), own_files.root(txn, work)
    for name in names:
        source = sources[name]
        data = read_bytes(on_disk(root, source.path), name)
        if bytes_digest(data) != source.digest:
            raise InputError.of("work.saved_meanwhile", source=name)
        with explaining_failures(data, name):
            from sdp.work.tracked.redline import can_track  # loads lxml

            takes_edits = can_track(data)
        if takes_edits:
            sha256 = txn.files.store_document(data)
            sources[name] = replace(source, original=sha256, text=source.text or work.files[name])
        elif source.text not in ("", work.files[name]):
            advice = Message("work.unlock")
            raise InputError(Message("work.untrackable"), advice, source=name)
    return replace(work, sources=sources)


def page_counts(files: Files, work: Work) -> dict[str, int]:
    counts = {name: pages.of_pdf(work.files[name]) for name in work.read_only}
    for name in work.tracked:
        counts[name] = pages.of_docx(files.document(work.sources[name].original))
    return {name: count for name, count in counts.items() if count}


def untracked(files: Files, state: State, work: Work, before: Work) -> list[Untracked]:
    """The edits that `apply` will have to write as comments."""
    found = []
    for name in work.tracked:
        source, text = work.sources[name], work.files[name]
        if state.work and (source, text) == (before.sources.get(name), before.files.get(name)):
            found += [one for one in state.work.untracked if one.file == name]
        elif text != source.text:
            found += _try_edits(
                name, files.document(source.original), source.text, text, state.settings["lang"]
            )
    return found


def _try_edits(name: str, data: bytes, old: str, new: str, lang: str) -> list[Untracked]:
    try:
        with explaining_failures(data, name):
            from sdp.work.tracked.redline import Redline

            redline = Redline(data, old, new)
    except InputError as error:  # the reply is still good, and `apply` will name the cause again
        return [Untracked(name, "…", error.why)]
    from sdp.handoff import templates

    why = templates.words(lang, "")["untracked"]
    return [Untracked(name, passage, why[reason]) for passage, reason in redline.by_hand()]
