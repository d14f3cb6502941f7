"""What a person can do in a project just now, and what it waits for. A page draws its controls from this."""

from typing import Literal, TypedDict

from sdp.engine import signals
from sdp.engine.step import step
from sdp.engine.undo import last_try
from sdp.model.codec import text_digest
from sdp.model.errors import SdpError
from sdp.model.events import Event, Reopened
from sdp.model.kinds import EXPOSED
from sdp.model.work import Work
from sdp.registry import get_service
from sdp.views import recording
from sdp.work.names import on_disk
from sdp.workspace import own_files, reference, services
from sdp.workspace.transaction import Transaction


class FileInfo(TypedDict):
    name: str
    path: str  # of the user's own file; none if a model made it
    kind: Literal["text", "tracked", "document", "read_only"]
    unwritten: bool  # the work has edits that the user's own file lacks


class Wanted(TypedDict):
    """What the flow waits for the person to do, beside answering points."""

    results: bool  # files to bring
    fixes_in: list[str]  # files that only the person can change
    fixes_for: list[str]
    edits: bool  # any change to the work
    to_raise: list[str]  # kinds of point


class Offers(TypedDict):
    wanted: Wanted
    files: list[FileInfo]
    context: list[str]
    documents: list[str]  # Office files and PDFs that must come with an open handoff's reply
    attached: list[str]  # those of them that lie ready
    held_replies: int  # taken in, and shown once those beside them are
    live_points: list[str]  # those that can still take a remark
    is_diff: bool
    rubric: str
    can_ask: bool
    deadlocks: list[str]
    can_skip: list[str]  # handoffs
    can_check: bool
    can_review_again: bool
    takes_context: bool
    takes_rubric: bool
    takes_edits: bool  # else the person's files are only material
    has_deliverable: bool
    undoes_a_try: bool
    recorded_picks: list[str]
    recording_goes_on: bool


def offers(txn: Transaction) -> Offers:
    state, flow = txn.state, txn.flow
    work = txn.work()
    documents = [name for ask in state.open_asks for name in ask.data.get("documents", ())]
    outbox: services.Outbox | None = get_service(txn.flow, "outbox")
    played = state.options.get("recording")
    seats_reviewers = signals.Ask in flow.signals and not state.outcome
    can_ask = seats_reviewers and _allows(txn, signals.Ask("one-more-reviewer"))
    return Offers(
        wanted=_wanted(txn),
        files=file_infos(txn, work),
        context=[*reference.context(txn).files],
        documents=documents,
        attached=[name for name in documents if outbox and name in outbox.file_names(txn)],
        held_replies=len({task.handoff for task in state.tasks if task.reply and task.handoff}),
        live_points=[] if state.outcome else [point.id for point in state.points],
        is_diff=bool(work.diff_base),
        rubric=state.rubric.name if state.rubric else "",
        can_ask=can_ask,
        deadlocks=[p.id for p in state.blocking if p.was_disputed] if can_ask and state.open_gate else [],
        can_skip=[
            handoff.id
            for handoff in state.open_handoffs
            if seats_reviewers and _allows(txn, signals.Skip(handoff.id))
        ],
        can_check=bool(state.open_gate and flow.gate(state.open_gate.id).can_check(state)),
        can_review_again=Reopened in flow.signals
        and not played
        and bool(state.open_gate or state.outcome == "done"),
        takes_context="requests" in state.settings,
        takes_rubric=bool(flow.rubric_for),
        takes_edits=flow.applies,
        has_deliverable="calls" in flow.services,
        undoes_a_try=bool(last_try(state)),
        recorded_picks=[*played.get("picks", ())] if played else [],
        recording_goes_on=recording.goes_on(txn),
    )


def _allows(txn: Transaction, signal: Event) -> bool:
    """Asks the engine, which changes nothing."""
    try:
        step(txn.state, signal, txn.flow, txn.now)
    except SdpError:
        return False
    return True


def _wanted(txn: Transaction) -> Wanted:
    state = txn.state
    asks = [ask for ask in state.open_asks if ask.by == "person"]
    results = bool(state.wanted or (not state.version and any(ask.needs_files for ask in asks)))
    fixing = [] if results else [ask for ask in asks if ask.needs_files]
    return Wanted(
        results=results,
        fixes_in=[name for ask in fixing for name in ask.needs_files],
        fixes_for=[id for ask in fixing for id in ask.show],
        edits=not results and any(not (ask.must_answer or ask.least) for ask in asks),
        to_raise=[prefix.kind for prefix in EXPOSED if any(prefix.name in ask.least for ask in asks)],
    )


def file_infos(txn: Transaction, work: Work) -> list[FileInfo]:
    root, found = own_files.root(txn, work), []
    read_only, tracked = set(work.read_only), set(work.tracked)
    for name in work.files:
        source = work.sources.get(name)
        path = str(on_disk(root, source.path)) if source else ""
        info = FileInfo(name=name, path=path, kind="text", unwritten=False)
        if name in tracked:
            info["kind"] = "tracked"
        elif name in read_only:
            info["kind"] = "document" if name in work.documents else "read_only"
        if source and name not in read_only and txn.state.applied_version != txn.state.version:
            as_read = text_digest(source.text) if name in tracked else source.digest
            info["unwritten"] = text_digest(work.files[name]) not in (as_read, txn.state.applied.get(name))
        found.append(info)
    return found
