"""One way's review of one case, in RUN/WAY/CASE: a paste and a reply for each turn."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple, Self

from bench.review import files
from bench.review.cases import Case
from bench.review.layout import work
from bench.review.program import Paste, Program
from bench.review.ways import Chat, Sdp

MOST_TURNS = 4  # in one chat; a person would give up too
_STATE = "state.json"
_REQUEST = re.compile(r"^\W*NEED\W*[:：]", re.MULTILINE)
_SO_FAR = "This is a chat so far, in which you are the assistant. Write only your next reply.\n"


class Waiting(NamedTuple):
    prompt: Path
    reply: Path


@dataclass
class Conversation:
    folder: Path
    command: list[str]  # the `sdp` that leads it, if any does
    work_chars: int
    pastes: list[Paste]
    state: str = "waiting"  # then `reviewed`, or `given up`
    until: str = "review"  # the kind of handoff whose reply ends it

    @classmethod
    def start(cls, folder: Path, way: Chat | Sdp, case: Case, laid_out: Path, sdp: Sequence[str]) -> None:
        """Writes the first prompt. A conversation that has begun is left as it is."""
        if cls.has_begun(folder):
            return
        folder, size = folder.absolute(), len(work(case, laid_out))
        if isinstance(way, Chat):
            cls.begin(folder, [], Paste(way.prompt(case, laid_out)), size)
            return
        program = Program(sdp, folder / "project")
        shutil.rmtree(program.project, ignore_errors=True)  # of a start that was cut short
        cls.begin(folder, sdp, program.start(way.arguments(case), laid_out), size, way.until)

    @classmethod
    def begin(cls, folder: Path, sdp: Sequence[str], first: Paste, size: int, until: str = "review") -> None:
        cls(folder, list(sdp), size, [], until=until)._ask(first)

    @staticmethod
    def has_begun(folder: Path) -> bool:
        return (folder / _STATE).exists()

    @classmethod
    def all_in(cls, run: Path) -> list[Self]:
        found = []
        for path in sorted(run.absolute().glob(f"*/*/{_STATE}")):
            stored = files.read_json(path)
            found.append(cls(path.parent, **stored | {"pastes": [Paste(**p) for p in stored["pastes"]]}))
        return found

    @property
    def way(self) -> str:
        return self.folder.parent.name

    @property
    def case(self) -> str:
        return self.folder.name

    @property
    def waiting(self) -> Waiting | None:
        return self._turn(len(self.pastes)) if self.state == "waiting" else None

    @property
    def review_pastes(self) -> list[Paste]:
        return [paste for paste in self.pastes if paste.kind == self.until]

    def review_replies(self) -> list[str]:
        return [self._reply(n) for n, paste in enumerate(self.pastes, 1) if paste.kind == self.until]

    def review(self) -> str:
        """What the reviewer said, without its requests for material. A repair may hold only a part."""
        replies = self.review_replies()
        return "\n\n".join([reply for reply in replies[:-1] if not _REQUEST.search(reply)] + replies[-1:])

    def step(self) -> None:
        """Takes the reply in, if it is there, and writes the next prompt if one is needed."""
        if not self.waiting or not files.holds_text(self.waiting.reply):
            return
        last = self.pastes[-1]
        still_open = self.program.submit(self.waiting.reply, last.handoff) if self.command else []
        again = [handoff for handoff in still_open if handoff["id"] == last.handoff]
        if again and len(self._chat()) < MOST_TURNS:
            self._ask(self.program.paste(again[0]))
        elif not again and still_open and last.kind != self.until:
            self._ask(self.program.paste(still_open[0]))
        else:
            self.state = "reviewed" if last.kind == self.until and not again else "given up"
            self._save()

    @property
    def program(self) -> Program:
        return Program(self.command, self.folder / "project")

    def _turn(self, number: int) -> Waiting:
        return Waiting(self.folder / f"prompt-{number}.md", self.folder / f"reply-{number}.md")

    def _reply(self, number: int) -> str:
        return files.read(self._turn(number).reply)

    def _chat(self) -> list[int]:
        """The numbers of the turns that are in the latest one's chat."""
        return [n for n, paste in enumerate(self.pastes, 1) if paste.handoff == self.pastes[-1].handoff]

    def _ask(self, paste: Paste) -> None:
        self.pastes.append(paste)
        earlier = "".join(
            f"\n===== USER =====\n{self.pastes[n - 1].text}\n===== ASSISTANT =====\n{self._reply(n)}\n"
            for n in self._chat()[:-1]
        )
        text = f"{_SO_FAR}{earlier}\n===== USER =====\n{paste.text}" if earlier else paste.text
        files.write(self._turn(len(self.pastes)).prompt, text)
        self._save()

    def _save(self) -> None:
        stored = {key: value for key, value in asdict(self).items() if key != "folder"}
        files.write_json(self.folder / _STATE, stored)
