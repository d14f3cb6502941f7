"""Merges a repair's blocks with the refused ones: which came again, and which are still owed."""

from collections.abc import Mapping, Sequence

from sdp.messages import Message
from sdp.model.reply import Block
from sdp.reply.clean.blocks import Broken
from sdp.reply.notices import Doubt
from sdp.reply.parse.draft import Draft, same_place
from sdp.text.prose import excerpt, key, terms


def merge_blocks(draft: Draft, new: Draft, bad: Mapping[int, str], *, changed: bool) -> list[str]:
    """Merges a repair's blocks, and gives notices. `bad`: faults by index. `changed`: a status did."""
    good = [block for at, block in enumerate(draft.blocks) if at not in bad]
    fresh = [
        one for one in new.blocks if one.action != "edit" or not any(same_place(one, old) for old in good)
    ]
    owed, spare = _not_resent({at: draft.blocks[at] for at in bad if at < len(draft.blocks)}, fresh)
    spare += len(new.broken)
    files = [block.file for block in new.blocks] + [block.file for block in new.broken]
    wholes = {block.file for block in new.blocks if block.action != "edit"}
    notices: list[str] = []
    broken: list[Broken] = []
    for one in draft.broken:
        if one.why == "open":
            came = any(file.startswith(one.file) for file in files)
        else:
            came = spare > 0 or (bool(files) and not one.file)
        if came:
            spare = max(0, spare - bool(one.file))
        elif changed or one.file in wholes:
            notices.append(
                Doubt("notice.broken_block_gone", file=excerpt(one.file) or Message("notice.a_file"))
            )
        else:
            broken.append(one)

    brought = " ".join(key(one.text) for one in fresh) if owed else ""

    def may_be_replaced(at: int, block: Block) -> bool:
        if changed or block.file in wholes or spare >= len(owed):
            return True
        text = key(block.text)
        joined = len(text) > 8 and text in brought
        return joined or (bool(files) and bad[at] in ("overlap", "read_only", "too_large"))

    gone = {at: block for at, block in owed.items() if may_be_replaced(at, block)}
    notices += [
        Doubt("notice.refused_block_gone", file=excerpt(block.file), old=excerpt(block.old or block.text))
        for block in gone.values()
    ]
    kept = [
        block
        for at, block in enumerate(draft.blocks)
        if (at in owed and at not in gone)
        or (at not in bad and not any(same_place(one, block) for one in new.blocks))
    ]
    draft.blocks, draft.broken = kept + new.blocks, new.broken + broken
    return notices


def _not_resent(refused: dict[int, Block], fresh: Sequence[Block]) -> tuple[dict[int, Block], int]:
    """Finds the refused blocks that did not come again, and counts the fresh ones that are like none."""
    words = {at: _terms(block) for at, block in refused.items()}
    owed, spare = dict(refused), 0
    for one in fresh:
        own = _terms(one)
        likeness = {
            at: len(own & words[at]) / max(1, len(own | words[at]))
            + (one.action != "edit" and same_place(one, block))
            for at, block in owed.items()
            if block.action == one.action
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best is not None and (likeness[best] >= 0.4 or same_place(one, owed[best])):
            del owed[best]
        else:
            spare += 1
    return owed, spare


def _terms(block: Block) -> set[str]:
    return terms(f"{block.old[:2000]}\n{block.text[:2000]}")
