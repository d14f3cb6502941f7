"""What a model may read beside the work: the context, the repository, and the material that it was served."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from sdp.model.codec import clone, digest
from sdp.model.errors import InputError
from sdp.model.material import Excerpt, Material
from sdp.model.reply import Block
from sdp.model.tasks import Handoff
from sdp.model.work import Source, Work
from sdp.work import names
from sdp.workspace import layout, own_files
from sdp.workspace.transaction import Transaction

if TYPE_CHECKING:
    from sdp.work.lookup.sources import Repository


def context(txn: Transaction) -> Work:
    """The files that were given with `--context`, as they were then."""
    return txn.files.load(layout.context_record(txn.state.context), Work) if txn.state.context else Work()


def store_context(txn: Transaction, texts: Work) -> str:
    """Stores all of the context, and gives its digest."""
    txn.files.save(layout.context_record(name := digest(texts.files)), texts)
    return name


def served(txn: Transaction, handoff: Handoff) -> list[Material]:
    """What each request in the handoff's present chat was given."""
    numbers = range(len(handoff.served) - len(handoff.requests) + 1, len(handoff.served) + 1)
    return [txn.files.load(layout.material_record(handoff.id, number), Material) for number in numbers]


def readable(txn: Transaction, handoff: Handoff) -> list[Excerpt]:
    """All that the handoff's model may have read beside the work."""
    whole = [Excerpt(name, 1, text) for name, text in context(txn).files.items()]
    return whole + [excerpt for material in served(txn, handoff) for excerpt in material.excerpts]


def repository(txn: Transaction, work: Work) -> "Repository | None":
    """The tracked files around the work: those of its head commit, if that is where the work was read."""
    from sdp.work.lookup.sources import Repository  # few replies need git

    folder = own_files.repository_folder(txn, work)
    commit = work.git.head if work.git and work.git.from_commits else ""
    return Repository(folder, own_files.root(txn, work), [txn.files.dir], commit) if folder else None


def with_edited_files(txn: Transaction, work: Work, blocks: Sequence[Block]) -> Work:
    """A diff's work, with the tracked files outside it that the blocks change, as they are before that."""
    outside = [block for block in blocks if block.file not in work.files]
    tracked = repository(txn, work) if work.diff_base and outside else None
    if tracked is None:
        return work
    wider = clone(work)
    with suppress(InputError):  # without git, the block is refused as one for an unknown file
        for block in outside:
            name = _tracked_name(block, work, tracked.paths)
            if name and (now := tracked.content(name)):
                old = tracked.at_commit(work.diff_base, name)
                wider.files[name] = now.text
                wider.sources[name] = Source(name, now.digest, now.encoding, now.read_only)
                wider.base |= {name: old.text} if old else {}
    return wider


def _tracked_name(block: Block, work: Work, tracked: Collection[str]) -> str:
    """The tracked file that a block names, unless it may mean one of the work or one that was left out."""
    name = names.bare_name(block.file)
    name = name if name in tracked else name.removeprefix("a/").removeprefix("b/")
    left_out = any(f"{name}/".startswith(f"{other.rstrip('/')}/") for other in work.left_out)
    shortened = block.old and any(block.old in work.files[n] for n in names.near_names(name, work.files))
    return name if name in tracked and name not in work.sources and not left_out and not shortened else ""
