"""Finds the passages of the documents, and of their own memory, that the next speakers should see."""

import json

from sdp.flows.debate.claims import open_claims
from sdp.flows.debate.kinds import RECALL
from sdp.flows.debate.services import sources
from sdp.flows.debate.stored import Found, memo
from sdp.flows.discussion.turn_taking import messages, upcoming
from sdp.memory.notes import memories
from sdp.memory.search import related, search
from sdp.model.flow_data import Passage
from sdp.model.reply import Reply
from sdp.model.tasks import Task
from sdp.workspace.transaction import Transaction

_MEMORIES = 2  # passages for each member
_SHARED_TERMS = 3  # with fewer, a note on another question is chance, and would only spread its words


def run(txn: Transaction, task: Task) -> Reply:
    state, most = txn.state, txn.state.settings["passages"]
    topic = "\n".join([*(message.text for message in messages(state)), state.brief])
    claims = (claim.title for claim in open_claims(state) if memo(state)["round"] > 1)
    query = "\n".join([topic, state.options.get("criteria", ""), memo(state)["gaps"], *claims])
    passages = sources.document_passages(txn)
    found = Found(documents=passages if len(passages) <= most else search(passages, query, most), memory={})
    for name in upcoming(state) if state.settings["memory"] else ():
        if fitting := _recalled(name, topic, state.brief):
            found["memory"][name] = fitting
    return Reply(RECALL.name, fields={"FOUND": json.dumps(found)})


def _recalled(name: str, topic: str, question: str) -> list[Passage]:
    """A member's memories that fit the topic, or else those of debates on a related question."""
    own = memories(sources.memory_dir(), name)[0]
    fitting = search(sources.memory_passages(own), topic, _MEMORIES, least=_SHARED_TERMS)
    if fitting or not own:
        return fitting
    alike = related([memory["question"] for memory in own], question)
    return search(sources.memory_passages([m for m in own if m["question"] in alike]), topic, _MEMORIES)
