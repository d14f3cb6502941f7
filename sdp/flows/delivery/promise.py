"""What the gates have settled, and which files of the work are what."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from sdp.engine.flow import Turn
from sdp.engine.stages import hand_on
from sdp.messages import Message
from sdp.model.kinds import EXPOSED_KINDS
from sdp.model.reply import Problem, Reply
from sdp.model.state import Decision, State
from sdp.model.tasks import Task
from sdp.model.work import is_document

SYNTHESIS = "research-synthesis.md"
OUTLINE = "outline.md"

_TOPIC_FILE = re.compile(r"research/topic-\d+\.md")


def topic_file(id: str) -> str:
    return f"research/{id.lower()}.md"


def facts(state: State, key: str) -> list[str]:
    parts = (fact.partition(": ") for settled in state.settled for fact in settled.facts)
    return [value for name, _, value in parts if name == key]


def promised(state: State) -> list[str]:
    """The deliverable: these files, and no other, are scanned and go into the snapshot."""
    return facts(state, "FILE")


def by_format(state: State) -> tuple[list[str], list[str]]:
    """The promised files that a reply's blocks write, and those that come through the outbox."""
    names = promised(state)
    return [name for name in names if not is_document(name)], [name for name in names if is_document(name)]


def inputs(state: State) -> list[str]:
    """What the person brought as material."""
    ours = (SYNTHESIS, OUTLINE, *promised(state))
    return [name for name in state.brought if name not in ours and not _TOPIC_FILE.fullmatch(name)]


def for_the_deliverable(state: State) -> list[str]:
    """The files that its writer and its critic see."""
    return [*inputs(state), SYNTHESIS, OUTLINE, *promised(state)]


def unanswered(state: State, seat: str = "") -> list[str]:
    """🔴, ❓ and 🔍 that wait for the next seat. One that is sent back does not answer its own."""
    waiting = state.unanswered(*EXPOSED_KINDS)
    return [point.id for point in waiting if (point.stage, point.by) != (state.stage, seat)]


def settle(
    turn: Turn, decision: Decision, found: Iterable[Sequence[str]] = (), files: Sequence[str] = ()
) -> None:
    # A later phase's handoffs go to other seats, and the reason for a waiver may well name the term.
    note = "" if decision.waivers else decision.note
    hand_on(turn, note, [f"{key}: {value}" for key, value in found], files)


def only_its_files(state: State, task: Task, reply: Reply) -> list[Problem]:
    """Refuses a reply that removes a file, or writes one that its task does not name."""
    own: list[str] = task.ask.data["writes"] if task.ask else []
    allowed = {form for name in own for form in _forms(name)}
    problems = []
    for index, block in enumerate(reply.blocks):
        name = re.split(r" \(|（", block.file)[0].strip("`'\"*<> ").replace("\\", "/")
        if block.action == "delete" or (name and PurePosixPath(name).name.casefold() not in allowed):
            verb = "remove" if block.action == "delete" else "write"
            how = ", ".join(own) or Message("problem.no_text_file")
            message = Message("problem.not_asked", verb=verb, name=name[:100], how=how)
            problem = Problem(
                "bad_edit",
                message,
                None,
                block.line,
                member=reply.member,
                part=name[:100],
                detail="not_asked",
                block=index,
            )
            problems.append(problem)
    return problems


def _forms(name: str) -> tuple[str, str]:
    path = PurePosixPath(name.casefold())
    return path.name, path.stem
