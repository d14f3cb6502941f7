"""The files that a person would bring to a recorded project. They come by themselves when it asks."""

from sdp.model.codec import clone, text_digest
from sdp.model.events import WorkAdded
from sdp.model.points import PERSON
from sdp.model.work import Source
from sdp.text.decode import text_or_nothing
from sdp.workspace import layout
from sdp.workspace.new_version import add_version
from sdp.workspace.transaction import Transaction


def has_news(txn: Transaction) -> bool:
    return bool(_wanted(txn))


def take_news(txn: Transaction) -> None:
    if files := _wanted(txn):
        work = clone(txn.work())
        for name, data in files.items():
            work.files[name] = text_or_nothing(data)
            work.sources[name] = Source(name, text_digest(work.files[name]))
        txn.apply(WorkAdded(add_version(txn, work, PERSON)))


def _wanted(txn: Transaction) -> dict[str, bytes]:
    names = txn.state.options["recording"].get("brings", []) if txn.state.wanted else []
    found = {name: txn.files.read(f"{layout.OWN_FILES}/{name}") for name in names}
    return {name: data for name, data in found.items() if data is not None}
