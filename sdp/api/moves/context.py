"""Giving a running project more files to read, which are not under review."""

from collections.abc import Sequence
from pathlib import Path

from sdp.intake.serving import serve_again
from sdp.messages import Message
from sdp.model.errors import IllegalMove, InputError
from sdp.model.events import ContextAdded
from sdp.model.work import Work
from sdp.outbound.handoffs import refuse_secrets
from sdp.work.read.context import is_context, read_context
from sdp.workspace import own_files, reference
from sdp.workspace.transaction import Transaction


def add_context(txn: Transaction, paths: Sequence[Path], encoding: str) -> None:
    if "requests" not in txn.state.settings:
        raise IllegalMove.of("work.no_context", flow=txn.flow.name)
    work, old = txn.work(), reference.context(txn)
    new = read_context(paths, own_files.root(txn, work), work, skip=[txn.files.dir], encoding=encoding)
    for name, source in work.sources.items():
        if is_context(source.path, new.paths):
            raise InputError.of("work.context_under_review", source=name)
    if not txn.state.settings["allow_secrets"]:
        refuse_secrets(new.texts.files, Message("work.the_context"), Message("work.allow_secrets"))
    stored = reference.store_context(
        txn,
        Work(
            old.files | new.texts.files,
            old.sources | new.texts.sources,
            left_out=old.left_out | new.texts.left_out,
        ),
    )
    txn.apply(ContextAdded(stored, [*new.texts.files], new.paths))
    serve_again(txn)
