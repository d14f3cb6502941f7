"""Reads work and edit blocks. Only what was done to a whole block is undone, and `Block.cleaned` says so.

What only the file can tell from its own text, such as a fence on one half, is left to `work.edit.cleaning`.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sdp.messages import Message
from sdp.model.reply import Block
from sdp.reply.clean.echo import PLACEHOLDER, Sent
from sdp.reply.clean.markers import ID_LIKE, Marker
from sdp.reply.clean.no_findings import is_block_blank, is_no_edit
from sdp.text.fences import FENCE as FENCE
from sdp.text.fences import unfenced
from sdp.text.prose import key, strip_terminal

_BOUNDARY = re.compile(r"\s*(?:(?:\\?<){3,7} ?(BEGIN)|(?:\\?> ?){3,7}END) (\S+)")
_UNFENCED = Message("edit.fence_removed")
_JOINED = re.compile(r" SDP-(?:WITH|EDIT-END|WORK-END)(?: |$)")


class Broken(NamedTuple):
    """A block that cannot be used: `open` if it never ends, `blank` if half filled in, else `malformed`."""

    why: str
    file: str
    line: int


def read_block(
    lines: Sequence[str], marks: Sequence[Marker | None], start: int, handoff: str, *, terminal: bool
) -> tuple[Block | Broken | None, int]:
    """Reads the block that `lines[start]` opens, if any, and gives the index of the line after it."""
    opening = marks[start]
    assert opening
    file, number = opening.value, start + 1
    if _JOINED.search(file):
        return Broken("malformed", file.split()[0], number), start + 1
    if (after := _after_no_block(lines, marks, start, opening)) is not None:
        return None, after
    if opening.name == "DELETE":
        return Block("delete", file, line=number), start + 1
    middles = []
    for at in range(start + 1, len(lines)):
        mark = marks[at]
        if not mark:
            continue
        if mark[:2] == ("REPLY", handoff):
            return Broken("open", file, number), at
        if mark.name == opening.name and _is_set_like(lines[at], lines[start]):
            return Broken("open", file, number), at
        if mark.name == "WITH" and _is_set_like(lines[at], lines[start]):
            middles.append(at - start - 1)
        if mark.name == f"{opening.name}-END" and _is_set_like(lines[at], lines[start]):
            inside, cleaned = _inside(lines[start : at + 1], terminal)
            return _block(opening, inside, middles, number, cleaned), at + 1
    return Broken("open", file, number), len(lines)


def _after_no_block(
    lines: Sequence[str], marks: Sequence[Marker | None], start: int, opening: Marker
) -> int | None:
    """Finds the end of `SDP-EDIT: none`, or of a block with no file and no text, closed or not."""
    declined = is_no_edit(opening.value)
    if opening.value and not declined and not PLACEHOLDER.fullmatch(opening.value):
        return None
    if opening.name == "DELETE":
        return start + 1
    said = False
    after = start + 1
    for at in range(start + 1, len(lines)):
        mark, line = marks[at], lines[at].strip()
        if mark and mark.name in ("WITH", f"{opening.name}-END"):
            if said:
                return None
            after = at + 1
            if mark.name != "WITH":
                return after
        elif mark:
            break
        elif key(line) and not is_block_blank(line) and not is_no_edit(line):
            if not said and not declined and not ID_LIKE.match(line):
                return None
            said = True
        elif not said and key(line):
            after = at + 1
    return after


def without_handoff(block: Block, sent: Sent) -> Block | Broken | None:
    """Removes the boundary lines and blanks that a block copied from the handoff. None if that is all."""
    old, text = _without_boundaries(block.old, sent), _without_boundaries(block.text, sent)
    if old is None or text is None:
        return Broken("malformed", block.file, block.line or 0)
    blanks = [is_block_blank(_text(one.split("\n"))) for one in (old, text) if one.strip()]
    if not any(blanks):
        cleaned = [Message("edit.frame_removed")] if text != block.text else []
        return replace(block, old=old, text=text, cleaned=block.cleaned + cleaned)
    untouched = block.action == "edit" or f"SDP-WORK: {block.file}" in sent.lines
    return None if all(blanks) and untouched else Broken("blank", block.file, block.line or 0)


def _without_boundaries(text: str, sent: Sent) -> str | None:
    """Removes the handoff's boundary lines from a text. None if those of several files are in it."""
    lines = text.split("\n")
    found = {at: match for at, line in enumerate(lines) if (match := _BOUNDARY.match(line))}
    if not found:
        return text
    ours = {at for at, match in found.items() if match[2] == sent.token}
    filled = [at for at, line in enumerate(lines) if line.strip()]
    first, last = found.get(filled[0]), found.get(filled[-1])
    if first and last and first[1] and not last[1] and first[2] == last[2] and first[2] not in sent.text:
        ours |= {filled[0], filled[-1]}  # from an earlier handoff in the same chat
    if sum(bool(found[at][1]) for at in ours) > 1:
        return None
    if not ours:
        return text
    inside = [line for at, line in enumerate(lines) if at not in ours and filled[0] <= at <= filled[-1]]
    return _text(inside) + ("\n" if text.endswith("\n") else "")


