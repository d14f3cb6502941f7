"""Writes what each member keeps of an approved debate."""

from sdp.flows.debate.kinds import REMEMBER
from sdp.flows.debate.result import claim_infos
from sdp.flows.debate.services.sources import memory_dir
from sdp.flows.debate.stored import memo
from sdp.flows.discussion.log import all_lines
from sdp.flows.discussion.team import MANAGER, SECRETARY
from sdp.flows.discussion.turn_taking import POSITION
from sdp.memory.notes import Memory, remember
from sdp.model.reply import Reply
from sdp.model.tasks import Task
from sdp.workspace.history import all_stages
from sdp.workspace.transaction import Transaction


def run(txn: Transaction, task: Task) -> Reply:
    state, now, stages = txn.state, memo(txn.state), all_stages(txn)
    fields = ((line["member"], line.get("fields", {})) for line in all_lines(stages))
    positions = {name: given[POSITION.name] for name, given in fields if POSITION.name in given}
    of_chairs, claims = {MANAGER: now["answer"], SECRETARY: now["summary"]}, claim_infos(stages)
    for member in now["team"]:
        name = member["name"]
        notes = [of_chairs.get(member["role"]) or positions.get(name, "")]
        notes += [f"[{claim['standing']}] {claim['text']}" for claim in claims if claim["member"] == name]
        if kept := [note for note in notes if note]:
            memory = Memory(member=name, project=state.name, at=txn.now, question=state.brief, notes=kept)
            remember(memory_dir(), f"{state.salt} {state.created}", memory)
    return Reply(REMEMBER.name)
