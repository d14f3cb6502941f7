"""A project's deliverable, and the library calls that a flow with one must offer."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from sdp.api.arguments import PathLike
from sdp.api.file_checks import Checked, Scanned, Snapshot, write_snapshot
from sdp.api.plain import plain
from sdp.checks.scan import scan_files
from sdp.checks.structure import check_structure
from sdp.messages import Message
from sdp.model.errors import IllegalMove, InputError
from sdp.model.flow_data import Term
from sdp.registry import get_service
from sdp.workspace.transaction import Transaction


class Deliverable(NamedTuple):
    """The files that the client gets, with what was promised and what is forbidden."""

    version: int
    files: dict[str, bytes]  # exactly as the client would get them
    promised: list[str]
    sections: list[str]
    terms: list[Term]

    @plain
    def scan(self, more: Sequence[Term] = ()) -> Scanned:
        """Scans for the project's terms and `more`. It changes nothing, and lets no waived hit off."""
        self._need_files()
        if not self.terms and not more:
            raise InputError.of("scan.no_terms")
        scanned = scan_files(self.files, [*self.terms, *more])
        for name in self.missing:
            fix = Message("scan.bring_document", name=name)
            scanned["unreadable"].append({"name": name, "cause": Message("scan.missing"), "next_step": fix})
        return {**scanned, "ok": scanned["ok"] and not self.missing, "left_out": {}}

    @plain
    def check(self, files: Sequence[str] = (), sections: Sequence[str] = ()) -> Checked:
        """Checks for what the framework promised, and for these too."""
        self._need_files()
        checked = check_structure(self.files, [*self.promised, *files], [*self.sections, *sections])
        return {**checked, "left_out": {}}

    def snapshot(self, to: str | Path) -> Snapshot:
        """Copies it as it stands, approved or not."""
        self._need_files()
        return write_snapshot(self.files, to)

    @property
    def missing(self) -> list[str]:
        return [name for name in self.promised if name not in self.files]

    def _need_files(self) -> None:
        if not self.files:
            raise IllegalMove(Message("scan.no_deliverable"), Message("advice.see_status"))


class Calls(Protocol):
    """A flow's `services/calls.py`."""

    def deliverable(self, txn: Transaction) -> Deliverable: ...

    def forbid(
        self,
        txn: Transaction,
        terms: Sequence[str],
        patterns: Sequence[str],
        terms_files: Sequence[PathLike],
        remove: Sequence[str],
    ) -> list[Term]: ...


def calls(txn: Transaction) -> Calls:
    if (found := get_service(txn.flow, "calls")) is None:
        cause = Message("scan.other_flow", flow=txn.flow.name)
        raise IllegalMove(cause, Message("scan.name_files"))
    return cast(Calls, found)
