"""Merging the answer to a repair note with the refused try: it replaces only what the note named."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from msgspec import structs

from sdp.messages import Message, term
from sdp.model.kinds import BLOCK, FINDING_KINDS, SUGGEST, VERDICT
from sdp.model.reply import Problem, Raised
from sdp.reply.parse.draft import Draft, Unclear, add_text, full_text, same_title, speaks_of, text_with
from sdp.reply.repair.merge_blocks import merge_blocks
from sdp.text.prose import excerpt, key


class Asked:
    """What the repair note asked one task for."""

    def __init__(self, draft: Draft, problems: Sequence[Problem]) -> None:
        own = [one for one in problems if one.member == draft.expect.member]
        codes = {one.code for one in own}
        self.everything = not draft.present
        self.points = {one.point for one in own if one.point and one.code != "verdict_conflict"}
        conflicting = draft.open_blocking() if "verdict_conflict" in codes else []
        self.points.update(id for id in conflicting if id in draft.answers)
        self.blockers = {id for id in conflicting if id not in draft.answers}  # each may be taken back
        self.unraised = {one.point for one in own if one.point and one.detail == "finding"}
        self.parts = {one.part for one in own} | {VERDICT.name}
        self.bad_blocks = {one.block: one.detail for one in own if one.block is not None}
        self.blocks = bool(codes & {"bad_edit", "cut_off", "unchanged_work", "work_conflict", "missing_part"})
        self.kinds = {prefix.kind for prefix in draft.expect.kind.raises if prefix.name in self.parts}
        self.kinds |= {BLOCK.kind} if "too_few_blocking" in codes else set()
        self.kinds |= {SUGGEST.kind} if self.blockers else set()
        self.kinds |= set(FINDING_KINDS) if "no_severity" in codes else set()


def is_repair(old: Draft, new: Draft, asked: Asked) -> bool:
    """Whether `new` holds only what the note named, and points under numbers that were still free."""
    if asked.everything or not new.present:
        return True
    earlier = {point.id: point for point in old.raised}

    def asked_for(point: Raised) -> bool:
        if point.id not in earlier or point.id in asked.points:
            return True
        return point.kind in asked.kinds and not speaks_of(point.title, full_text(earlier[point.id]))

    return (
        all(id in asked.points for id in new.answers)
        and all(name in asked.parts for name in new.fields)
        and all(map(asked_for, new.raised))
        and (asked.blocks or not new.blocks)
    )


def merge(old: Draft, new: Draft, asked: Asked, notices: list[str]) -> Draft:
    if not old.present and new.present:
        return replace(new, loose=old.loose + new.loose)
    draft = replace(
        old,
        answers=dict(old.answers),
        raised=[copy(point) for point in old.raised],
        fields=dict(old.fields),
        unclear=dict(old.unclear),
        reasoned=set(old.reasoned),
        nones=old.nones + new.nones,
        doubts=dict(old.doubts),
        declined=old.declined | new.declined,
        loose=[*old.loose, *(f"{answer.point}: {answer.text}" for answer in old.unknown)],
        unknown=new.unknown,
        cut=new.cut or (old.cut and not new.present),
        last=new.last or old.last,
    )
    draft.loose = list(dict.fromkeys(draft.loose + new.loose)) if new.loose else draft.loose
    changed = _answers(draft, new, asked, notices)
    _fields(draft, new, asked)
    draft.doubts |= new.doubts
    _raised(draft, new, asked, notices)
    draft.declined |= {point.id for point in old.raised} - {point.id for point in draft.raised}
    notices += merge_blocks(draft, new, asked.bad_blocks, changed=changed)
    return draft


def _answers(draft: Draft, new: Draft, asked: Asked, notices: list[str]) -> bool:
    """Merges the new answers into the draft, and says whether a status changed."""
    changed = False
    for id, answer in new.answers.items():
        before = draft.answers.get(id)
        differs = bool(before and before.status and answer.status and before.status != answer.status)
        # An author whose edit failed may well change their mind about the fix.
        if not before or id in asked.points or (differs and asked.bad_blocks):
            changed = changed or differs
            draft.answers[id] = answer
            draft.doubts.pop(id, None)
            draft.unclear.pop(id, None)
            draft.unclear |= {id: new.unclear[id]} if id in new.unclear else {}
            draft.reasoned = (draft.reasoned - {id}) | (new.reasoned & {id})
        elif differs or id in new.unclear:
            draft.answers[id] = structs.replace(before, status="")
            draft.unclear[id] = Unclear("conflict", answer.text, answer.line)
        elif add_text(before.text, answer.text) != before.text:
            notices.append(Message("notice.answered_again", id=id))
    return changed


def _fields(draft: Draft, new: Draft, asked: Asked) -> None:
    for field in draft.expect.kind.fields:
        name = field.name
        if (name in new.fields or name in new.unclear) and (name in asked.parts or name not in draft.fields):
            if field.bounds and (before := draft.unclear.get(name)) and key(before.text).isdigit():
                # A bare score that was given anew is no remark: it would contradict the one that counts.
                draft.loose = [text for text in draft.loose if text != f"{name}: {before.text}"]
            draft.fields.pop(name, None)
            draft.doubts.pop(name, None)
            draft.unclear.pop(name, None)
            draft.fields |= {name: new.fields[name]} if name in new.fields else {}
            draft.unclear |= {name: new.unclear[name]} if name in new.unclear else {}


def _raised(draft: Draft, new: Draft, asked: Asked, notices: list[str]) -> None:
    earlier = list(draft.raised)
    added = []
    for point in new.raised:
        twin = next((other for other in earlier if _is_twin(point, other, asked)), None)
        if twin is None:
            added.append(copy(point))
        elif not twin.kind or twin.id in asked.points:
            _rewrite(twin, point)
        else:
            twin.text = text_with(twin, point)
    added = _take_back(draft, new, added, asked, notices)
    notices += [Message("notice.no_such_point", id=id) for id in sorted(asked.unraised & new.declined)]
    # The model may word a finding anew when it gives it a severity.
    unsettled = [point for point in earlier if not point.kind]
    reworded = [point for point in added if point.kind in FINDING_KINDS][: len(unsettled)]
    for twin, point in zip(unsettled, reworded, strict=False):
        _rewrite(twin, point)
    draft.raised += [point for point in added if not any(point is other for other in reworded)]
    others = tuple(f"{p.name}-" for p in draft.expect.kind.raises if p.kind not in FINDING_KINDS)
    no_points = {id for id in new.declined if id.startswith(others)}
    for point in unsettled[len(reworded) :] if new.declined - asked.blockers - no_points else ():
        _keep_as_remark(draft, point, notices)
    for point in earlier:
        if point.id in no_points & asked.points:
            _keep_as_remark(draft, point, notices)


def _take_back(
    draft: Draft, new: Draft, added: list[Raised], asked: Asked, notices: list[str]
) -> list[Raised]:
    """Makes a blocker a suggestion or a remark after a `verdict_conflict`. Gives what else is new."""
    again = {point.id for point in new.raised if point.kind == BLOCK.kind}
    blockers = [point for point in draft.raised if point.id in asked.blockers - again]
    milder = [point for point in added if point.kind == SUGGEST.kind]
    pairs = []
    for point in list(milder):
        alike = (
            b for b in blockers if same_title(point.title, b.title) or speaks_of(point.title, full_text(b))
        )
        if blocker := next(alike, None):
            pairs.append((blocker, point))
            blockers.remove(blocker)
            milder.remove(point)
    standing = [blocker for blocker in blockers if blocker.id not in new.declined]
    if new.fields.get(VERDICT.name) == "pass" and len(milder) == len(standing):  # all in new words
        pairs += zip(standing, milder, strict=True)
    for blocker, point in pairs:
        notices.append(Message("notice.now_suggestion", blocker=blocker.id, title=excerpt(blocker.title)))
        if any(other.id == point.id for other in draft.raised):
            point.id = f"{SUGGEST.name}-{max(one.next_numbers()[SUGGEST.name] for one in (draft, new))}"
        _rewrite(blocker, point)
    for blocker in blockers:
        if blocker.id in new.declined:
            _keep_as_remark(draft, blocker, notices)
    return [point for point in added if not any(point is used for _, used in pairs)]


def _keep_as_remark(draft: Draft, point: Raised, notices: list[str]) -> None:
    draft.raised.remove(point)
    draft.loose.append(full_text(point))
    what = "finding" if point.kind in ("", *FINDING_KINDS) else point.kind
    notices.append(Message("notice.no_finding", title=excerpt(point.title), what=term(what)))


def _is_twin(point: Raised, other: Raised, asked: Asked) -> bool:
    if point.id and point.id == other.id:
        return speaks_of(point.title, full_text(other)) or (
            other.id in asked.points
            and (key(point.title).startswith(key(other.title)) or speaks_of(other.title, full_text(point)))
        )
    if not other.kind:
        return same_title(point.title, other.title)
    if other.id in asked.points and point.kind == other.kind:  # sent again, under the next free number
        start = key(other.title)
        return same_title(point.title, other.title) or (len(start) > 3 and key(point.title).startswith(start))
    return point.kind == other.kind and key(point.title) == key(other.title) and point.quote == other.quote


def _rewrite(twin: Raised, point: Raised) -> None:
    """Replaces `twin` by `point`, and keeps whatever only `twin` said."""
    cut_short = key(full_text(point)).startswith(key(full_text(twin))[:-12])
    if not cut_short or not twin.kind:
        twin.text = text_with(point, twin)
    else:
        twin.text = point.text
    twin.id, twin.kind, twin.title = point.id, point.kind, point.title
    twin.quote, twin.parts = point.quote or twin.quote, twin.parts | point.parts
