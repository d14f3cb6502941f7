"""The agenda's items, in an order that respects what depends on what."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NotRequired, TypedDict, cast

from sdp.flows.agenda import kinds
from sdp.flows.discussion import turn_taking
from sdp.flows.discussion.reading import first_line, ids_in, word_of
from sdp.messages import Message
from sdp.model.flow_data import Records
from sdp.model.points import Point
from sdp.model.reply import Answer, Problem, Raised, Reply
from sdp.model.state import State
from sdp.model.tasks import Task

FIRST = "ITEM-1"
PHASES = ("opening", *(word.word for word in kinds.PHASE.words))


class Item(TypedDict):
    id: str
    title: str
    phase: str
    after: list[str]
    state: str  # waiting, current, done or dropped
    outcome: str  # decided, needs-data, owner or open
    owner: str
    summary: str
    began: str
    ended: str


class Memo(turn_taking.TurnMemo):
    items: list[Item]
    first_round: int  # of the present item
    stale: int  # rounds in a row that brought nothing new
    fresh: bool  # this round has brought something new
    summary: str
    edits: NotRequired[list[list[list[tuple[str, str, str, bool]]]]]  # `agenda.md` before and after each


class AskData(turn_taking.AskData, total=False):
    today: str
    experts: int  # how many to propose
    roles: dict[str, str]  # the member's role in each conflict


RECORDS = Records(turn_taking.Options, Memo, turn_taking.TaskData, AskData)


def memo(state: State) -> Memo:
    return cast(Memo, state.memo)


def current(state: State) -> Item:
    return next(item for item in memo(state)["items"] if item["id"] == memo(state)["item"])


def waiting(state: State) -> list[Item]:
    return [item for item in memo(state)["items"] if item["state"] == "waiting"]


def new_item(id: str, title: str, phase: str, after: Sequence[str] = ()) -> Item:
    return Item(
        id=id,
        title=title,
        phase=phase,
        after=[other for other in after if other not in (id, FIRST)],
        state="waiting",
        outcome="",
        owner="",
        summary="",
        began="",
        ended="",
    )


def items_in(points: Sequence[Point | Raised]) -> list[Item]:
    return [
        new_item(
            p.id, p.title, word_of(p.parts, kinds.PHASE), ids_in(first_line(p.parts, kinds.AFTER), kinds.ITEM)
        )
        for p in points
        if p.kind == kinds.ITEM.kind
    ]


def arrange(state: State, wished: Sequence[str]) -> bool:
    """Orders the waiting items as wished, as far as phases and dependencies allow. True if they did not."""
    left = sorted(waiting(state), key=lambda item: [*wished, item["id"]].index(item["id"]))
    asked = [item["id"] for item in left if item["id"] in wished]
    left.sort(key=lambda item: PHASES.index(item["phase"]))
    placed = []
    while left:
        ids = {item["id"] for item in left}
        placed.append(next((item for item in left if not ids.intersection(item["after"])), left[0]))
        left.remove(placed[-1])
    now = memo(state)
    dropped = {item["id"] for item in now["items"] if item["state"] == "dropped"}
    for item in placed:
        item["after"] = [id for id in item["after"] if id not in dropped]
    now["items"] = [*(item for item in now["items"] if item["state"] != "waiting"), *placed]
    return asked != [item["id"] for item in placed if item["id"] in wished]


def accepted_without_change(state: State, reply: Reply) -> list[Answer]:
    """The proposals that a revision accepts, if it adds, drops and moves nothing."""
    ids = [item["id"] for item in waiting(state)]
    order, drop = (ids_in(reply.fields.get(f.name, ""), kinds.ITEM) for f in (kinds.ORDER, kinds.DROP))
    wished = list(dict.fromkeys(id for id in (*order, *ids) if id in ids))
    if items_in(reply.raised) or wished != ids or any(id in ids and id not in order for id in drop):
        return []
    return [answer for answer in reply.answers if answer.status == kinds.ACCEPTED.word]


def vet_items(state: State, task: Task, reply: Reply) -> list[Problem]:
    """Refuses unknown items, and dependencies that no order can meet. Code mends any other order."""
    new = [item for item in items_in(reply.raised) if item["phase"]]
    phases = {item["id"]: PHASES.index(item["phase"]) for item in (*memo(state)["items"], *new)}
    known = {*phases, *(point.id for point in reply.raised)}
    faults = {}
    try:
        TopologicalSorter({item["id"]: item["after"] for item in new}).prepare()
    except CycleError as error:
        faults[error.args[1][0]] = ("cycle", " → ".join(error.args[1]), Message("problem.depends_on_itself"))
    for item in new:
        for other in item["after"]:
            if other not in known:
                faults[item["id"]] = ("after_unknown", other, Message("problem.after_nothing"))
            elif phases.get(other, 0) > phases[item["id"]]:
                faults[item["id"]] = ("after_later", other, Message("problem.depends_on_later"))
    problems = [
        Problem(
            "ambiguous",
            Message("problem.of_item", point=id, why=why, item=other),
            id,
            None,
            member=reply.member,
            part=kinds.ITEM.name,
            detail=detail,
            excerpt=other,
        )
        for id, (detail, other, why) in faults.items()
    ]
    for name in (kinds.ORDER.name, kinds.DROP.name):
        for id in (id for id in ids_in(reply.fields.get(name, ""), kinds.ITEM) if id not in known):
            message = Message("problem.no_item", name=name, id=id)
            problems.append(
                Problem("unknown_point", message, member=reply.member, part=name, detail="item", excerpt=id)
            )
    return problems
