"""Storing the work as its next version."""

from msgspec.structs import replace

from sdp.model.state import Version
from sdp.model.work import Work
from sdp.text.tokens import count_tokens
from sdp.work.compare.diff import shown
from sdp.workspace import own_files, versions
from sdp.workspace.transaction import Transaction


def add_version(txn: Transaction, work: Work, by: str, reviewed: int = 0) -> Version:
    """Writes the version's files. It counts once an event has brought the result to the engine.

    `reviewed` is the version that an earlier review read, if a repeated one begins with this.
    """
    from sdp.workspace import originals  # loads the readers, which a reply without edits needs none of

    files, state = txn.files, txn.state
    last = txn.work()
    work, before = originals.keep(txn, work, last), last.files
    if (reviewed := reviewed or state.reviewed) and work.commits != last.commits:
        from sdp.work.edit.new_commits import without_reviewed  # only a repeated review needs it

        earlier = txn.work(reviewed)
        work = replace(work, commits=without_reviewed(own_files.root(txn, work), work, earlier))
    number = max((version.number for version in state.versions), default=0) + 1
    for name in work.files:
        files.write(versions.view_name(number, name, work), versions.view_data(files, name, work))
    texts = [text for _, text in shown(work)]
    return Version(
        number,
        files.save_work(number, work),
        by,
        chars=sum(map(len, texts)),
        tokens=sum(map(count_tokens, texts)),
        parent=state.version,
        changed=sorted(name for name in {*before, *work.files} if before.get(name) != work.files.get(name)),
        read_only=work.read_only,
        pages=originals.page_counts(files, work),
        tracked=work.tracked,
        untracked=originals.untracked(files, state, work, last),
    )
