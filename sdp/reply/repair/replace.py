"""A later try that is whole in itself: what is kept from the earlier one, and what is announced."""

from sdp.messages import Message, joined
from sdp.model.reply import Block
from sdp.reply.notices import Doubt
from sdp.reply.parse.draft import Draft, full_text, same_place, speaks_of
from sdp.reply.repair.merge import Asked
from sdp.text.prose import excerpt, key


def edits_to_keep(old: Draft, new: Draft, asked: Asked) -> list[Block]:
    """Lists the good blocks of a refused try that a whole new one lacks, if it takes back no status."""
    if _flips(old, new):
        return []
    return [block for at, block in enumerate(old.blocks) if at not in asked.bad_blocks and _lacks(new, block)]


def drop_notices(old: Draft, new: Draft, asked: Asked) -> list[str]:
    """Warns of what a reply that replaces `old` no longer holds."""
    by_id = {point.id: point for point in new.raised}
    titles = {(point.kind, key(point.title)) for point in new.raised}
    titles |= {("", title) for _, title in titles}
    notices: list[str] = [
        Doubt(
            "notice.drops_point", point=point.id or Message("notice.the_finding"), title=excerpt(point.title)
        )
        for point in old.raised
        if (point.kind, key(point.title)) not in titles
        and not (point.id in by_id and speaks_of(point.title, full_text(by_id[point.id])))
    ]
    notices += [
        Doubt("notice.drops_block", file=excerpt(block.file), old=excerpt(block.old or block.text))
        for at, block in enumerate(old.blocks)
        if at not in asked.bad_blocks and _lacks(new, block)
    ]
    return notices


def change_notices(old: Draft, new: Draft, *, asked: bool) -> list[str]:
    """Names each status and value that a later try turns. Unless a note `asked` for it, also what it adds."""
    turned: list[str] = [
        (Message if asked or not old.present else Doubt)("notice.changes_field", name=name, a=a, b=b)
        for name, a, b in _flips(old, new, fields=True)
    ]
    if asked or not old.present:
        return turned
    titles = {key(point.title) for point in old.raised}
    added = [
        point.id or Message("notice.a_finding") for point in new.raised if key(point.title) not in titles
    ]
    added += [Message("notice.a_block", file=excerpt(b.file)) for b in new.blocks if _lacks(old, b)]
    return [
        *turned,
        *([Message("notice.second_draft", added=joined(added[:20], ", "))] if added else []),
    ]


def _lacks(draft: Draft, block: Block) -> bool:
    return not any(same_place(one, block) for one in draft.blocks)


def _flips(old: Draft, new: Draft, *, fields: bool = False) -> list[tuple[str, str, str]]:
    """Lists each status, and with `fields` each word or number, that the two give differently."""
    names = [field.name for field in old.expect.kind.fields if fields and (field.words or field.bounds)]
    before, after = (
        {id: answer.status for id, answer in one.answers.items()} | {n: one.fields.get(n, "") for n in names}
        for one in (old, new)
    )
    return [
        (name, was, after[name])
        for name, was in before.items()
        if was and after.get(name, was) not in (was, "")
    ]
