"""A docx with the review in it: the approved edits as tracked changes, or the findings as comments."""

from sdp.handoff import templates
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.points import Point
from sdp.model.work import Work
from sdp.views.places import all_findings
from sdp.work.documents.reading import document_text, explaining_failures
from sdp.work.names import near_names, on_disk, same_name
from sdp.work.read.content import read_bytes
from sdp.work.tracked.edits import Change
from sdp.work.tracked.findings import Quotes, causes
from sdp.workspace import own_files
from sdp.workspace.history import all_stages
from sdp.workspace.transaction import Transaction


def with_changes(txn: Transaction, name: str, data: bytes, old: str, new: str) -> tuple[bytes, list[str]]:
    """The docx `data`, whose text is `old`, with `new` tracked in it. Also the edits that became comments."""
    with explaining_failures(data, name):
        from sdp.work.tracked.redline import Redline

        redline = Redline(data, old, new)
    words = templates.words(txn.state.settings["lang"], txn.state.flow)
    said = words["tracked"]
    findings = all_findings(all_stages(txn))
    agreed = [point for point in findings if any(e.status in ("fixed", "accepted") for e in point.thread)]
    behind = causes(name, old, redline.changes, agreed)

    def notes(change: Change, reason: str | None) -> list[str]:
        points, is_sure = behind[change]
        if is_sure or len(points) == 1:
            texts = [("" if is_sure else said["likely"] + "\n") + _finding(txn, point) for point in points]
        else:
            titles = (f"{point.id}: {point.title}" for point in points)
            texts = ["\n".join([said["one_of" if points else "no_finding"], *titles])]
        if not reason:
            return texts
        before, after = change.passages(old, 30)
        lines = [said["by_hand"].format(words["untracked"][reason])]
        lines += [said["now"] + before] if before else []
        return ["\n".join([*lines, said["wanted"] + after if after else said["remove"], *texts])]

    return redline.write(_date(txn), notes), [f"{name}: “{passage}”" for passage, _ in redline.by_hand()]


def with_findings(txn: Transaction, wanted: str) -> bytes:
    """The person's own docx, as last read, with every finding as a comment at its quote."""
    work = txn.work()
    name = _choose(work, wanted)
    data, text = _as_read(txn, work, name)
    said = templates.words(txn.state.settings["lang"], txn.state.flow)["tracked"]
    quotes, notes = Quotes(name, text), []
    for point in all_findings(all_stages(txn)):
        own = [one for one in point.wordings if one.file in ("", name)]
        if span := next((span for one in own for span in quotes.spans(one)), None):
            quote = f"\n“{point.quote}”" if "quote_not_found" in point.flags else ""
            notes.append((*span, _finding(txn, point) + quote))
        elif own or not any(one.file in _documents(work) for one in point.wordings):
            where = said["elsewhere"].format(point.file) if not own else said["no_place"]
            quote = f"\n“{point.quote}”" if point.quote else ""
            notes.append((0, 0, f"{_finding(txn, point)}\n{where}{quote}"))
    with explaining_failures(data, name):
        from sdp.work.tracked.redline import commented

        return commented(data, text, notes, _date(txn))


def _finding(txn: Transaction, point: Point) -> str:
    seats = templates.words(txn.state.settings["lang"], txn.state.flow)["seats"]
    said = [(one.member or one.by, one.text) for one in point.joined]
    said += [(entry.member or entry.by, entry.text) for entry in point.thread]
    lines = (f"{seats.get(who, who)}: {text}" for who, text in said)
    return "\n".join([f"{point.id} ({point.state}): {point.text}", *lines])


def _date(txn: Transaction) -> str:
    """When the last thing was decided or asked, so that the same project always gives the same file."""
    state = txn.state
    moments = [state.created, *(h.created for h in state.handoffs), *(d.at for d in state.decisions)]
    return max(moments)


def _documents(work: Work) -> list[str]:
    names = (*work.tracked, *work.read_only)
    return [name for name in names if work.source(name).path.lower().endswith(".docx")]


def _choose(work: Work, wanted: str) -> str:
    names = _documents(work)
    if not names:
        raise InputError.of("report.no_docx")
    meant = (same_name(wanted, names) or near_names(wanted, names)) if wanted else names
    if len(meant) != 1:
        cause = Message("report.not_one_docx", wanted=wanted) if wanted else Message("report.several_docx")
        raise InputError(cause, Message("report.name_docx", names=", ".join(names)))
    return meant[0]


def _as_read(txn: Transaction, work: Work, name: str) -> tuple[bytes, str]:
    """A docx and its text. The project has no copy of a read-only one, so that comes from its folder."""
    if name in work.tracked:
        return txn.files.document(work.sources[name].original), work.sources[name].text
    if name in work.documents:
        data = txn.files.document(work.documents[name])
    elif own_files.within_reach(txn, work):
        data = read_bytes(on_disk(own_files.root(txn, work), work.sources[name].path), name)
    else:
        raise InputError.of("report.started_elsewhere", source=name)
    with explaining_failures(data, name):
        from sdp.work.tracked.redline import can_track

        if not can_track(data):
            advice = Message("report.plain_docx")
            raise InputError(Message("report.takes_no_comments"), advice)
    return data, document_text(data, name)
