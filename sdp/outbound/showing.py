"""What a handoff shows of the work, and what goes with it: commit messages, context, quoted material."""

from collections.abc import Sequence

from sdp.handoff.compose import Shown
from sdp.messages import Message
from sdp.model.tasks import Ask, Task
from sdp.model.work import Work
from sdp.outbound.cited_material import cited_material
from sdp.work.compare import diff
from sdp.work.edit.since import since
from sdp.workspace import figures, reference, versions
from sdp.workspace.left_out import left_out, summary
from sdp.workspace.transaction import Transaction

CONTEXT_CHARS = 40_000  # further files of the context are listed, and can be asked for
_COMMITS_CHARS = 6000


def is_whole(txn: Transaction, task: Task) -> bool:
    """Whether the task's handoff holds all that is under review."""
    return is_small(txn, task) and not follows_re_review(txn, task)


def follows_re_review(txn: Transaction, task: Task) -> bool:
    """Whether the task answers a repeated review, and so needs little of what the earlier one read."""
    return bool(txn.state.reviewed and task.ask) and txn.flow.steps[task.step].extent == "cited"


def is_small(txn: Transaction, task: Task) -> bool:
    """Whether the work is small enough for the task's handoff to hold all of it, or the step needs all."""
    extent, settings = txn.flow.steps[task.step].extent, txn.state.settings
    version = txn.state.version_info(task.ask.version) if task.ask else None
    if task.share or version is None or extent not in ("cited", "openings"):
        return not task.share
    fits_a_chat = version.tokens <= settings["chat_tokens"]
    return bool(fits_a_chat and (extent == "openings" or version.chars <= settings["whole_chars"]))


def what_to_show(
    txn: Transaction, ask: Ask, work: Work, pieces: Sequence[tuple[str, str]] | None = None
) -> Shown:
    """All that a handoff encloses. With `pieces`, each a name and a text, it has only those of the work."""
    files = diff.shown(work) if pieces is None else pieces
    edits = None if ask.since is None else since(versions.load(txn.files, txn.state, ask.since), work)
    context, more_context = split_context(txn)
    beyond_work = work.diff_base or ask.after or more_context or reference.repository_folder(txn, work)
    files = [(name, text) for name, text in files if name in ask.data.get("files", [name])]
    pictured = figures.for_texts(txn, work, files if pieces is None else pieces)
    reviewed = versions.load(txn.files, txn.state, txn.state.reviewed).commits if txn.state.reviewed else []
    return Shown(
        files=files,
        figures=pictured,
        diff=diff.patch(edits) if edits else "",
        as_hunks=bool(work.diff_base),
        read_only=work.read_only,
        tracked=work.tracked,
        left_out=[
            Message("place.remarked", whole=name, remark=why)
            for name, why in summary(left_out(work, pictured))
        ],
        commits=_commit_messages([message for message in work.commits if message not in reviewed]),
        listed=_listed(work) if work.diff_base and pieces is None else (),
        context=[(name, text) for name, text in context if name not in work.files],
        more_context=more_context,
        quoted=cited_material(txn, ask, work, [text for _, text in files]),
        tests=txn.state.test_results if ask.kind in ("rebut", "check") else (),
        may_ask=bool(txn.state.settings.get("requests") and beyond_work),
    )


def split_context(txn: Transaction) -> tuple[list[tuple[str, str]], list[str]]:
    """The files of the context that a handoff holds, and the names of those that it only lists."""
    held, listed, room = [], [], CONTEXT_CHARS
    for name, text in reference.context(txn).files.items():
        if len(text) <= room or not txn.state.settings["requests"]:
            held.append((name, text))
            room -= len(text)
        else:
            listed.append(name)
    return held, listed


def _commit_messages(messages: list[str]) -> str:
    """All of them, or where that is too long, each cut to an equal share."""
    if sum(map(len, messages)) > _COMMITS_CHARS:
        share = _COMMITS_CHARS // len(messages)
        messages = [text if len(text) <= share else f"{text[:share].rstrip()} […]" for text in messages]
    return "\n\n".join(f"* {text}" if len(messages) > 1 else text for text in messages)


def _listed(work: Work) -> list[str]:
    """Each file of a diff with its lines added and removed, as in `a.py +3 -1`."""
    counts = diff.line_counts(work).items()
    notes = dict.fromkeys(work.files.keys() - work.base, " (new)") | dict.fromkeys(
        work.base.keys() - work.files, " (deleted)"
    )
    return [f"{name} +{added} -{removed}{notes.get(name, '')}" for name, (added, removed) in counts]
