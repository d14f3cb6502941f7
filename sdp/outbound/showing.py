"""What a handoff shows of the work, and what goes with it: commit messages, context, quoted material."""

from collections.abc import Sequence

from sdp.handoff.compose import Shown
from sdp.messages import Message
from sdp.model.tasks import Ask
from sdp.model.work import Work
from sdp.work.compare import diff
from sdp.work.edit.since import since
from sdp.workspace import figures, own_files, reference
from sdp.workspace.left_out import left_out, summary
from sdp.workspace.transaction import Transaction

CONTEXT_CHARS = 40_000  # further files of the context are listed, and can be asked for
_COMMITS_CHARS = 6000


def what_to_show(
    txn: Transaction, ask: Ask, work: Work, pieces: Sequence[tuple[str, str]] | None = None
) -> Shown:
    """All that a handoff encloses. With `pieces`, each a name and a text, it has only those of the work."""
    state = txn.state
    if pieces is None:
        files = diff.shown(work) if work.base else [*work.files.items()]
        enclosed = work.files | (diff.removed_lines(work, files) if work.base else {})
    else:
        files, enclosed = [*pieces], {}
    shown = Shown(
        [(name, text) for name, text in files if name in ask.data.get("files", [name])],
        enclosed,
        read_only=work.read_only,
        tracked=work.tracked,
        tests=state.test_results if ask.kind in ("rebut", "check") else (),
    )
    if ask.since is not None:
        shown.diff = diff.patch(since(txn.work(ask.since), work))
    if work.diff_base:
        from sdp.outbound.cited_material import cited_material

        reviewed = txn.work(state.reviewed).commits
        shown.as_hunks, shown.listed = True, _listed(work) if pieces is None else ()
        shown.commits = _commit_messages([message for message in work.commits if message not in reviewed])
        shown.quoted = cited_material(txn, ask, work, [text for _, text in shown.files])
    if state.context:
        context, shown.more_context = split_context(txn)
        shown.context = [(name, text) for name, text in context if name not in work.files]
    if work.left_out or not work.is_only_text:
        shown.figures = figures.for_texts(txn, work, shown.files if pieces is None else pieces)
        lacking = summary(left_out(work, shown.figures))
        shown.left_out = [Message("place.remarked", whole=name, remark=why) for name, why in lacking]
    if state.settings.get("requests"):
        beyond_work = work.diff_base or ask.after or shown.more_context
        shown.may_ask = bool(beyond_work or own_files.repository_folder(txn, work))
    return shown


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
