"""What a handoff shows of the work, and what goes with it: commit messages, context, quoted material."""

from collections.abc import Sequence

from sdp.handoff.compose import Shown
from sdp.model.material import Excerpt
from sdp.model.tasks import Ask, Task
from sdp.model.work import Work
from sdp.outbound.sharing import pages_of
from sdp.work.compare import diff
from sdp.work.edit.since import since
from sdp.work.portions.contents import contents
from sdp.work.portions.long_lines import shortened
from sdp.work.portions.pages import Piece, texts_by_file
from sdp.work.read.exclusions import summary
from sdp.workspace import figures, reference, versions
from sdp.workspace.left_out import left_out
from sdp.workspace.transaction import Transaction

CONTEXT_CHARS = 40_000  # further files of the context are listed, and can be asked for
_COMMITS_CHARS = 6000
_OUTLINE_CHARS = 4000
_SHORT_CONTEXT = 3000  # such a file goes even where nothing cites it, as conventions bind a fix too
_AROUND_A_QUOTE = 15  # lines on each side


def what_to_show(txn: Transaction, ask: Ask, work: Work, pieces: Sequence[Piece] | None = None) -> Shown:
    """With `pieces`, only those of the work are shown."""
    files = diff.shown(work) if pieces is None else [(piece.page.name, piece.text) for piece in pieces]
    edits = None if ask.since is None else since(versions.load(txn.files, txn.state, ask.since), work)
    context, more_context = split_context(txn)
    beyond_work = work.diff_base or ask.after or more_context or reference.repository_folder(txn, work)
    files = [(name, text) for name, text in files if name in ask.data.get("files", [name])]
    pictured = figures.for_texts(txn, work, dict(files) if pieces is None else texts_by_file(pieces))
    return Shown(
        files=files,
        figures=pictured,
        diff=diff.patch(edits) if edits else "",
        as_hunks=bool(work.diff_base),
        read_only=work.read_only,
        tracked=work.tracked,
        left_out=[f"{name} ({why})" for name, why in summary(left_out(work, pictured))],
        commits=_commit_messages(work.commits),
        listed=_listed(work) if work.diff_base and pieces is None else (),
        context=[(name, text) for name, text in context if name not in work.files],
        more_context=more_context,
        quoted=_quoted_material(txn, ask, work),
        tests=txn.state.test_results if ask.kind in ("rebut", "check") else (),
        may_ask=bool(txn.state.settings.get("requests") and beyond_work),
    )


def with_outline(txn: Transaction, task: Task, shown: Shown, pieces: Sequence[Piece]) -> Shown:
    """Adds what goes with pieces of the work. A rebuttal or a check keeps only the context that it cites."""
    settings, ask, extent = txn.state.settings, task.ask or Ask("", ""), txn.flow.steps[task.step].extent
    room = min(_OUTLINE_CHARS * (1 if extent == "cited" else 2), settings["chat_tokens"] // 2)
    if extent == "cited" and settings.get("requests"):
        cited = {txn.state.point(id).file for id in ask.must_answer}
        listed = [name for name, text in shown.context if name not in cited and len(text) > _SHORT_CONTEXT]
        context = [(name, text) for name, text in shown.context if name not in listed]
        shown = shown._replace(context=context, more_context=[*listed, *shown.more_context])
    return shown._replace(
        outline=contents(pages_of(txn, ask.version, ask.after), pieces, room),
        labels=[piece.label for piece in pieces],
        diff=shortened(shown.diff),
        extent=extent,
        share=txn.state.share_number(task.handoff),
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


def _quoted_material(txn: Transaction, ask: Ask, work: Work) -> list[Excerpt]:
    """The lines around each quote from served material, so that the next seat need not ask for them again."""
    found = []
    for point in map(txn.state.point, ask.must_answer if work.diff_base else ()):
        raised_in = txn.state.handoff(point.handoff)
        if "quote_outside" in point.flags and point.line and raised_in:
            served = (one for material in reference.served(txn, raised_in) for one in material.excerpts)
            holding = [
                one for one in served if one.file == point.file and one.line <= point.line <= one.last_line
            ]
            found += [_around(one, point.line) for one in holding[:1]]
    return [one for at, one in enumerate(found) if one not in found[:at]]


def _around(excerpt: Excerpt, line: int) -> Excerpt:
    first = max(excerpt.line, line - _AROUND_A_QUOTE)
    lines = excerpt.text.split("\n")[first - excerpt.line : line - excerpt.line + _AROUND_A_QUOTE + 1]
    return Excerpt(excerpt.file, first, "\n".join(lines), from_repository=True)
