"""What the author changed between two versions of the work."""

from sdp.model.work import Tracking, Work


def since(old: Work, new: Work) -> Work:
    """The change from `old` to `new`, as a work whose `base` has the old texts of the files that differ.

    In a diff, a file that only one version holds stood as its base commit had it. What came from the
    base branch meanwhile is put into the old texts too, and so does not show.
    """
    before, after, renamed = {}, {}, {}
    by_origin = {old.origin(name): name for name in (*old.files, *old.base)}
    for name in dict.fromkeys((*new.files, *new.base)):
        was = by_origin.pop(new.origin(name), None) or by_origin.pop(name, None)
        after[name], renamed[name] = new.files.get(name), was or new.origin(name)
        was = was or by_origin.pop(_moved_by_base(old, new, name), None)
        before[name] = new.base.get(name) if was is None else _on_new_base(old, was, new, name)
    for name in set(by_origin.values()) - after.keys():
        before[name], renamed[name] = old.files.get(name), name
        after[name] = None if name in new.sources else old.base.get(name)
    names = [name for name in after if before[name] != after[name] or (renamed[name] != name and after[name])]
    return Work(
        files={name: text for name in names if (text := after[name]) is not None},
        base={name: text for name in names if (text := before[name]) is not None},
        git=new.git and Tracking(renamed={name: renamed[name] for name in names if renamed[name] != name}),
    )


def differs(old: Work, new: Work) -> bool:
    change = since(old, new)
    return bool(change.files or change.base)


def _moved_by_base(old: Work, new: Work, name: str) -> str:
    """The former name of a file that the base branch renamed: as for git, most of its lines are the same."""
    if old.diff_base == new.diff_base or name not in new.base:
        return ""
    lines = set(new.base[name].split("\n"))
    gone = ((one, set(text.split("\n"))) for one, text in old.base.items() if one not in new.base)
    shares = ((len(lines & its) / max(len(lines), len(its)), one) for one, its in gone)
    share, likest = max(shares, default=(0, ""))
    return old.origin(likest) if share >= 0.5 else ""


def _on_new_base(old: Work, was: str, new: Work, name: str) -> str | None:
    """A file of `old` as git would merge it with the new base.

    A conflict keeps its marks, so that its resolution is a change, whichever side won.
    """
    text, base, new_base = old.files.get(was), old.base.get(was), new.base.get(name)
    if base == new_base or text == new_base or old.diff_base == new.diff_base:
        return text
    if text == base:
        return new_base
    from sdp.work.git.merge import merge  # only a diff needs git

    return merge(base or "", text or "", new_base or "", marked=True)
