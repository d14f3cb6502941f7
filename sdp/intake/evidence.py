"""Holding what a reply says against the work: are its quotes there, and did its fixes change anything?"""

from sdp.messages import english
from sdp.model.codec import digest
from sdp.model.reply import Problem, Reply
from sdp.model.tasks import Handoff
from sdp.model.work import Work
from sdp.work.compare.align import split_lines, where_removed
from sdp.work.compare.quotes import QuoteIndex
from sdp.work.tracked.edits import changes
from sdp.work.tracked.findings import causes
from sdp.workspace import reference, versions
from sdp.workspace.transaction import Transaction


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


def locate_in_change(reply: Reply, change: Work) -> None:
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


def locate_outside_quotes(txn: Transaction, handoff: Handoff, reply: Reply) -> None:
    """Looks the quotes that are not in the work up in the context and in the material that was served."""
    lost = [raised for raised in reply.raised if "quote_not_found" in raised.flags]
    excerpts = reference.readable(txn, handoff) if lost else []
    index = QuoteIndex(Work({str(at): excerpt.text for at, excerpt in enumerate(excerpts)}))
    for raised in lost:
        if place := index.find(raised.quote):
            excerpt = excerpts[int(place.file)]
            raised.file, raised.line = excerpt.file, excerpt.line + place.line - 1
            raised.flags[raised.flags.index("quote_not_found")] = "quote_outside"


def flag_unchanged_passages(txn: Transaction, reply: Reply, work: Work) -> None:
    fixed = [(answer, txn.state.point(answer.point)) for answer in reply.answers if answer.status == "fixed"]
    quoted = [(answer, point) for answer, point in fixed if point.file and point.file not in work.read_only]
    index = QuoteIndex(work) if quoted else None
    for answer, point in quoted:
        if index and index.holds(point.quote):
            answer.flags.append("passage_unchanged")


def flag_unedited_documents(txn: Transaction, reply: Reply, work: Work) -> None:
    """Flags each agreed finding about a docx for which the reply has no edit. That is left to the person."""
    agreed = {answer.point: answer for answer in reply.answers if answer.status in ("fixed", "accepted")}
    points, before = [*map(txn.state.point, agreed)], versions.load(txn.files, txn.state).files
    for name in work.tracked if points else ():
        old = before.get(name, "")
        behind = causes(name, old, changes(old, work.files[name]), points).values()
        if all(cause.is_sure for cause in behind):  # an edit elsewhere may be anybody's fix
            edited = {point.id for cause in behind for point in cause.points}
            for point in (one for one in points if one.file == name and one.id not in edited):
                agreed[point.id].flags.append("no_edit")


def unchanged_fixes(txn: Transaction, reply: Reply, work: Work) -> list[Problem]:
    """Finds answers that say `fixed` of unchanged work, unless only the person can change it."""
    now, found = digest(work.files), []
    for answer in reply.answers:
        if answer.status == "fixed" and (
            "documents" in txn.flow.services or not (work.read_only or work.tracked)
        ):
            judged = txn.state.version_info(txn.state.point(answer.point).judged_version)
            if judged and judged.digest == now:
                message = english("problem.unchanged_work", point=answer.point)
                found.append(
                    Problem("unchanged_work", message, answer.point, answer.line, member=reply.member)
                )
    return found
