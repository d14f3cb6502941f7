"""The clipboard as the way out and in, so that the loop is only: paste, copy, paste, copy."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from sdp.api.project import Project
from sdp.model.errors import InputError, SdpError
from sdp.views.next_step import chat
from sdp.views.results.calls import Paste
from sdp.views.results.status import HandoffInfo, Taken
from sdp.workspace.layout import short

_OK = re.compile(r"\W{0,9}(?:ok|okay|好的?|收到)\b.{0,120}", re.IGNORECASE | re.DOTALL)


class ClipboardBusy(InputError):
    """Another program holds the clipboard open, as happens on Windows for a moment."""


class NoClipboard(InputError):
    """There is no clipboard to use."""


def copy(text: str) -> None:
    with _pyperclip() as pyperclip:
        pyperclip.copy(text)


def read() -> str:
    try:
        with _pyperclip() as pyperclip:
            return str(pyperclip.paste() or "")
    except UnicodeError:  # an image
        return ""


@contextmanager
def _pyperclip() -> Iterator[ModuleType]:
    """Loads the library, and turns its failures into our errors."""
    import pyperclip

    try:
        yield pyperclip
    except pyperclip.PyperclipWindowsException:
        raise ClipboardBusy.of("loop.clipboard_busy") from None
    except (pyperclip.PyperclipException, OSError):
        raise NoClipboard.of("loop.no_clipboard") from None


def destination(paste: Paste) -> str:
    """Says what was copied, and which chat to paste it into."""
    follow_up = "the material that was asked for in" if paste["material"] else "the repair note for"
    what = f"{follow_up} {paste['handoff']}" if paste["repair"] else paste["handoff"]
    part = f", part {paste['part']} of {paste['parts']}" if paste["parts"] > 1 else ""
    into = chat(paste["seat"], paste["model"], new=not paste["repair"] and paste["part"] == 1)
    return f"Copied {what}{part}. Paste it into {into}. {attachment(paste)}".rstrip()


def attachment(paste: Paste) -> str:
    return f"Attach its figures: {short(Path(path))}" if (path := paste["figures_path"]) else ""


def _fingerprint(text: str) -> int:
    """A hash, since the text may be a password. It ignores line ends, which a clipboard may change."""
    return hash(tuple(text.strip().splitlines()))


class ClipboardLoop:
    """Copies each handoff, and takes in its reply. It keeps nothing else that it sees on the clipboard."""

    def __init__(self, project: Project, say: Callable[[str], None]) -> None:
        self.project, self.say = project, say
        self.seen: int | None = None  # the fingerprint of what was last on the clipboard
        self.due: Paste | None = None  # to be copied, as soon as the clipboard is free
        self.copied: Paste | None = None
        self.offered: HandoffInfo | None = None  # as it stood when it was copied
        self.usable, self.busy = True, False

    def tick(self, waiting: Sequence[HandoffInfo], taken: list[Taken]) -> bool:
        """Looks for a reply, and then copies what is due. Returns True when a reply was judged."""
        was_busy, self.busy = self.busy, False
        try:
            if self.usable and self._take(taken):  # first, so that no reply is written over
                return True
            if self.usable:
                self._offer(waiting)
        except ClipboardBusy:
            self.busy = True
            if not was_busy:
                self.say("Waiting for the clipboard, which another program is using.")
        except NoClipboard as error:
            self.usable = False
            self.say(str(error))
            for handoff in waiting:
                path = handoff["material_path"] or handoff["repair_path"] or handoff["part_paths"][0]
                self.say(f"To paste now: {short(Path(path))}")
        except SdpError as error:
            self.say(str(error))
        return False

    def _take(self, taken: list[Taken]) -> bool:
        """Acts on new text: an "OK" brings the next part, and a reply is submitted."""
        text = read()
        if _fingerprint(text) == self.seen:
            return False
        self.seen, last = _fingerprint(text), self.copied
        if last and last["part"] < last["parts"] and _OK.fullmatch(text.strip()):
            self.due = self.project.next(to=last["handoff"], part=last["part"] + 1)
        elif self.project.is_reply(text):
            taken.append(self.project.submit(text))
            self.offered = None
            return True
        elif "SDP-REPLY" in text and self.offered:
            for problem in self.project.validate(text, to=self.offered["id"])["problems"]:
                if problem["code"] == "wrong_handoff":
                    self.say(f"Passed over what you copied: {problem['message']}.")
        return False

    def _offer(self, waiting: Sequence[HandoffInfo]) -> None:
        """Copies the first waiting handoff, unless the last one still waits and has not changed."""
        if self.offered not in waiting:
            self.offered, self.copied, self.due = next(iter(waiting), None), None, None
            if self.offered:
                self.due = self.project.next(to=self.offered["id"])
        if paste := self.due:
            copy(paste["text"])
            self.seen, self.copied, self.due = _fingerprint(paste["text"]), paste, None
            then = 'its "OK"' if paste["part"] < paste["parts"] else "the reply"
            self.say(f"{destination(paste)} Then copy {then}.")
