"""One or more events, their effects, and the one commit that stores them all."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sdp.flows import get_flow
from sdp.model.errors import InputError
from sdp.model.settings import find_setting
from sdp.model.state import State
from sdp.project.files import Files
from sdp.store.store import STATE_FILE, Loaded, Store

if TYPE_CHECKING:
    from sdp.model.effects import Effect
    from sdp.model.events import Event


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Transaction:
    """Nothing reaches the disk before `commit`, so one that is never committed is a view or a dry run."""

    def __init__(self, store: Store, loaded: Loaded, *, overridden: Collection[str] = ()) -> None:
        self.store = store
        self.state = loaded.state
        self.flow = get_flow(self.state.flow)
        for setting in self.flow.settings:  # the project may be older than one of them
            self.state.settings.setdefault(setting.name, setting.default)
        self.files = Files(store.dir)
        self.outside: dict[Path, bytes | None] = {}
        self.log: list[dict[str, Any]] = []
        self.deferred: list[Effect] = []  # texts to write from the last state, once
        self.now = now()
        edits = {name: edit for name, edit in loaded.edits.items() if name not in overridden}
        self.hand_edits = self._parse(edits)

    def apply(self, event: "Event") -> None:
        from sdp.engine.step import step
        from sdp.project.effects import carry_out

        before = self.state
        self.state, effects = step(before, event, self.flow, self.now)
        for effect in effects:
            carry_out(self, effect, before)

    def commit(self) -> State:
        from sdp.model.events import Configured
        from sdp.project.effects import write_texts
        from sdp.store.change import Change

        if self.hand_edits:
            self.apply(Configured(self.hand_edits, by_hand=True))
            self.hand_edits = {}
        write_texts(self)
        files = self.files
        if self.log or files.written or files.deletes or files.moves:
            moves = [(source, to) for to, source in files.moves.items()]
            change = Change(self.state, files.written, moves, files.deletes, self.log, self.outside)
            self.state = self.store.commit(change)
        self.files, self.outside, self.log = Files(self.store.dir), {}, []
        return self.state

    def note(self, event: str, **facts: Any) -> None:
        self.log.append({"at": self.now, "event": event, **facts})

    def _parse(self, edits: dict[str, tuple[str, int]]) -> dict[str, Any]:
        changes = {}
        for name, (text, line) in edits.items():
            try:
                setting = find_setting(self.flow.settings, name)
                value = setting.parse(text)
            except InputError as error:
                source = str(self.store.dir / STATE_FILE)
                raise InputError(error.cause, error.next_step, source=source, line=line) from None
            if value != self.state.settings.get(setting.name):
                changes[setting.name] = value
        return changes


@contextmanager
def writing(store: Store, *, overridden: Collection[str] = ()) -> Iterator[Transaction]:
    with store.lock():
        transaction = Transaction(store, store.read(), overridden=overridden)
        yield transaction
        transaction.commit()
