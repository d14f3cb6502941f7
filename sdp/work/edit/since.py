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
        before[name] = new.base.get(name) if was is None else _on_new_base(old, was, new.base.get(name))
        after[name], renamed[name] = new.files.get(name), was or new.origin(name)
    for name in set(by_origin.values()) - after.keys():
        before[name], after[name], renamed[name] = old.files.get(name), old.base.get(name), name
    names = [name for name in after if before[name] != after[name] or (renamed[name] != name and after[name])]
    return Work(
        files={name: text for name in names if (text := after[name]) is not None},
        base={name: text for name in names if (text := before[name]) is not None},
        git=new.git and Tracking(renamed={name: renamed[name] for name in names if renamed[name] != name}),
    )


def differs(old: Work, new: Work) -> bool:
    change = since(old, new)
    return bool(change.files or change.base)


def _on_new_base(old: Work, name: str, new_base: str | None) -> str | None:
    """A file of `old` as it would be after a rebase. In a conflict it keeps its own lines."""
    text, base = old.files.get(name), old.base.get(name)
    if text is None or base is None or new_base is None or base == new_base:
        return text
    from sdp.work.git.merge import merge  # only a diff needs git

    return merge(base, text, new_base, ours_win=True)
