"""Putting away the files of a replaced handoff, a finished stage or old rounds."""

from sdp.engine import effects
from sdp.model.codec import bytes_digest
from sdp.model.state import State
from sdp.model.tasks import Handoff
from sdp.workspace import layout
from sdp.workspace.files import Files


def put_away(
    files: Files, effect: effects.Withdraw | effects.Archive | effects.Shelve, before: State, after: State
) -> None:
    if isinstance(effect, effects.Withdraw):
        _withdraw(files, before.handoff(effect.handoff))
    elif isinstance(effect, effects.Archive):
        _archive(files, effect.folder, effect.state.handoffs, after)
        files.save(layout.stage_record(effect.folder), effect.state)
    else:
        _archive(files, effect.folder, effect.shelf.handoffs, after)
        files.save(layout.shelf(effect.shelf.number), effect.shelf)


def _withdraw(files: Files, handoff: Handoff | None) -> None:
    """Moves a handoff out of sight, so that nobody pastes it. A reply to it is the user's, and stays."""
    for name in files.names(layout.DIALOGUE):
        if handoff and name.startswith(handoff.stem + ".") and layout.is_ours(name):
            files.move(f"{layout.DIALOGUE}/{name}", layout.replaced(name))


def _archive(files: Files, folder: str, handoffs: list[Handoff], state: State) -> None:
    """Moves the handoffs' files into the archive, with their replies under whatever name."""
    stems = {handoff.stem for handoff in handoffs}
    judged = {attempt.digest for handoff in handoffs for attempt in handoff.attempts}
    judged |= {served.digest for handoff in handoffs for served in handoff.served}
    staying = {handoff.stem for handoff in state.handoffs} - stems
    for below in ("", "/judged", "/replaced"):
        for name in files.names(layout.DIALOGUE + below):
            path, stem = f"{layout.DIALOGUE}{below}/{name}", name.partition(".")[0]
            if stem in stems or (stem not in staying and bytes_digest(files.read_saved(path)) in judged):
                files.move(path, f"{layout.ARCHIVE}/{folder}{below}/{name}")
