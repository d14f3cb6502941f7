"""The clipboard as the way out and in, so that the loop is only: paste, copy, paste, copy."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from sdp.api.project import Project
from sdp.model.errors import InputError, SdpError
from sdp.views.next_step import chat
from sdp.views.results import HandoffInfo, Paste, Taken
from sdp.workspace.layout import short

_OK = re.compile(r"\W{0,9}(?:ok|okay|好的?|收到)\b.{0,120}", re.IGNORECASE | re.DOTALL)


def copy(text: str) -> None:
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        raise _no_clipboard() from None


def read() -> str:
    import pyperclip

    try:
        return str(pyperclip.paste() or "")
    except UnicodeError:  # an image
        return ""
    except (pyperclip.PyperclipException, OSError):
        raise _no_clipboard() from None


def destination(paste: Paste) -> str:
    what = f"the repair note for {paste['handoff']}" if paste["repair"] else paste["handoff"]
    part = f", part {paste['part']} of {paste['parts']}" if paste["parts"] > 1 else ""
    into = chat(paste["seat"], paste["model"], new=not paste["repair"] and paste["part"] == 1)
    return f"Copied {what}{part}. Paste it into {into}."


def _no_clipboard() -> InputError:
    return InputError(
        "there is no clipboard here (on Linux it takes a display, and wl-clipboard or xclip)",
        "Use the files in `dialogue/` instead: `sdp status` names them.",
    )


class ClipboardLoop:
    """Takes only text that names an open handoff, and keeps nothing else that it sees."""

    def __init__(self, project: Project, say: Callable[[str], None]) -> None:
        self.project, self.say = project, say
        self.seen: int | None = None  # a hash, since the text may be a password
        self.copied: Paste | None = None
        self.about: HandoffInfo | None = None  # as it stood when it was copied
        self.usable = True

    def tick(self, waiting: Sequence[HandoffInfo], taken: list[Taken]) -> bool:
        """True when a reply was judged. It looks before it copies, so no reply is written over."""
        try:
            if self.usable and self._take(taken):
                return True
            if self.usable:
                self._offer(waiting)
        except SdpError as error:
            self.usable = error.cause != _no_clipboard().cause
            self.say(str(error))
            if not self.usable:
                for handoff in waiting:
                    self.say(
                        f"To paste now: {short(Path(handoff['repair_path'] or handoff['part_paths'][0]))}"
                    )
        return False

    def _take(self, taken: list[Taken]) -> bool:
        text = read()
        if hash(text) == self.seen:
            return False
        self.seen, last = hash(text), self.copied
        if last and last["part"] < last["parts"] and _OK.fullmatch(text.strip()):
            self._copy(self.project.next(to=last["handoff"], part=last["part"] + 1))
        elif self.project.is_reply(text):
            taken.append(self.project.submit(text))
            self.about = None
            return True
        elif "SDP-REPLY" in text and self.about:
            for problem in self.project.validate(text, to=self.about["id"])["problems"]:
                if problem["code"] == "wrong_handoff":
                    self.say(f"Passed over what you copied: {problem['message']}.")
        return False

    def _offer(self, waiting: Sequence[HandoffInfo]) -> None:
        """A handoff that was refused or written anew no longer equals the one that was copied."""
        if self.about not in waiting:
            self.about, self.copied = next(iter(waiting), None), None
            if self.about:
                self._copy(self.project.next(to=self.about["id"]))

    def _copy(self, paste: Paste) -> None:
        copy(paste["text"])
        self.seen, self.copied = hash(read()), paste
        then = 'its "OK"' if paste["part"] < paste["parts"] else "the reply"
        self.say(f"{destination(paste)} Then copy {then}.")
