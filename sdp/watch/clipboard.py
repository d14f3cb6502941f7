"""The clipboard as the way out and in, so that the loop is only: paste, copy, paste, copy."""

from collections.abc import Callable

from sdp.model.errors import InputError, SdpError
from sdp.project.project import Project
from sdp.project.results import Paste, Status, Taken

_OK = ("ok", "okay", "好", "好的", "收到")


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
    what = "the repair note for " * paste["repair"] + paste["handoff"]
    part = f", part {paste['part']} of {paste['parts']}" * (paste["parts"] > 1)
    chat = "the SAME chat" if paste["repair"] or paste["part"] > 1 else "a NEW chat"
    whose = f"{paste['model']} (the {paste['seat']})" if paste["model"] else f"the {paste['seat']}'s model"
    return f"Copied {what}{part}. Paste it into {chat} with {whose}."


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
        self.offered: Paste | None = None
        self.revision = 0
        self.usable = True

    def tick(self, status: Status, taken: list[Taken]) -> bool:
        """True when a reply was judged. It looks before it copies, so no reply is written over."""
        try:
            return self.usable and (self._take(taken) or self._offer(status))
        except SdpError as error:
            self.usable = error.cause != _no_clipboard().cause
            self.say(str(error))
            return False

    def _take(self, taken: list[Taken]) -> bool:
        text = read()
        if hash(text) == self.seen:
            return False
        self.seen, last = hash(text), self.offered
        if last and last["part"] < last["parts"] and text.strip(' \r\n.!。"`').lower() in _OK:
            self._copy(self.project.next(to=last["handoff"], part=last["part"] + 1))
        elif self.project.is_reply(text):
            taken.append(self.project.submit(text))
            self.offered, self.revision = None, 0
            return True
        return False

    def _offer(self, status: Status) -> bool:
        if status["state"] == "waiting" and status["revision"] != self.revision:
            self.revision = status["revision"]
            paste, last = self.project.next(), self.offered
            if last is None or (last["part"] == 1 and last != paste) or last["handoff"] != paste["handoff"]:
                self._copy(paste)
        return False

    def _copy(self, paste: Paste) -> None:
        copy(paste["text"])
        self.seen, self.offered = hash(read()), paste
        then = 'its "OK"' if paste["part"] < paste["parts"] else "the reply"
        self.say(f"{destination(paste)} Then copy {then}.")
