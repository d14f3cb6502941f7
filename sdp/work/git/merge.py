"""Joining two sets of changes to one text, by `git merge-file`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.work.git.run import run

_LABELS = ("-L", "this branch", "-L", "before both", "-L", "base branch")


def merge(base: str, ours: str, theirs: str, *, marked: bool = False) -> str | None:
    """The text with both sides' changes. Where they conflict it is None, or with `marked` has git's marks."""
    if base == ours or ours == theirs:
        return theirs
    if base == theirs:
        return ours
    texts = {"ours": ours, "base": base, "theirs": theirs}
    advice = Message("git.install")
    with TemporaryDirectory() as folder:
        for name, text in texts.items():
            Path(folder, name).write_bytes((text.removesuffix("\n") + "\n").encode())
        try:
            done = run(Path(folder), "merge-file", "-p", *(_LABELS if marked else ()), *texts)
        except OSError:
            raise InputError(Message("git.merge_needs_git"), advice) from None
    if done.returncode == 0 or (marked and done.stdout):
        ending = theirs if ours.endswith("\n") == base.endswith("\n") else ours
        return done.stdout.decode() if ending.endswith("\n") else done.stdout.decode().removesuffix("\n")
    if done.stdout:  # the text, with its conflicts marked
        return None
    raise InputError(Message("git.merge_failed", stderr=done.stderr.decode(errors="replace").strip()), advice)