def _is_set_like(line: str, opening: str) -> bool:
    """Whether a marker is set like the opening one. Indented further, or as code, it is the work's text."""
    lead, first = (re.match(r"\W*", strip_terminal(text)) for text in (line, opening))
    assert lead
    assert first
    return len(lead[0].replace("*", "")) <= len(first[0]) + 1 and ("`" not in lead[0] or "`" in first[0])


def _block(
    opening: Marker, inside: list[str], middles: list[int], number: int, cleaned: list[str]
) -> Block | Broken:
    if opening.name == "WORK":
        text = _text(inside)
        cleaned += [_UNFENCED] if unfenced(_unpadded(inside)) is not None else []
        return Block("work", opening.value, text and text + "\n", line=number, cleaned=cleaned)
    if len(middles) != 1:
        return Broken("malformed", opening.value, number)
    old, new = _unpadded(inside[: middles[0]]), _unpadded(inside[middles[0] + 1 :])
    # One fence around both halves, unless the edit is about that very line.
    if (
        old[1:]
        and new
        and _lone_fence(old, 0)
        and _lone_fence(new, -1)
        and not FENCE.match(new[0] if new[1:] else "")
    ):
        old, new = old[1:], new[:-1]
        cleaned.append(_UNFENCED)
    return Block("edit", opening.value, "\n".join(new), "\n".join(old), number, cleaned)


def _inside(lines: Sequence[str], terminal: bool) -> tuple[list[str], list[str]]:
    """Gives the lines between the markers, less the margins that the markers have too, and says if any."""
    written = list(lines[1:-1])
    if terminal or "\x1b" in lines[0] or "\x1b" in lines[-1]:
        lines = [strip_terminal(line) for line in lines]
    filled = [line for line in lines if line.strip()]
    inside = list(lines[1:-1])
    if all(line.endswith(" ") for line in filled):
        inside = [line.rstrip(" ") for line in inside]
    margin = lines[-1][: len(lines[-1]) - len(lines[-1].lstrip())]
    if margin and all(line.startswith(margin) for line in filled[1:]):
        inside = [line[len(margin) :] for line in inside]
    return inside, [Message("edit.margins_removed")] if inside != written else []


def _text(lines: list[str]) -> str:
    lines = _unpadded(lines)
    bare = unfenced(lines)
    return "\n".join(lines if bare is None else bare)


def _unpadded(lines: list[str]) -> list[str]:
    """Removes blank lines that stand at both ends, or around a fence. One at a single end is the text's."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    if not filled:
        return []
    bare = lines[filled[0] : filled[-1] + 1]
    padded = filled[0] > 0 and filled[-1] < len(lines) - 1
    return bare if padded or unfenced(bare) is not None else lines


def _lone_fence(lines: list[str], at: int) -> bool:
    return bool(FENCE.match(lines[at])) and sum(bool(FENCE.match(line)) for line in lines) == 1
