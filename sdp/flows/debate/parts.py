"""Long work, which comes in numbered parts and is joined by code."""

import re
from collections.abc import Mapping
from typing import TypedDict

from sdp.flows.debate.stored import LongWork, memo
from sdp.flows.discussion.team import speakers
from sdp.flows.discussion.turn_taking import Spoken
from sdp.messages import Message
from sdp.model.reply import Problem, Reply
from sdp.model.state import State

MOST_PARTS = 50
_PART = re.compile(r"parts/([\w-]{1,60})\.(\d{1,2})-of-(\d{1,2})\.md")


class Appendix(TypedDict):
    name: str
    member: str
    count: int
    missing: list[int]
    text: str  # the parts that came, in order


def is_part(name: str) -> bool:
    return bool(_PART.fullmatch(name))


def missing(work: LongWork) -> list[int]:
    return [number for number in range(1, work["count"] + 1) if str(number) not in work["files"]]


def unfinished(state: State) -> dict[str, LongWork]:
    """The long works that still lack parts, and whose writer is still in the team."""
    now = memo(state)
    present = speakers(now["team"])
    return {
        name: work
        for name, work in now["deliverables"].items()
        if missing(work) and work["member"] in present
    }


def next_parts(state: State, member: str) -> list[str]:
    own = ((name, work) for name, work in unfinished(state).items() if work["member"] == member)
    return [f"parts/{name}.{missing(work)[0]}-of-{work['count']}.md" for name, work in own]


def parts_to_go_on_from(state: State, members: list[str]) -> list[str]:
    own = (work for work in unfinished(state).values() if work["member"] in members)
    return [file for work in own if (file := work["files"].get(str(missing(work)[0] - 1)))]


def vet_blocks(state: State, member: str, reply: Reply) -> list[Problem]:
    """Refuses a block that changes a document, or another member's work."""
    problems = []
    for at, block in enumerate(reply.blocks):
        found = _PART.fullmatch(block.file) if block.action == "work" else None
        work = memo(state)["deliverables"].get(found[1]) if found else None
        if not found or not 1 <= int(found[2]) <= int(found[3]) <= MOST_PARTS:
            detail, why = "part_name", Message("problem.no_part")
        elif work and work["member"] != member:
            detail, why = "part_owner", Message("problem.belongs_to", member=work["member"])
        else:
            continue
        message = Message("problem.of_block", file=block.file[:80], why=why)
        problems.append(
            Problem(
                "bad_edit",
                message,
                None,
                block.line,
                member=reply.member,
                part=block.file,
                detail=detail,
                block=at,
            )
        )
    return problems


def record_parts(state: State, spoken: Spoken) -> None:
    works, member = memo(state)["deliverables"], spoken.member["name"]
    for block in spoken.reply.blocks:
        if found := _PART.fullmatch(block.file):
            name = found[1]
            if name in works and works[name]["member"] != member:  # two chose one name, side by side
                name = f"{name}-{spoken.line['number']}"
            work = works.setdefault(name, LongWork(member=member, count=0, files={}))
            work["files"][str(int(found[2]))] = block.file
            work["count"] = max(int(found[3]), *map(int, work["files"]))
            spoken.line.setdefault("files", []).append(block.file)


def appendices(state: State, files: Mapping[str, str]) -> list[Appendix]:
    return [
        Appendix(
            name=name,
            member=work["member"],
            count=work["count"],
            missing=missing(work),
            text="\n".join(
                files[work["files"][n]].strip("\n") + "\n" for n in sorted(work["files"], key=int)
            ),
        )
        for name, work in memo(state)["deliverables"].items()
    ]
