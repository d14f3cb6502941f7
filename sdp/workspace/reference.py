"""What a model may read beside the work: the context, the repository, and the material that it was served."""

import os
from pathlib import Path

from sdp.model.codec import digest
from sdp.model.material import Excerpt, Material
from sdp.model.tasks import Handoff
from sdp.model.work import Work
from sdp.workspace import layout, own_files
from sdp.workspace.transaction import Transaction


def context(txn: Transaction) -> Work:
    """The files that were given with `--context`, as they were then."""
    return txn.files.load(layout.context_record(txn.state.context), Work) if txn.state.context else Work()


def store_context(txn: Transaction, texts: Work) -> str:
    """Stores all of the context, and gives its digest."""
    txn.files.save(layout.context_record(name := digest(texts.files)), texts)
    return name


def repository_folder(txn: Transaction, work: Work) -> Path | None:
    """The top of the work's git repository. A stranger's project reaches only the present folder."""
    if not work.sources:
        return None
    root = own_files.root(txn, work)
    first = Path(os.path.realpath(root / next(iter(work.sources.values())).path)).parent
    start = root if work.diff_base else first
    top = next((folder for folder in (start, *start.parents) if os.path.lexists(folder / ".git")), None)
    reach = txn.reach or (None if own_files.first_root(txn) else Path.cwd().resolve())
    if top is None or reach is None or top.is_relative_to(reach):
        return top
    return reach if reach.is_relative_to(top) else None


def served(txn: Transaction, handoff: Handoff) -> list[Material]:
    """What each request in the handoff's present chat was given."""
    numbers = range(len(handoff.served) - len(handoff.requests) + 1, len(handoff.served) + 1)
    return [txn.files.load(layout.material_record(handoff.id, number), Material) for number in numbers]


def readable(txn: Transaction, handoff: Handoff) -> list[Excerpt]:
    """All that the handoff's model may have read beside the work."""
    whole = [Excerpt(name, 1, text) for name, text in context(txn).files.items()]
    return whole + [excerpt for material in served(txn, handoff) for excerpt in material.excerpts]
