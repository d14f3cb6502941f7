"""Which pieces of big work a handoff shows. What it holds back is listed, and can be asked for."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from sdp.checks.secrets import find_secrets
from sdp.handoff.compose import Shown
from sdp.messages import Message
from sdp.model.points import Point
from sdp.model.tasks import Ask, Handoff, Task
from sdp.model.work import Work
from sdp.outbound.sharing import pages_of, pieces_of
from sdp.outbound.showing import what_to_show
from sdp.work.edit.since import since
from sdp.work.portions import choosing
from sdp.work.portions.citations import Citations
from sdp.work.portions.contents import contents
from sdp.work.portions.long_lines import shortened
from sdp.work.portions.pages import Page, Pages, Piece
from sdp.workspace import reference
from sdp.workspace.transaction import Transaction

FRAME_CHARS = 3000  # what a note adds to the material that it brings, at most
_OF_A_PASTE = 0.6  # the rest is for the task, the outline, the findings and the diff
_NEARLY_ALL = 0.8
_MOST_MENTIONED = 4  # places for one finding, beside its quote
_LARGE = 100_000
_OUTLINE_CHARS = 4000
_SHORT_CONTEXT = 3000  # such a file goes even where nothing cites it, as conventions bind a fix too
_AROUND_A_KEY = 4000  # the middle lines of a key look like nothing without its first


def shown_pieces(txn: Transaction, task: Task) -> list[Piece] | None:
    """The pieces that the task's handoff shows, or None if it shows all of the work."""
    if task.share:
        return pieces_of(txn, task)
    extent, settings = txn.flow.extent(txn.state, task), txn.state.settings
    version = txn.state.version_info(task.ask.version) if task.ask else None
    if version is None or extent == "whole":
        return None
    pages = pages_of(txn, version.number)
    chars, tokens = int(settings["max_chars"] * _OF_A_PASTE), int(settings["chat_tokens"] * _OF_A_PASTE)
    if extent == "openings":
        return choosing.openings(pages, min(chars, tokens))
    cited, mentioned = _places(txn, task, pages)
    if extent == "again":  # of big work, only what is cited goes
        earlier = txn.work(txn.state.reviewed)
        cited += Citations(pages).edited(since(earlier, pages.work))
        chars = min(chars, version.chars // 2) if pages.work.diff_base else chars  # hunks before whole diffs
    pieces = choosing.around(pages, cited, mentioned, chars, tokens)
    nearly_all = sum(one.size for one in pieces) > version.chars * _NEARLY_ALL
    return None if nearly_all and version.tokens <= settings["chat_tokens"] else pieces


def abridged(txn: Transaction, task: Task, work: Work) -> Shown | None:
    """The pieces with an outline, or None if all goes. A rebuttal or a check keeps only cited context."""
    if (pieces := shown_pieces(txn, task)) is None:
        return None
    settings, ask, extent = txn.state.settings, task.ask or Ask("", ""), txn.flow.steps[task.step].extent
    shown = what_to_show(txn, ask, work, [(piece.page.name, piece.text) for piece in pieces])
    room = min(_OUTLINE_CHARS * (1 if extent == "cited" else 2), settings["chat_tokens"] // 2)
    if extent == "cited" and settings.get("requests"):
        cited = {txn.state.point(id).file for id in ask.must_answer}
        listed = [name for name, text in shown.context if name not in cited and len(text) > _SHORT_CONTEXT]
        shown.context = [(name, text) for name, text in shown.context if name not in listed]
        shown.more_context = [*listed, *shown.more_context]
    shown.outline = contents(pages_of(txn, ask.version, ask.after), pieces, room)
    shown.labels, shown.to_scan = [piece.label for piece in pieces], _texts_to_scan(pieces)
    shown.extent, shown.share = txn.flow.extent(txn.state, task), txn.state.share_number(task.handoff)
    shown.diff, shown.most_served = shortened(shown.diff), most_served(settings)
    return shown


def most_served(settings: Mapping[str, Any]) -> int:
    """The characters of held-back work that one request brings: a paste, or a quarter of a chat."""
    return int(min(max(500, settings["max_chars"] - FRAME_CHARS), settings["chat_tokens"]))


def seen_lines(txn: Transaction, handoff: Handoff) -> dict[str, list[range]]:
    """For each file that the handoff's model has not seen all of, the lines that it was shown or served."""
    task = txn.state.tasks_of(handoff.id)[0]
    shown = shown_pieces(txn, task)
    if shown is None or task.ask is None:
        return {}
    pages = pages_of(txn, task.ask.version)
    for material in reference.served(txn, handoff):
        served = ((pages.file(one.file), one) for one in material.excerpts)
        shown += filter(None, (page.lines(one.line, one.last_line) for page, one in served if page))
    seen: dict[str, list[range]] = {name: [] for name in pages.work.files}
    pieces = pages.joined(shown)
    for piece in pieces:
        seen.get(piece.page.name, []).append(piece.lines)
    whole = {piece.page.name for piece in pieces if piece.is_whole}
    return {name: lines for name, lines in seen.items() if name not in whole}


def share_as_work(txn: Transaction, task: Task) -> Work | None:
    """The files of the task's share, with the lines of other shares left empty."""
    if not (task.share and task.ask):
        return None
    work, files = txn.work(task.ask.version), dict[str, str]()
    pieces = pieces_of(txn, task)
    for piece in pieces:
        name = piece.page.name
        if not piece.page.is_patch:
            above = files.get(name, "")
            files[name] = above + "\n" * (piece.lines[0] - 1 - above.count("\n")) + piece.text
        elif name in work.files:
            files[name] = work.files[name]
    names = {piece.page.name for piece in pieces}
    return Work(
        files, base={name: work.base[name] for name in names & work.base.keys()}, diff_base=work.diff_base
    )


def _texts_to_scan(pieces: Sequence[Piece]) -> dict[str, str]:
    """The pieces and their surroundings, by name, for the secrets check."""
    found = {}
    for piece in pieces:
        page = piece.page
        if piece.size > _LARGE and not page.is_patch and _is_clean(page):
            continue
        wide = Piece(
            page, max(0, piece.start - _AROUND_A_KEY), min(len(page.text), piece.stop + _AROUND_A_KEY)
        )
        if page.is_patch:
            found[wide.label] = "\n".join(line[1:] for line in wide.text.split("\n"))
        else:
            later = Message("place.from_line", name=page.name, number=wide.lines[0])
            found[later if wide.start else page.name] = wide.text
    return found


@lru_cache(maxsize=1)  # a large file fills many shares in a row
def _is_clean(page: Page) -> bool:
    return not find_secrets({page.name: page.text})


def _places(txn: Transaction, task: Task, pages: Pages) -> tuple[list[Piece], list[Piece]]:
    """The places that the task's findings quote or that edits touched, and those that are only mentioned."""
    state, citations = txn.state, Citations(pages)
    points = [one for id in (task.ask.must_answer if task.ask else ()) for one in state.point(id).wordings]
    cited, mentioned = [], []
    for point in points:
        quoted = citations.quoted(point, txn.work(point.version or state.version))
        named = citations.mentioned(_all_said(point), point.file)[:_MOST_MENTIONED]
        cited += quoted or named
        mentioned += named or ([] if quoted else citations.alike(_all_said(point)))
    for note in state.sent_back[-1:]:
        mentioned += citations.mentioned(note)[:_MOST_MENTIONED] or citations.alike(note)
    last_seen = task.ask.since if task.ask else None
    if first := last_seen or min((point.version for point in points), default=0):
        cited += citations.edited(since(txn.work(first), pages.work))
    return cited, mentioned


def _all_said(point: Point) -> str:
    """The latest words first, since they say what is still in dispute."""
    unplaced = "" if point.line else point.quote
    return "\n".join([*(entry.text for entry in reversed(point.thread)), point.text, unplaced])
