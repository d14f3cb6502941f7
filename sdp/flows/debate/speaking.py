"""What each turn of a debate is asked for, and what sends it back."""

from sdp.flows.debate import claims, kinds, parts
from sdp.flows.debate.documents import document_id, document_names
from sdp.flows.debate.stored import cap, memo
from sdp.flows.discussion.log import Line
from sdp.flows.discussion.reading import missing_fields, unknown_sources
from sdp.flows.discussion.team import MANAGER, find
from sdp.flows.discussion.turn_taking import address_to, speaker
from sdp.messages import Message
from sdp.model.points import PERSON
from sdp.model.reply import Problem, Reply
from sdp.model.state import State
from sdp.model.tasks import Ask, Task

_MOST_LISTED = 40  # documents named in a handoff; the passages name their own


def argue(state: State, task: Task) -> Ask | None:
    """Asks for a member's turn. A closing turn answers what is still open and raises nothing."""
    now, member = memo(state), speaker(state, task)
    if member is None:
        return None
    if task.data.get("brought", _brought(state)) != _brought(state):
        task.data["later"] = True  # new documents need a new search
        return None
    name, closing = member["name"], task.step == kinds.CLOSING.name
    blind = now["round"] == 1 and not closing
    recent = [] if blind else _lines_since(state, now["round"] - 1)
    touched = {id for line in recent for id in line.get("answered", ())}
    ask = Ask(task.step, "", f"debate/{task.step}", must_answer=[] if blind else claims.owed_by(state, name))
    ask.show = [] if blind else [p.id for p in state.points if p.id in touched and p.state == "contested"]
    ask.show += [] if blind else [claim.id for claim in claims.open_claims(state)]
    if not closing:
        ask.needs_files = parts.next_parts(state, name)
        if blind or (now["prompted"].get(name) == "silent" and not ask.needs_files):
            ask.least = {kinds.CLAIM.name: 1}
    together = [other.member for other in state.tasks if other.group == task.group]
    documents = document_names(state)
    ask.data = {
        "blind": blind,
        "cap": cap(state),
        "edit": False,
        "any_name": True,
        "fields": [kinds.HAT.name] if len(member["hats"]) > 1 else [],
        "files": [*_files(recent), *parts.parts_to_go_on_from(state, together)],
        "citable": [document_id(name) for name in documents[:_MOST_LISTED]],
        "more_documents": len(documents[_MOST_LISTED:]),
        "since": now["round"] - 1,
    }
    return address_to(state, task, member, ask)


def vet_turn(state: State, task: Task, reply: Reply) -> list[Problem]:
    member = find(memo(state)["team"], task.member)
    hats, hat = member["hats"] if member else [], reply.fields.get(kinds.HAT.name)
    problems = missing_fields(reply, task.ask.data["fields"] if task.ask else ())
    if hat and hat not in hats:
        message = Message("problem.wrong_hat", member=task.member, hat=hat, hats=", ".join(hats))
        problems.append(
            Problem(
                "ambiguous",
                message,
                member=reply.member,
                part=kinds.HAT.name,
                detail="hat",
                excerpt=", ".join(hats),
            )
        )
    return problems + claims.vet_answers(state, reply) + parts.vet_blocks(state, task.member, reply)


def chair(state: State, task: Task) -> Ask | None:
    now, member = memo(state), speaker(state, task)
    if member is None:
        return None
    lines = _lines_since(state, now["minuted"] + 1)
    touched = {id for line in lines for id in (*line.get("raised", ()), *line.get("answered", ()))}
    fields = (kinds.SCORE, kinds.GAPS) if member["role"] == MANAGER else (kinds.MINUTES, kinds.SUMMARY)
    ask = Ask(kinds.CHAIR.name, "", "debate/minutes")
    ask.show = [point.id for point in state.points if point.id in touched and point.by != PERSON]
    ask.data = {
        "cap": cap(state),
        "fields": [field.name for field in fields],
        "files": _files(lines),
        "since": now["minuted"] + 1,
    }
    return address_to(state, task, member, ask)


def vet_chair(state: State, task: Task, reply: Reply) -> list[Problem]:
    problems = missing_fields(reply, task.ask.data["fields"] if task.ask else ())
    most, name = state.settings["summary_chars"], kinds.SUMMARY.name
    # Models count badly, so only a summary of twice the length is worth a paste.
    if len(reply.fields.get(name, "")) > 2 * most:
        message = Message("problem.too_long", name=name, count=len(reply.fields[name]), most=most)
        problems.append(Problem("too_long", message, member=reply.member, part=name, count=most, once=True))
    return problems


def conclude(state: State, task: Task) -> Ask | None:
    now, member = memo(state), speaker(state, task)
    if member is None:
        return None
    ask = Ask(kinds.CONCLUDE.name, "", "debate/conclude")
    ask.least = {kinds.CONCLUSION.name: 1 if now["ledger"] else 0}
    ask.show = [point.id for point in state.points if point.state == "contested"]
    ask.data = {"cap": cap(state), "files": [], "since": now["round"]}
    return address_to(state, task, member, ask)


def vet_conclusions(state: State, task: Task, reply: Reply) -> list[Problem]:
    return unknown_sources(reply, kinds.CONCLUSION, kinds.CLAIM, memo(state)["ledger"])


def search_mark(state: State) -> dict[str, int]:
    """A task's data, by which it can tell later that its passages are out of date."""
    return {"brought": _brought(state)}


def _brought(state: State) -> int:
    """The last version of the work that came from the person."""
    return max((version.number for version in state.lineage if version.by == PERSON), default=0)


def _lines_since(state: State, round: int) -> list[Line]:
    return [line for line in memo(state)["log"] if line["round"] >= round]


def _files(lines: list[Line]) -> list[str]:
    return [name for line in lines for name in line.get("files", ())]
