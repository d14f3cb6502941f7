"""What goes into a handoff's chat after the handoff: a repair note, or the material that was asked for."""

from sdp.handoff.material import material_note
from sdp.handoff.repair import repair_note
from sdp.model.material import Material
from sdp.model.tasks import Handoff
from sdp.outbound import handoffs
from sdp.workspace import layout, reference
from sdp.workspace.transaction import Transaction


def write_follow_ups(txn: Transaction, handoff: Handoff) -> None:
    if handoff.to_repair:
        txn.files.write(layout.repair(handoff), repair_text(txn, handoff))
    else:
        txn.files.delete(layout.repair(handoff))
    if handoff.open_request:
        txn.files.write(layout.material(handoff), _note(txn, handoff, reference.served(txn, handoff)[-1]))
    elif handoff.served:
        txn.files.delete(layout.material(handoff))


def repair_text(txn: Transaction, handoff: Handoff) -> str:
    return repair_note(txn.state, handoff, handoffs.expects(txn, handoff), layout.reply(handoff))


def all_material(txn: Transaction, handoff: Handoff) -> str:
    """One note with all that the handoff was served, for a model that has no chat history."""
    work = txn.work()
    # What a person pasted into one model's chat is not thereby allowed to a route.
    pairs = zip(handoff.requests, reference.served(txn, handoff), strict=True)
    supplies = [
        one
        for asked, material in pairs
        for one in material.supplies
        if asked.via
        or work.diff_base
        or (one.excerpts and all(part.file in work.files for part in one.excerpts))
    ]
    return _note(txn, handoff, Material(supplies)) if supplies else ""


def _note(txn: Transaction, handoff: Handoff, material: Material) -> str:
    settings = txn.state.settings
    if handoff.to_repair:
        closing = repair_text(txn, handoff).split("\n\n", 2)[2]  # without its title and its steps
    else:
        sent = handoffs.request(txn, handoff).text
        closing = sent[sent.rindex("````\nSDP-REPLY") :]
    left = handoff.most_requests(settings) - len(handoff.requests)
    return material_note(settings["lang"], handoff.id, material, closing.strip(), layout.reply(handoff), left)
