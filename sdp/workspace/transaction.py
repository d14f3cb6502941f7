"""One or more events, their effects, and the one commit that stores them all."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from sdp import clock
from sdp.engine import effects
from sdp.messages import Message
from sdp.model.codec import WrongShape
from sdp.model.errors import InputError
from sdp.model.events import Configured, Event
from sdp.model.log_events import EVENTS
from sdp.model.settings import Value, find_setting
from sdp.model.work import Work
from sdp.registry import get_flow
from sdp.store.change import Change
from sdp.store.layout import STATE_FILE
from sdp.store.store import Loaded, Store, unreadable_state
from sdp.workspace import layout
from sdp.workspace.archiving import put_away
from sdp.workspace.files import Files

Text = effects.Send | effects.Repair | effects.Write


class Transaction:
    """A project as it was read, with the changes that are pending. Uncommitted, it is a view or a dry run."""

    def __init__(self, store: Store, loaded: Loaded, *, overridden: Collection[str] = ()) -> None:
        self.store = store
        self.state = loaded.state
        self.flow = get_flow(self.state.flow)
        try:
            self.flow.check(self.state)
        except WrongShape as error:
            raise unreadable_state(store.dir, error) from None
        for setting in self.flow.settings:  # the project may be older than one of them
            self.state.settings.setdefault(setting.name, setting.default)
        self.files = Files(store)
        self.outside: dict[Path, bytes | None] = {}
        self.log: list[dict[str, Any]] = []
        self.texts: list[Text] = []  # written once, from the last state, by `outbound.commit`
        self.reach: Path | None = None  # no material is served from outside this folder
        self.now = clock.now()
        edits = {name: edit for name, edit in loaded.edits.items() if name not in overridden}
        self.hand_edits = self._parse(edits)

    def work(self, version: int | None = None, after: int = 0) -> Work:
        """A version of the work, by default the present one. It is shared, so clone it to change it.

        With `after`, it is only what changed after that version.
        """
        number = self.state.version if version is None else version
        if after:
            from sdp.work.edit.since import only_change  # only a repeated review needs it

            return only_change(self.work(after), self.work(number))
        if number == 0:
            return Work()
        if (known := self.state.version_info(number)) is None:
            have = ", ".join(f"v{one.number}" for one in self.state.versions) or Message("work.no_versions")
            raise InputError.of("work.no_such_version", number=number, have=have)
        return self.files.load_work(known)

    def apply(self, event: Event) -> None:
        """Runs one step of the engine, and notes its effects for the commit."""
        from sdp.engine.step import step  # a look at the project needs none of it

        before = self.state
        self.state, caused = step(before, event, self.flow, self.now)
        for effect in caused:
            if isinstance(effect, effects.Log):
                self.note(effect.event, **effect.facts)
            elif isinstance(effect, effects.Snapshot):
                self.files.save(layout.snapshot(effect.number), before)
            elif not isinstance(effect, Text):
                put_away(self.files, effect, before, self.state)
            elif effect not in self.texts:
                self.texts.append(effect)
        if any(isinstance(effect, effects.Snapshot | effects.Archive) for effect in caused):
            needed = {layout.snapshot(undoable.number) for undoable in self.state.undo}
            for path in {f"{layout.UNDO}/{name}" for name in self.files.names(layout.UNDO)} - needed:
                self.files.delete(path)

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
        """Adds a line to the log. An event or a fact that is not declared is a fault in sdp."""
        declared = self.flow.events.get(event, EVENTS.get(event))
        if declared is None or (event != "route_used" and not facts.keys() <= {*declared}):
            raise LookupError(f"declare {event!r} and its facts {[*facts]} in `EVENTS` or `Flow.events`")
        self.log.append({"at": self.now, "event": event, **facts})

    def _parse(self, edits: dict[str, tuple[str, int]]) -> dict[str, Value]:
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
