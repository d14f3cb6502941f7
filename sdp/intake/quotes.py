"""Finding a reply's quotes in the work, and flagging those that are not there."""

from sdp.model.reply import Reply
from sdp.model.tasks import Handoff
from sdp.model.work import Work
from sdp.work.compare.align import split_lines, where_removed
from sdp.work.compare.quotes import QuoteIndex
from sdp.workspace import reference
from sdp.workspace.transaction import Transaction


def place_quotes(txn: Transaction, handoff: Handoff, reply: Reply) -> None:
    """Gives each finding the file and line of its quote, in what the handoff showed."""
    task, ask, share = txn.state.tasks_of(handoff.id)[0], txn.state.asks_of(handoff.id)[0], None
    if task.share:
        from sdp.outbound.abridging import share_as_work

        share = share_as_work(txn, task)
    locate_quotes(reply, txn.work(ask.version), share)
    if ask.after:
        _locate_in_change(reply, txn.work(ask.version, ask.after))
    if txn.state.reviewed and any(point.is_set_aside for point in txn.state.points):
        _flag_unchanged(reply, txn.work(txn.state.reviewed))
    _locate_outside(txn, handoff, reply)


def locate_quotes(reply: Reply, work: Work, share: Work | None = None) -> None:
    """Places each quote: in the reviewer's share if it had one and that holds the quote, else in the work."""
    indexes = [QuoteIndex(one) for one in (share, work) if one]
    for raised in (raised for raised in reply.raised if raised.quote):
        found = (index.best_places(raised.quote, f"{raised.title}\n{raised.text}") for index in indexes)
        places = next(filter(None, found), [])
        if places:
            raised.file, raised.line = places[0].file, places[0].line
            raised.flags += ["quote_removed"] * places[0].removed + ["quote_ambiguous"] * (len(places) > 1)
        else:
            raised.flags.append("quote_not_found")


def _locate_in_change(reply: Reply, change: Work) -> None:
    """Moves each quote that fits there to the change since an earlier review, which the reviewer saw."""
    index = QuoteIndex(change)
    for raised in (raised for raised in reply.raised if raised.quote):
        place = index.find(raised.quote, f"{raised.title}\n{raised.text}")
        if place and not place.removed:
            raised.file, raised.line = place.file, place.line
            raised.flags = [flag for flag in raised.flags if flag != "quote_removed"]
        elif place and "quote_removed" not in raised.flags:  # only the earlier version has it there
            raised.flags = [flag for flag in raised.flags if not flag.startswith("quote_")]
            raised.flags.append("quote_replaced")
            old, new = change.base[place.file], change.files.get(place.file, "")
            raised.file, raised.line = (
                place.file,
                where_removed(split_lines(old), split_lines(new), place.line),
            )


def _flag_unchanged(reply: Reply, reviewed: Work) -> None:
    """Flags the quotes that the earlier review had before it too, in the same file."""
    for raised in (raised for raised in reply.raised if raised.line):
        if QuoteIndex(Work({raised.file: reviewed.files.get(raised.file, "")})).holds(raised.quote):
            raised.flags.append("quote_unchanged")


def _locate_outside(txn: Transaction, handoff: Handoff, reply: Reply) -> None:
    """Looks the quotes that are not in the work up in the context and in the material that was served."""
    lost = [raised for raised in reply.raised if "quote_not_found" in raised.flags]
    excerpts = reference.readable(txn, handoff) if lost else []
    index = QuoteIndex(Work({str(at): excerpt.text for at, excerpt in enumerate(excerpts)}))
    for raised in lost:
        if place := index.find(raised.quote):
            excerpt = excerpts[int(place.file)]
            raised.file, raised.line = excerpt.file, excerpt.line + place.line - 1
            raised.flags[raised.flags.index("quote_not_found")] = "quote_outside"
