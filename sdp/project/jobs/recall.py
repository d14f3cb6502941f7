"""Finds the passages of the documents, and of their own memory, that the next speakers should see."""

import json

from sdp.flows.debate.claims import open_claims
from sdp.flows.debate.kinds import RECALL
from sdp.flows.debate.memo import Found, memo
from sdp.flows.discussion.floor import messages, upcoming
from sdp.memory.notes import memories
from sdp.memory.search import search
from sdp.model.reply import Reply
from sdp.model.tasks import Task
from sdp.project import library
from sdp.project.transaction import Transaction

_MEMORIES = 2  # passages for each member
_SHARED_TERMS = 3  # with fewer, another debate's note is chance, and would only carry its words elsewhere


def run(txn: Transaction, task: Task) -> Reply:
    state, most = txn.state, txn.state.settings["passages"]
    topic = "\n".join([*(message.text for message in messages(state)), state.brief])
    claims = (claim.title for claim in open_claims(state) if memo(state)["round"] > 1)
    query = "\n".join([topic, state.options.get("criteria", ""), memo(state)["gaps"], *claims])
    passages = library.document_passages(txn)
    found = Found(documents=passages if len(passages) <= most else search(passages, query, most), memory={})
    for name in upcoming(state) if state.settings["memory"] else ():
        own = library.memory_passages(memories(library.memory_dir(), name)[0])
        if fitting := search(own, topic, _MEMORIES, least=_SHARED_TERMS):
            found["memory"][name] = fitting
    return Reply(RECALL.name, fields={"FOUND": json.dumps(found)})
