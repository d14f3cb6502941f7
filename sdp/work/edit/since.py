"""What the author changed between two versions of the work."""

from msgspec.structs import replace

from sdp.model.work import Tracking, Work

_MOST_PAIRS = 100_000  # of files to compare for renames


def since(old: Work, new: Work) -> Work:
    """The change from `old` to `new`, as a work whose `base` has the old texts of the files that differ.

    In a diff, a file that only one version holds stood as its base commit had it. What came from the
    base branch meanwhile is put into the old texts too, and so does not show.
    """
    before, after, renamed, former = {}, {}, {}, former_names(old, new)
    for name in dict.fromkeys((*new.files, *new.base)):
        was = former.get(name)
        before[name] = new.base.get(name) if was is None else _on_new_base(old, was, new, name)
        after[name], renamed[name] = new.files.get(name), was or new.origin(name)
        if was in old.base and old.origin(was) != new.origin(name) and name in new.base:
            renamed[name] = name  # the base branch did that
    for name in {*old.files, *old.base} - {*former.values(), *after}:
        before[name], renamed[name] = old.files.get(name), name
        after[name] = None if name in new.sources else old.base.get(name)
    names = [name for name in after if before[name] != after[name] or (renamed[name] != name and after[name])]
    return Work(
        files={name: text for name in names if (text := after[name]) is not None},
        base={name: text for name in names if (text := before[name]) is not None},
        git=new.git and Tracking(renamed={name: renamed[name] for name in names if renamed[name] != name}),
    )


def only_change(old: Work, new: Work) -> Work:
    """`new` as a repeated review reads it: a diff against `old`, with only the commits since then."""
    change = since(old, new)
    return replace(
        new,
        files=change.files,
        base=change.base,
        git=change.git,
        sources={name: source for name, source in new.sources.items() if name in change.files},
        commits=[message for message in new.commits if message not in old.commits],
    )


def differs(old: Work, new: Work) -> bool:
    change = since(old, new)
    return bool(change.files or change.base)


def former_names(old: Work, new: Work) -> dict[str, str]:
    """For each file of `new` that `old` has, its name there."""
    left, found = {old.origin(name): name for name in (*old.files, *old.base)}, {}
    for name in (texts := new.base | new.files):
        if was := left.pop(new.origin(name), None) or left.pop(name, None):
            found[name] = was
    # A file may be new on the branch, or renamed by the base branch. As for git, most of its lines tell.
    earlier = old.base | old.files
    gone = {name: set(earlier[name].split("\n")) for name in left.values() if new.git and name not in texts}
    come = [name for name in texts if name not in found]
    for name in come if 0 < len(gone) * len(come) <= _MOST_PAIRS else ():
        lines = set(texts[name].split("\n"))
        shares = ((len(lines & its) / max(len(lines), len(its)), was) for was, its in gone.items())
        share, was = max(shares, default=(0, ""))
        if share > 0.5:
            found[name] = was
            del gone[was]
    return found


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
