"""Running commands on versions of one project's work, each on a scratch copy of its own."""

import os
import re
import threading
from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path

from sdp.checks.secrets import find_secrets
from sdp.handoff import templates
from sdp.model.errors import InputError
from sdp.model.evidence import Run
from sdp.model.state import State
from sdp.proof.overlay import overlay, path_of
from sdp.scratch.copying import Copy, scratch_copy
from sdp.scratch.environment import environment
from sdp.scratch.languages import command_for
from sdp.scratch.listing import Listing, list_project
from sdp.scratch.process import Ended, run_command
from sdp.system import real_path, repository_top
from sdp.text.safe import printable
from sdp.workspace import own_files
from sdp.workspace.kept_commands import Command
from sdp.workspace.layout import WORKSPACE
from sdp.workspace.transaction import Transaction


class Runner:
    def __init__(
        self,
        txn: Transaction,
        tell: Callable[[str], None] = lambda text: None,
        stop: threading.Event | None = None,
    ) -> None:
        self.txn, self.tell, self.stop = txn, tell, stop
        self.work = txn.work()
        self.root = real_path(own_files.root(txn, self.work))
        if not own_files.within_reach(txn, self.work) or not self.root.is_dir():
            raise InputError.of("proof.files_not_here")
        self.top = _top(txn, self.root)

    def command(self, line: str) -> Command:
        """The user's command line, to be run where they stand now, or else at the root of the work."""
        here = Path.cwd().resolve()
        ours = here.is_relative_to(self.txn.files.dir.resolve()) or here.name == WORKSPACE
        inside = here.is_relative_to(self.top) and not ours
        return Command(line, (here if inside else self.root).relative_to(self.top).as_posix())

    def at_root(self, code: str) -> Command:
        return Command(code, self.root.relative_to(self.top).as_posix())

    @cached_property
    def listing(self) -> Listing:
        listing = list_project(self.top, self.txn.state.settings["scratch_megabytes"], [self.txn.files.dir])
        if names := ", ".join(place.as_posix() for place in listing.left_out[:8]):
            self.tell(f"⚠ Too large for the scratch copy: {names}. `sdp set scratch_megabytes N` takes more.")
        return listing

    def run(
        self, command: Command, version: int, *, language: str | None = None, emptied: Collection[str] = ()
    ) -> Ended:
        """Runs a test command, or with `language` a reproducer. `emptied` names files of the work."""
        files = overlay(self.txn, version, self.root, self.top)
        work = self.txn.work(version)
        places = self._places({name: path_of(work, name, self.root) for name in work.files})
        files |= {place: b"" for name, place in places.items() if name in emptied}
        with scratch_copy(self.listing, files) as copy:
            cwd = copy.top / command.folder
            cwd.mkdir(parents=True, exist_ok=True)
            line = command.line if language is None else command_for(language, command.line, copy, cwd)
            ended = run_command(
                _in_copy(line, copy) if isinstance(line, str) else line,
                cwd,
                environment(copy, places.values()),
                copy.beside,
                self.txn.state.settings["test_seconds"],
                stop=self.stop,
                apart=language is not None,
            )
        return ended._replace(out=_from_top(ended.out, copy), err=_from_top(ended.err, copy))

    def names(self, version: int) -> list[str]:
        return [*self.txn.work(version).files]

    def _places(self, paths: dict[str, Path]) -> dict[str, Path]:
        return {
            name: path.relative_to(self.top) for name, path in paths.items() if path.is_relative_to(self.top)
        }


def stored_run(ended: Ended, version: int, most_chars: int) -> Run:
    """What is stored of a run, and may go to a model: the two ends of its output, without keys."""
    text = "\n".join(filter(None, (ended.out, ended.err)))
    if len(text) > 20 * most_chars:  # far enough from what is kept for a cut key to go with the rest
        text = f"{text[: 10 * most_chars]}\n{text[-10 * most_chars :]}"
    text = printable(without_secrets(text))
    if len(text) > most_chars:
        start, end = text[: most_chars // 4], text[-(most_chars * 3 // 4) :]
        text = f"{start.rpartition(chr(10))[0] or start}\n[…]\n{end.partition(chr(10))[2] or end}"
    return Run(version, ended.status, text)


def without_secrets(text: str) -> str:
    """Replaces each line that seems to hold a key, and all the lines of a private one."""
    lines = text.split("\n")
    for secret in find_secrets({"": text}):
        at = secret.line - 1
        ends = (n for n in range(at, len(lines)) if "-----END" in lines[n] or secret.kind != "private key")
        for n in range(at, next(ends, len(lines) - 1) + 1):
            lines[n] = f"[left out: {secret.kind}]"
    return "\n".join(lines)


def _top(txn: Transaction, root: Path) -> Path:
    """The folder to copy: the repository, unless that is the user's home or beyond a stranger's reach."""
    if root.is_relative_to(txn.files.dir.resolve()):  # the project's own `files/`
        return root
    top = repository_top(root) or root
    near = own_files.first_root(txn) or top.is_relative_to(Path.cwd().resolve())
    return top if near and not Path.home().resolve().is_relative_to(top) else root


def _in_copy(line: str, copy: Copy) -> str:
    """Points a command's full paths at the copy, except those of a folder that the copy lacks."""

    def moved(found: re.Match[str]) -> str:
        left_out = (copy.original / found[1]).is_dir() and not (copy.top / found[1]).exists()
        return found[0] if left_out else str(copy.top)

    return re.sub(rf"(?<![\w.-]){re.escape(str(copy.original))}(?![\w.-])(?=[/\\]?([\w.-]*))", moved, line)


def _from_top(text: str, copy: Copy) -> str:
    """Takes the copy's own path out of the output, so that two runs can be compared."""
    for top in (str(copy.top), str(copy.original)):
        text = text.replace(top + os.sep, "").replace(top, ".")
    return text.replace(str(copy.beside), "…")


def how_it_ended(state: State, status: int | None) -> str:
    """A run's exit status or its time limit, in the project's language."""
    words = templates.words(state.settings["lang"], "")["tests"]["unended" if status is None else "status"]
    return str(words.format(status=status, seconds=state.settings["test_seconds"]))
