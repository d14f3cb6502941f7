"""What is to be pasted now."""

from sdp.messages import Message, joined
from sdp.model.errors import IllegalMove, InputError
from sdp.views.next_step import next_steps
from sdp.views.results.calls import Exchange, Paste
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction


def paste(txn: Transaction, to: str, part: int) -> Paste:
    state, dir = txn.state, txn.files.dir
    ready = [handoff for handoff in state.open_handoffs if not handoff.held]
    handoff = state.find_open(to) if to else next(iter(ready), None)
    if handoff is None or handoff.held:
        raise IllegalMove(Message("move.nothing_to_paste"), joined(next_steps(txn), "\n"))
    material = handoff.has_chat_for_material
    repair = material or handoff.has_chat_to_repair
    parts = 1 if repair else handoff.parts
    if not 1 <= part <= parts:
        raise InputError.of("move.no_such_part", part=part, parts=parts)
    follow_up = layout.material(handoff) if material else layout.repair(handoff)
    name = follow_up if repair else layout.part(handoff, part)
    data = txn.files.read(name)
    if data is None:
        raise txn.files.damaged(name)
    with_figures = handoff.figure_pages and not repair and part == parts
    return Paste(
        handoff=handoff.id,
        seat=handoff.seat,
        model=state.model_label(handoff.seat),
        repair=repair,
        material=material,
        part=part,
        parts=parts,
        path=str(dir / name),
        reply_path=str(dir / layout.reply(handoff)),
        figures_path=str(dir / layout.figures(handoff.figures)) if with_figures else None,
        text=data.decode("utf-8", "replace").replace("\r\n", "\n"),
    )


def exchange(txn: Transaction, to: str) -> Exchange:
    """Gives the handoff as sdp wrote it, whatever was saved over its file, with its refused tries."""
    from sdp.intake import judging  # `sdp next` needs neither the reader nor the templates
    from sdp.outbound import follow_ups, handoffs

    handoff = txn.state.find_open(to)
    if handoff.held:
        raise IllegalMove(Message("move.nothing_to_send"), joined(next_steps(txn), "\n"))
    text = "\n".join(
        filter(None, (handoffs.request(txn, handoff).text, follow_ups.all_material(txn, handoff)))
    )
    if not handoff.to_repair:
        return Exchange(text=text, refused=[], note="")
    refused = ["\n".join(kept.lines) for kept in judging.kept_submissions(txn, handoff)]
    return Exchange(text=text, refused=refused, note=follow_ups.repair_text(txn, handoff))
