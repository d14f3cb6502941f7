"""A project, as programs and every door of sdp use it. Here are the moves; `viewing.py` has the rest."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sdp.api.arguments import PathLike, as_bytes, listed
from sdp.api.plain import plain
from sdp.api.viewing import ProjectView
from sdp.model.errors import InputError
from sdp.model.events import Noted
from sdp.model.points import PERSON, point_id
from sdp.model.settings import setting_name
from sdp.model.state import Decision
from sdp.views import records
from sdp.views.results.calls import (
    Applied,
    Checkup,
)
from sdp.views.results.records import TestInfo, Thread
from sdp.views.results.status import Status, Taken

if TYPE_CHECKING:
    import threading

    from sdp.model.flow_data import Term


class Project(ProjectView):
    """An sdp project. Each call reads the folder, and each change is one commit.

    A call that is refused raises `SdpError` and changes nothing.
    """

    @plain
    def submit(
        self,
        reply: str | bytes,
        *,
        to: str = "",
        source: PathLike | None = None,
        via: str = "",
        encoding: str = "",
    ) -> Taken:
        """Hands in a reply's text or bytes. A refused one is kept, and is no error: see `ok`.

        `encoding` is that of bytes which are not UTF-8; without it, theirs is guessed.
        """
        from sdp.intake.submitting import submit

        if encoding:
            from sdp.work.read.content import codec_named, read_data

            reply = read_data(
                as_bytes(reply), str(source or "the reply"), encoding=codec_named(encoding)
            ).text
        with self._folder.write() as txn:
            path = Path(source).absolute() if source else None
            return submit(txn, as_bytes(reply), to, path, dry=False, via=via)

    def answer(self, point: str, text: str, *, by: str = PERSON) -> Thread:
        """A person answers a point. `risk`, `question` or `focus` in place of an id raises a new one."""
        return self.answer_all([point], text, by=by)[0]

    @plain
    def answer_all(self, points: Sequence[str], text: str, *, by: str = PERSON) -> list[Thread]:
        """Gives several points one answer, as one move. If one cannot take it, none does."""
        from sdp.api.moves import answering

        with self._folder.change() as txn:
            answered = answering.answer(txn, listed(points), text, by)
        return [self.show(point.id) for point in answered]

    def add(
        self,
        *paths: PathLike,
        name: str = "",
        replace: bool = False,
        by: str = PERSON,
        encoding: str = "",
        tex_comments: bool = False,
    ) -> None:
        """Brings files into the work, as a new version. `name`: the file that a single path stands for.

        With no path, it takes in all that the user changed or committed.
        A file that replies have edited is merged with those edits, unless `replace` drops them.
        A text that `name` brings from elsewhere drops those that it lacks. Their findings are reopened.
        `encoding` is that of the files which are not UTF-8, and is remembered for each.
        With `tex_comments`, LaTeX files are read with their comments from now on.
        """
        from sdp.api.moves import adding

        with self._folder.change() as txn:
            adding.add(
                txn, [Path(path).absolute() for path in paths], name, by, replace, encoding, tex_comments
            )

    def add_context(self, *paths: PathLike, encoding: str = "") -> None:
        """Gives the models files to read and not to review. An open request for them is served at once."""
        from sdp.api.moves.context import add_context

        with self._folder.change() as txn:
            add_context(txn, [Path(path).absolute() for path in paths], encoding)

    @plain
    def test(
        self,
        *commands: str,
        again: bool = False,
        on_message: Callable[[str], None] = lambda text: None,
        stop: "threading.Event | None" = None,
    ) -> list[TestInfo]:
        """Runs the user's tests on a scratch copy of the present version, the author's edits included.

        `commands` replace those named before. Unless `again`, one that has run on this version is left.
        """
        from sdp.proof import calls

        if commands:
            with self._folder.change() as txn:
                calls.name_tests(txn, calls.by_safe_name(commands))
        calls.run_tests(self._folder, again=again, tell=on_message, stop=stop)
        return records.test_infos(self._folder.look().state)

    @plain
    def skip_tests(self) -> list[TestInfo]:
        """Goes on without the tests that have not run on the present version."""
        from sdp.proof import calls

        calls.skip_tests(self._folder)
        return records.test_infos(self._folder.look().state)

    def prove(
        self,
        point: str,
        *,
        shown: str = "",
        command: str | None = None,
        on_message: Callable[[str], None] = lambda text: None,
    ) -> Thread:
        """Runs a finding's reproducers on the reviewed and the present version. `command` is the person's.

        What a model wrote runs only with `shown`, from the `reproducers()` that a person said yes to.
        """
        from sdp.proof import calls

        return self.show(calls.prove(self._folder, point, shown, command, on_message))

    def note(self, text: str) -> None:
        """Adds a 📌 constraint to every handoff from now on, the open ones too."""

        if not text.strip():
            raise InputError.of("move.empty_constraint")
        with self._folder.change() as txn:
            txn.apply(Noted(text.strip()))

    def ask(self, name: str, points: Sequence[str] = ()) -> None:
        """Asks one more seat for a blind review of the present version, or to rule on deadlocked points."""
        from sdp.api.moves import reviewers

        with self._folder.change() as txn:
            reviewers.ask(txn, name, listed(points))

    def skip(self, who: str = "", *, reason: str = "") -> Status:
        """Goes on without one of several reviewers, named by seat or handoff. It is recorded as absent."""
        from sdp.api.moves import reviewers

        with self._folder.change() as txn:
            reviewers.skip(txn, who, reason)
        return self.status()

    def unjoin(self, point: str) -> None:
        """Parts a joined finding (all, if it holds the others), or brings back one dropped as a repeat."""
        from sdp.api.moves import reviewers

        with self._folder.change() as txn:
            reviewers.unjoin(txn, point)

    def forbid(
        self,
        terms: Sequence[str] = (),
        *,
        patterns: Sequence[str] = (),
        terms_files: Sequence[PathLike] = (),
        remove: Sequence[str] = (),
    ) -> list["Term"]:
        """Changes a delivery project's forbidden terms, and gives them all."""
        from sdp.api.deliverable import calls

        with self._folder.change() as txn:
            return calls(txn).forbid(txn, terms, patterns, terms_files, remove)

    def set(self, changes: Mapping[str, object]) -> None:
        """Changes settings, such as `{"mode": "lite"}`. Values may be given as text."""
        from sdp.api.settings import read_settings

        with self._folder.change(overridden=[*map(setting_name, changes)]) as txn:
            txn.apply(read_settings(txn.flow, changes, txn.state))

    @plain
    def undo(self) -> str:
        """Takes back the last reply, answer or added file, and says which. It never crosses a decision."""
        from sdp.intake.undoing import undo

        with self._folder.write() as txn:
            return undo(txn)

    def approve(
        self,
        gate: str,
        *,
        shown: str = "",
        pick: Sequence[str] = (),
        waive: Sequence[str] = (),
        note: str = "",
        who: str = "",
        dry_run: bool = False,
    ) -> None:
        """Records a person's yes. It is for programs that have asked a person themselves.

        `shown` is from the `gate()` that they saw, by default the last on this object. The yes is refused if
        anything changed since.
        """

        picks, waivers = ([*dict.fromkeys(map(point_id, listed(ids)))] for ids in (pick, waive))
        decision = Decision(gate, "approve", PERSON, who=who or "", how=self._door, note=note.strip())
        decision.shown, decision.picks, decision.waivers = shown or self._shown, picks, waivers
        self._decide(decision, dry_run)

    def reject(
        self,
        gate: str = "",
        *,
        note: str = "",
        back_to: str = "",
        extend: int = 0,
        check_only: bool = False,
        abandon: bool = False,
        shown: str = "",
        who: str = "",
    ) -> None:
        """Sends the work back, with the note in the next handoff, or abandons the project at any time."""
        decision = Decision(
            gate, "abandon" if abandon else "reject", PERSON, who=who or "", how=self._door, shown=shown or ""
        )
        decision.note, decision.back_to, decision.extend = note.strip(), back_to or "", extend or 0
        decision.check_only = bool(check_only)
        self._decide(decision, False)

    @plain
    def apply(
        self, *, to: PathLike | None = None, force: bool = False, merge: bool = False, utf8: bool = False
    ) -> Applied:
        """Copies the approved work over the user's own files, keeping a backup, or into the folder `to`."""
        from sdp.api.moves.applying import apply

        with self._folder.write() as txn:
            return apply(txn, to=Path(to) if to else None, force=force, merge=merge, utf8=utf8)

    @plain
    def doctor(self, *, restore: bool = False) -> list[Checkup]:
        """Checks the project's files. Empty when all is well."""
        from sdp.api.doctor import checkup

        return checkup(self._folder.store, restore=restore)

    def _decide(self, decision: Decision, dry_run: bool) -> None:
        from sdp.api.moves import deciding

        if decision.action == "approve" and not decision.shown:
            decision.shown = deciding.shown_now(self._folder.look(), decision.gate)
        if dry_run:
            deciding.check(self._folder.look(), decision)
            return
        with self._folder.change() as txn:  # a reply that came meanwhile changes what is being decided
            deciding.decide(txn, decision)
        self._shown = ""
