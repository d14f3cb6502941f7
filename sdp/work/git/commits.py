"""The base and head commits of a change: as the user names them, and as they are after new commits."""

import os
import re
from pathlib import Path

from msgspec.structs import replace

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.work import Tracking
from sdp.system import real_path
from sdp.work.git.run import ask, git

_MOST_MESSAGES = 50
_ID = re.compile(r"[0-9a-f]{40}(?:[0-9a-f]{24})?")


def top_folder(folder: Path) -> Path:
    found = git(folder, "rev-parse", "--show-toplevel", advice=Message("git.no_repository"))
    return real_path(os.fsdecode(found.rstrip(b"\r\n")))


def named_change(root: Path, words: str) -> tuple[str, Tracking]:
    """The base commit and how to follow it, for `REF`, a range `A..B` or `A...B`, or one commit `REV^!`."""
    if words.endswith("^!"):
        head = _commit(root, words[:-2])
        return _parent(root, head), Tracking(head, from_commits=True)
    ref, *tip = re.split(r"\.{2,3}", words, maxsplit=1)
    if tip:
        ref, head_name = ref or "HEAD", tip[0] or "HEAD"
        head, head_ref = _commit(root, head_name), _branch(root, head_name)
    else:
        head, head_ref, head_name = _find(root, "HEAD"), present_branch(root), "HEAD"
        if ref == "HEAD":
            return head or _empty_tree(root), Tracking(head, head_ref=head_ref)
    base = _merge_base(root, _commit(root, ref), head, merging=not tip)
    if not base:
        raise InputError.of("git.unrelated", ref=ref, head_name=head_name)
    base_ref = _branch(root, ref)
    return base, Tracking(head, "" if base_ref == head_ref else base_ref, head_ref, from_commits=bool(tip))


def follow(root: Path, base: str, was: Tracking) -> tuple[str, Tracking]:
    """The base commit and the tracking, brought up to date with the repository."""
    head = present_head(root, was)
    target = _find(root, was.base_ref)
    new = _merge_base(root, target, head, merging=not was.from_commits) if target else ""
    # Once the base branch has taken the change in, nothing would differ from it.
    return (new if new and not new == head == was.head else base), replace(was, head=head)


def present_head(root: Path, was: Tracking) -> str:
    return _find(root, was.head_ref if was.from_commits else "HEAD") or was.head


def later(root: Path, was: Tracking) -> list[str]:
    """The commits that the branch has gained, the oldest first."""
    tip = _find(root, was.head_ref) or present_head(root, was)
    return [id for id, _ in log(root, was.head, tip)]


def is_branch_gone(root: Path, was: Tracking) -> bool:
    """Whether the branch at the end of a range was renamed or deleted."""
    return was.from_commits and bool(was.head_ref) and not _find(root, was.head_ref)


def has_ancestor(root: Path, commit: str, earlier: str) -> bool:
    """Whether `earlier` is `commit`, or in its history."""
    found = _find(root, earlier)
    return bool(found) and _merge_base(root, found, _find(root, commit), merging=False) == found


def checked_id(stored: str) -> str:
    """Returns a stored id that is safe as an argument: the project may be a stranger's."""
    if not _ID.fullmatch(stored):
        raise InputError.of("git.bad_commit", stored=stored[:80])
    return stored


def messages(root: Path, base: str, head: str) -> list[str]:
    """The messages of the latest commits from `base` to `head`, the oldest first and without merges."""
    return [message for _, message in log(root, base, head)]


def log(root: Path, base: str, head: str) -> list[tuple[str, str]]:
    """The id and the message of each commit that `messages` tells of."""
    if not head:
        return []
    options = ("--no-merges", "--no-show-signature", "--encoding=UTF-8", "-z", "--format=%H %B")
    output = git(root, "log", *options, f"-{_MOST_MESSAGES}", checked_id(head), f"^{checked_id(base)}", "--")
    entries = (entry.partition(" ") for entry in reversed(output.decode("utf-8", "replace").split("\0")))
    return [(id, text.strip()) for id, _, text in entries if text.strip()]


def patch(root: Path, commit: str) -> str:
    """The lines that one commit adds and removes, as a diff."""
    options = ("-p", "-U0", "-M", "--no-ext-diff", "--no-textconv", "--no-commit-id")
    return git(root, "diff-tree", *options, checked_id(commit), "--").decode("utf-8", "replace")


def short_name(ref: str) -> str:
    return ref.removeprefix("refs/heads/").removeprefix("refs/remotes/").removeprefix("refs/")


def is_elsewhere(root: Path, was: Tracking) -> bool:
    """Whether another branch is checked out, and not one that goes on from the branch under review."""
    try:
        branch = present_branch(root)
    except InputError:
        return False
    if was.from_commits or not was.head_ref or branch in ("", was.head_ref):
        return False
    tip = _find(root, was.head_ref)
    return bool(tip) and not has_ancestor(root, "HEAD", tip)


def _merge_base(root: Path, target: str, head: str, *, merging: bool) -> str:
    """The last common commit, or "". With `merging`, a merge that is not committed yet counts."""
    heads = [head, _find(root, "MERGE_HEAD") if merging else ""]
    return ask(root, "merge-base", target, *filter(None, heads)) if head else ""


def _parent(root: Path, commit: str) -> str:
    if parent := _find(root, f"{commit}^"):
        return parent
    if b"\nparent " in git(root, "cat-file", "commit", commit).partition(b"\n\n")[0]:
        raise InputError.of("git.shallow", commit=commit[:7])
    return _empty_tree(root)


def _empty_tree(root: Path) -> str:
    return ask(root, "hash-object", "-t", "tree", "--stdin")


def present_branch(root: Path) -> str:
    return ask(root, "symbolic-ref", "--quiet", "HEAD")


def _branch(root: Path, ref: str) -> str:
    """The full name of the branch that `ref` is, or "" for what does not move, such as a tag or `HEAD~2`."""
    name = ask(root, "rev-parse", "--verify", "--quiet", "--symbolic-full-name", ref)
    return name if name.startswith("refs/") and not name.startswith("refs/tags/") else ""


def _commit(root: Path, ref: str) -> str:
    if found := _find(root, ref):
        return found
    if not _find(root, f"origin/{ref}") and ask(root, "rev-parse", "--is-shallow-repository") == "true":
        raise InputError.of("git.not_fetched", ref=ref)
    likely = (f"origin/{ref}", "main", "master", "origin/HEAD")
    other = next((name for name in likely if _find(root, name)), "HEAD~1")
    raise InputError.of("git.no_such_ref", ref=ref, other=other)


def _find(root: Path, ref: str) -> str:
    """The id of the commit that `ref` names, or ""."""
    if not ref or ref.startswith(("-", "^")) or ".." in ref or not ref.isprintable():
        return ""
    return git(root, "rev-parse", "--verify", "--quiet", ref + "^{commit}", ok=(0, 1, 128)).decode().strip()
