"""One or more events, their effects, and the one commit that stores them all."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from sdp import clock
from sdp.model import effects
from sdp.model.codec import WrongShape
from sdp.model.errors import InputError
from sdp.model.events import Configured, Event
from sdp.model.log_events import EVENTS, log_line
from sdp.model.settings import find_setting
from sdp.registry import get_flow
from sdp.store.change import Change
from sdp.store.store import STATE_FILE, Loaded, Store, unreadable_state
from sdp.workspace import file_effects
from sdp.workspace.files import Files

Text = effects.Send | effects.Repair | effects.Write


class Transaction:
    """A project as it was read, with the changes that are pending. Uncommitted, it is a view or a dry run."""

    def __init__(self, store: Store, loaded: Loaded, *, overridden: Collection[str] = ()) -> None:
        self.store = store
        self.state = loaded.state
        self.flow = get_flow(self.state.flow)
        try:
            self.flow.records.check(self.state)
        except WrongShape as error:
            raise unreadable_state(store.dir, error) from None
        for setting in self.flow.settings:  # the project may be older than one of them
            self.state.settings.setdefault(setting.name, setting.default)
        self.files = Files(store.dir)
        self.outside: dict[Path, bytes | None] = {}
        self.log: list[dict[str, Any]] = []
        self.texts: list[Text] = []  # written once, from the last state, by `outbound.commit`
        self.reach: Path | None = None  # no material is served from outside this folder
        self.now = clock.now()
        edits = {name: edit for name, edit in loaded.edits.items() if name not in overridden}
        self.hand_edits = self._parse(edits)

    def apply(self, event: Event) -> None:
        """Runs one step of the engine, and notes its effects for the commit."""
        from sdp.engine.step import step  # a look at the project needs none of it

        before = self.state
        self.state, caused = step(before, event, self.flow, self.now)
        for effect in caused:
            if isinstance(effect, effects.Log):
                self.note(effect.event, **effect.facts)
            elif not isinstance(effect, Text):
                file_effects.carry_out(self.files, effect, before, self.state)
            elif effect not in self.texts:
                self.texts.append(effect)

    def apply_hand_edits(self) -> None:
        """Takes in the settings that someone changed in the state file."""
        if self.hand_edits:
            self.apply(Configured(self.hand_edits, by_hand=True))
            self.hand_edits = {}

    def store_changes(self) -> None:
        """Stores the state, files and log lines as one commit. Call it through `outbound.commit`."""
        files = self.files
        if self.log or files.written or files.deletes or files.moves:
            moves = [(source, to) for to, source in files.moves.items()]
            change = Change(self.state, files.written, moves, files.deletes, self.log, self.outside)
            self.state = self.store.commit(change)
        files.mark_stored()
        self.outside, self.log = {}, []

    def note(self, event: str, **facts: Any) -> None:
        self.log.append(log_line(self.now, event, facts, {**EVENTS, **self.flow.events}))

    def _parse(self, edits: dict[str, tuple[str, int]]) -> dict[str, Any]:
        changes = {}
        for name, (text, line) in edits.items():
            try:
                setting = find_setting(self.flow.settings, name)
                value = setting.parse(text)
            except InputError as error:
                source = str(self.store.dir / STATE_FILE)
                raise InputError(error.why, error.advice, source=source, line=line) from None
            if value != self.state.settings.get(setting.name):
                changes[setting.name] = value
        return changes
