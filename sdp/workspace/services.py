"""What a flow's modules under `services/` offer to the intake. Starts and jobs are in `api`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from sdp.model.tasks import Handoff
from sdp.model.work import Work
from sdp.workspace.transaction import Transaction

if TYPE_CHECKING:
    from sdp.work.edit.revising import Revision


class News(Protocol):
    """Something other than a reply that arrives in the project's folder."""

    def has_news(self, txn: Transaction) -> bool: ...

    def take_news(self, txn: Transaction) -> None: ...


class Outbox(News, Protocol):
    """`outbox.py`: a folder in which agents leave files."""

    FOLDER: str

    def warnings(self, txn: Transaction) -> list[str]:
        """What `status` says of those files."""

    def file_names(self, txn: Transaction) -> list[str]: ...

    def stamp(self, txn: Transaction) -> str:
        """A digest that changes when they do, so that a refused reply is judged again."""


class Attachments(Protocol):
    """The documents that go with one reply."""

    def add_to(self, revision: "Revision") -> "Revision": ...

    def keep(self) -> None:
        """Stores them, once the reply is accepted."""


class Documents(Protocol):
    """`documents.py`: Office files and PDFs, kept byte for byte."""

    def add(
        self, txn: Transaction, work: Work, paths: Sequence[Path], name: str = ""
    ) -> tuple[Work, list[Path]]:
        """The work with the documents among `paths` in it, and the other paths."""

    def attachments(self, txn: Transaction, handoff: Handoff) -> Attachments: ...
