"""The snapshot: the deliverable as the person approved it, with a manifest of hashes."""

from sdp.checks.snapshot import MANIFEST, dump_manifest, make_manifest
from sdp.flows.delivery.closing import SNAPSHOT
from sdp.flows.delivery.kinds import LESSON
from sdp.flows.delivery.services.calls import deliverable
from sdp.flows.delivery.services.terms import holds_term
from sdp.model.reply import Reply
from sdp.model.tasks import Task
from sdp.workspace.transaction import Transaction


def run(txn: Transaction, task: Task) -> Reply:
    found = deliverable(txn, task.data["version"])
    for name, data in found.files.items():
        txn.files.write(f"{SNAPSHOT}/{name}", data)
    if found.files:
        txn.files.write(f"{SNAPSHOT}/{MANIFEST}", dump_manifest(make_manifest(found.files, txn.now)))
    # MEMORY.md may travel to another client's project.
    lessons = (point for point in txn.state.points if point.kind == LESSON.kind)
    withheld = [point.id for point in lessons if holds_term(point.text, found.terms)]
    return Reply("snapshot", fields={"withheld": " ".join(withheld)})
