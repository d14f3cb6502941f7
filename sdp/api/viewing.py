"""The calls that show a project. Only replies that wait in `dialogue/` change it on the way."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from sdp.api.arguments import PathLike, as_bytes
from sdp.api.find import find_dir
from sdp.api.folder import Folder
from sdp.api.plain import plain
from sdp.views import records
from sdp.views.results.calls import (
    Awaited,
    Exchange,
    Paste,
    Reproducers,
    SettingInfo,
    WorkInfo,
)
from sdp.views.results.gate import Diff, GateView
from sdp.views.results.records import Thread
from sdp.views.results.status import Status, Taken
from sdp.workspace.history import find_point

if TYPE_CHECKING:
    from sdp.api.deliverable import Deliverable
    from sdp.views.formats.data import Report
    from sdp.views.formats.posts import GitHubReview


class ProjectView:
    """The half of `Project` that makes no move."""

    def __init__(self, dir: PathLike | None = None) -> None:
        """Opens the project in `dir`. With none, finds it as the command does."""
        self.dir: Path = find_dir(dir)
        self._folder = Folder(self.dir)
        self._door = "library"
        self._shown = ""  # by the last `gate()`, until a decision is made

    @plain
    def status(self, *, peek: bool = False) -> Status:
        """Takes in the replies that lie in `dialogue/`, unless `peek`, and says where things stand."""
        return self._folder.status(peek=peek)

    def next(self, *, to: str = "", part: int = 1) -> Paste:
        """What to paste now: the first open handoff (or the one named), its repair note or its material."""
        from sdp.api.pasting import paste

        return paste(self._folder.catch_up(), to, part)

    def exchange(self, handoff: str) -> Exchange:
        """An open handoff in one piece, with its refused tries and its repair note."""
        from sdp.api.pasting import exchange

        return exchange(self._folder.look(), handoff)

    @plain
    def validate(self, reply: str | bytes, *, to: str = "", source: PathLike | None = None) -> Taken:
        """Judges a reply as `submit` would, and changes nothing."""
        from sdp.intake.submitting import submit

        return submit(
            self._folder.look(), as_bytes(reply), to, Path(source).absolute() if source else None, dry=True
        )

    def is_reply(self, text: str | bytes) -> bool:
        """Whether it names an open handoff, and is more than that handoff itself."""
        from sdp.intake.submitting import claims_open_handoff

        return claims_open_handoff(self._folder.look(), as_bytes(text))

    @plain
    def awaited(self) -> list[Awaited]:
        """The points that a person may answer now, each with its status words."""
        from sdp.api.moves import answering

        return answering.awaited(self._folder.look())

    @plain
    def reproducers(self, point: str) -> Reproducers:
        """The reproducers of a blocking finding. Show them to a person before `prove`."""
        from sdp.proof import calls

        return calls.to_prove(self._folder.catch_up(), point)

    def deliverable(self) -> "Deliverable":
        """A delivery project's files as the client would get them, with its terms and what was promised."""
        from sdp.api.deliverable import calls

        txn = self._folder.look()
        return calls(txn).deliverable(txn)

    def settings(self) -> dict[str, Any]:
        txn = self._folder.look()
        return {**txn.state.settings, **txn.hand_edits}

    def describe_settings(self) -> dict[str, SettingInfo]:
        values = self.settings()
        return {s.name: {"value": values[s.name], "help": s.help} for s in self._folder.look().flow.settings}

    @plain
    def gate(self, id: str = "") -> GateView:
        """All that is to be decided at the open gate. Show it to a person before `approve`."""
        from sdp.views.gate import gate_view

        view = gate_view(self._folder.catch_up(), id)
        self._shown = view["shown"]
        return view

    @plain
    def show(self, point: str) -> Thread:
        return records.thread(find_point(self._folder.look(), point))

    @plain
    def work(self, version: int | None = None) -> WorkInfo:
        """The files of a version, by default the present one, and what was left out of it."""
        from sdp.work.read.content import unusual_encodings
        from sdp.workspace import figures
        from sdp.workspace.left_out import left_out

        txn = self._folder.look()
        work = txn.work(version)
        return WorkInfo(
            files=work.files,
            read_only=work.read_only,
            tracked=work.tracked,
            left_out=left_out(work, figures.so_far(txn, work, txn.state.handoffs)),
            encodings=unusual_encodings(work),
        )

    def diff(self, old: int | None = None, new: int | None = None) -> Diff:
        """The diff between two versions of the work: by default the first and the present one."""
        from sdp.views.changes import changes

        return changes(self._folder.look(), old, new)

    @plain
    def log(self) -> list[dict[str, Any]]:
        return [{k: v for k, v in line.items() if k != "seal"} for line in self._folder.store.audit()]

    @plain
    def report(self) -> "Report":
        """Every point, decision and change so far. The key `markdown` holds the text of `report.md`."""
        from sdp.views.formats.data import report_data

        return report_data(self._folder.look())

    @plain
    def sarif(self, *, github: bool = False) -> dict[str, Any]:
        """The findings that still stand, as a SARIF 2.1.0 log. `github` fits it to a pull request there."""
        from sdp.views.formats.sarif import sarif

        return sarif(self._folder.look(), github=github)

    def comment(self) -> str:
        """One screen of Markdown for a pull request: how the review stands, and its open findings."""
        from sdp.views.formats.posts import comment

        return comment(self._folder.look())

    def github_review(self, posted: str = "") -> "GitHubReview":
        """The body for GitHub's call that creates a review, with comments on lines of the diff.

        `posted` is any text with the pull request's comments so far. A finding among them gets no second.
        """
        from sdp.views.formats.posts import github_review

        return github_review(self._folder.look(), posted)

    def docx(self, name: str = "") -> bytes:
        """The work's docx, or the one named, with every finding as a comment at its quote."""
        from sdp.views.formats.word import with_findings

        return with_findings(self._folder.look(), name)
