"""From an outline to a draft: which entry is an answer, which a new point, and which a repeat."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from sdp.model.kinds import BLOCK, FINDING_KINDS, SUGGEST, VERDICT, Field
from sdp.model.reply import Answer, Block, Raised
from sdp.model.request import Expect, Known
from sdp.reply.clean.blocks import without_handoff
from sdp.reply.clean.echo import Sent
from sdp.reply.clean.no_findings import after_none, is_none
from sdp.reply.notices import Doubt
from sdp.reply.parse.draft import (
    Draft,
    Unclear,
    add_text,
    full_text,
    same_title,
    speaks_of,
    text_with,
    within_limit,
)
from sdp.reply.parse.grammar import OWN_NAMES, Grammar, Id, label
from sdp.reply.parse.groups import regroup, swallowed_notices
from sdp.reply.parse.loose import plain_findings
from sdp.reply.parse.outline import Entry, Outline
from sdp.reply.parse.plain_yes import has_sign
from sdp.reply.parse.points import (
    beside_none,
    find_status,
    is_blank,
    own_words,
    read_point,
    says_none,
    without_placeholders,
)
from sdp.reply.parse.status import mentions, read_value, split_status
from sdp.text.prose import excerpt, key

# How a remark on an old point starts, and the title of a new one does not.
_REMARK = re.compile(
    r"\W{0,4}(?:(?:i|agreed?|accept(?:ed)?|reject(?:ed|ion)|fine|ok(?:ay)?|noted|yes|still|good|thanks?|fair"
    r"|understood|acknowledged|addressed|done|confirmed|see|same|looks|no objection|no comment"
    r"|the (?:fix|change|edit|author|rejection|answer))\b|同意|接受|认可|可以|仍|已|好|我)",
    re.IGNORECASE,
)
_CONTRARY = {
    BLOCK.kind: ("nonblocking", "notblocking", "suggestion", "非阻塞"),
    SUGGEST.kind: ("blocking", "blocker", "critical", "mustfix", "阻塞"),
}


class Interpreter:
    def __init__(self, expect: Expect, grammar: Grammar, sent: Sent) -> None:
        self.draft = Draft(expect)
        self.grammar, self.sent = grammar, sent
        self.first: dict[str, list[tuple[Raised, Entry]]] = {}
        self.last_line = 0  # where the last point that was no repeat begins
        self.half_denied: list[Raised] = []  # `N/A; ...`

    def read(self, outline: Outline) -> Draft:
        within_limit(sum(len(entry.ids) or 1 for entry in outline.entries) // 2)
        within_limit(len(outline.blocks))
        for entry in outline.entries:
            entry.lines = without_placeholders(entry.lines, self.sent)
        for entry in (one for whole in outline.entries for one in self._points_in(whole)):
            if entry.field:
                self._field(entry, entry.field)
            fresh = [id for id in entry.ids if str(id) not in self.grammar.known]
            for id in entry.ids:
                # "BLOCK-3, BLOCK-4: ..." sums up both; it raises one point at most.
                if id not in fresh[1:] or str(id) in self.first or id.name not in self.grammar.raises:
                    self._point(entry, id)
        for written in outline.blocks:
            block = without_handoff(written, self.sent) if isinstance(written, Block) else written
            if isinstance(block, Block):
                self.draft.blocks.append(block)
            elif block:
                self.draft.broken.append(block)
        self._settle_half_denied()
        return self.draft

    def _points_in(self, entry: Entry) -> Iterator[Entry]:
        """The entry, and any points inside it. One with only a title and each part once has none."""
        parts = self.grammar.own_parts.get(entry.ids[0].name, {}) if entry.ids else {}
        found = (label(line.text, parts) for line in entry.lines[1:] if not line.fenced)
        if len({one.field for one in found if one}) == len(entry.lines[1:]):
            yield entry
            return
        for one in regroup(entry, self.grammar, self.draft.notices):
            self.draft.notices += swallowed_notices(one, self.grammar, self.sent)
            yield one

    def _settle_half_denied(self) -> None:
        """What follows `N/A;` is a reason or a finding. Only a pass tells which, so else it is asked."""
        for point in self.half_denied:
            if self.draft.fields.get(VERDICT.name, "pass") == "pass":
                self._keep_denied(point, point.id)
            else:
                title = after_none(point.title).lstrip(";； ")
                self.draft.raised.append(replace(point, kind="", title=title))

    def _point(self, entry: Entry, id: Id) -> None:
        known, prefix = self.grammar.known.get(str(id)), self.grammar.raises.get(id.name)
        if prefix:
            point = read_point(entry, prefix.kind, prefix.parts)
            statuses = self.grammar.kind.statuses(prefix.kind)
            gives_status = split_status(entry.text, statuses)[0] is not None
            if known and (gives_status or not self._is_new(entry, point, known)):
                self._answer(entry, known)
            elif gives_status and id.number is not None and str(id) not in self.first and not point.parts:
                self.draft.unknown.append(Answer(str(id), entry.text, line=entry.line))
            else:
                point.id = str(id)
                if key(entry.tag) in _CONTRARY.get(point.kind, ()):
                    point.kind = ""
                self._raise(entry, point, str(id))
        elif known:
            self._answer(entry, known)
        elif id.name in OWN_NAMES:
            self._raise(entry, self._own_finding(entry, id), str(id))
        elif not is_blank(entry.text):
            self.draft.unknown.append(Answer(str(id), entry.text, line=entry.line))

    def _own_finding(self, entry: Entry, id: Id) -> Raised:
        point = read_point(entry, OWN_NAMES[id.name], BLOCK.parts)
        if not point.kind:
            tag = f"[{entry.tag}] " if entry.tag else ""
            found = plain_findings(f"1. {tag}{entry.text[:2000]}")
            point.kind = found[0].kind if found else ""
        return point

    def _is_new(self, entry: Entry, point: Raised, known: Known) -> bool:
        """Whether this is a different finding under the id of an old point."""
        answered = known.id in self.draft.answers
        whole = len(point.parts) + bool(point.quote) > 1
        if (known.id in self.grammar.asked and not answered and not whole) or len(entry.ids) > 1:
            return False
        words = self.grammar.kind.statuses(known.kind)
        texts = [entry.tag, *(line.text for line in entry.lines)]
        if any(find_status(texts, entry.titles + 1, words)[:2]) or speaks_of(point.title, known.text):
            return False
        # A model cannot remark on a point that it was never shown.
        if point.quote or point.parts or (self.sent.ids and known.id not in self.sent.ids):
            return True
        if entry.recap or _REMARK.match(point.title):
            return False
        return answered or known.kind == BLOCK.kind

    def _raise(self, entry: Entry, point: Raised, id: str) -> None:
        if not full_text(point) or (not point.text and is_blank(point.title) and "<" not in point.title):
            return
        if self._declines(point, id):
            return
        for earlier, where in self.first.get(id, []) if id else []:
            if self._repeats(entry, point, where, earlier):
                _absorb(earlier, point, titled=where.recap and not entry.recap)
                return
        self.first.setdefault(id, []).append((point, entry))
        self.draft.raised.append(point)
        within_limit(len(self.draft.raised))
        self._reached(entry, point.id)

    def _declines(self, point: Raised, id: str) -> bool:
        """Whether it says that there is no such point. Its reason for that is kept as a remark."""
        if point.kind in ("", *FINDING_KINDS):
            if not says_none(point):
                return False
            rest = after_none(point.title)
            if (
                rest.startswith((";", "；"))
                and key(rest)
                and point.kind != SUGGEST.kind
                and not is_none(rest[1:].strip())
            ):
                self.half_denied.append(point)
                return True
            parts = (text for text in point.text.split("\n") if not is_none(text.partition(": ")[2]))
            rest = "\n".join([rest, *parts])
        else:
            prefix = next(p for p in self.grammar.kind.raises if p.kind == point.kind)
            beside = beside_none(point, prefix, required=bool(self.draft.expect.least.get(prefix.name)))
            if beside is None:
                return False
            rest = beside
        self.draft.declined.add(id)
        if key(rest):
            self._keep_denied(point, id)
        else:
            self.draft.nones.append(full_text(point))
        return True

    def _keep_denied(self, point: Raised, id: str) -> None:
        self.draft.declined.add(id)
        self.draft.loose.append(f"{id}: {full_text(point)}".removeprefix(": "))
        if point.kind in ("", BLOCK.kind):
            code = "notice.none_and_more" if id else "notice.nameless_none"
            self.draft.notices.append(Doubt(code, point=id, text=excerpt(full_text(point))))

    def _repeats(self, entry: Entry, point: Raised, where: Entry, earlier: Raised) -> bool:
        if point.quote and earlier.quote and key(point.quote) != key(earlier.quote):
            return key(point.title) == key(earlier.title)
        if point.parts and earlier.parts and not entry.recap:
            return same_title(point.title, earlier.title)
        if speaks_of(point.title, full_text(earlier)):
            return True
        is_row = entry.marks.lstrip().startswith("|")
        brief = entry.recap and (is_row or not (point.parts or point.quote))
        return (brief and not where.recap) or (where.recap and not entry.recap and not earlier.parts)

    def _reached(self, entry: Entry, id: str) -> None:
        self.draft.last, self.last_line = id, max(self.last_line, entry.line)

    def _answer(self, entry: Entry, known: Known) -> None:
        texts, titles = own_words(entry, known, self.sent)
        words = self.grammar.kind.statuses(known.kind) if known.id in self.grammar.asked else ()
        statuses, hedged, reason, before, plain = find_status(texts, titles, words)
        text = "\n".join(texts).strip()
        # Only the point's own title, or its kind, may stand before a status or in place of one.
        titled = (entry.recap and statuses) or speaks_of(before, f"{known.kind} {known.text}")
        if words and (has_sign(entry.marks + before) or not titled or not plain):
            self._doubt(known.id, f"{entry.marks} {entry.text}")
        if is_blank(text) and not statuses:
            return
        if known.id not in self.draft.answers:
            self._reached(entry, known.id)
        answer = self.draft.answers.setdefault(known.id, Answer(known.id, text, line=entry.line))
        if answer.text != text:
            answer.text = add_text(answer.text, text)
        said = {answer.status, *(word.word for word in statuses)} - {""}
        if hedged or len(said) > 1:
            self.draft.unclear[known.id] = Unclear(
                "conflict" if len(said) > 1 else "status", text, entry.line
            )
        answer.status = said.pop() if len(said) == 1 and known.id not in self.draft.unclear else ""
        if statuses and not is_blank(reason):
            self.draft.reasoned.add(known.id)

    def _doubt(self, name: str, text: str) -> None:
        self.draft.doubts.setdefault(name, excerpt(text))

    def _field(self, entry: Entry, field: Field) -> None:
        draft = self.draft
        value, rest = read_value(entry.text, field)
        if not value and is_blank(entry.text):
            return
        if not field.words and not field.bounds:
            draft.fields[field.name] = add_text(draft.fields.get(field.name, ""), entry.text) or entry.text
            return
        if value is None or key(rest):
            draft.loose.append(f"{field.name}: {entry.text}")
        may_settle = any(word.settles for word in field.words if value in (None, word.word))
        if may_settle and (
            has_sign(entry.marks) or not value or not split_status(entry.text, field.words).plain
        ):
            self._doubt(field.name, f"{entry.marks} {entry.text}")
        if (
            value is None
            and not entry.exact
            and field.name in draft.fields
            and not mentions(entry.text, field.words)
        ):
            return
        if value is None or draft.fields.get(field.name, value) != value:
            draft.unclear[field.name] = Unclear("conflict" if value else "value", entry.text, entry.line)
            draft.fields.pop(field.name, None)
        elif field.name not in draft.unclear:
            draft.fields[field.name] = value


def _absorb(point: Raised, repeat: Raised, *, titled: bool) -> None:
    """Adds a repeat to its point. Where the summary came first, the full entry gives the title."""
    if titled:
        point.title, point.text = repeat.title, text_with(repeat, point)
    else:
        point.text = text_with(point, repeat)
    point.quote = point.quote or repeat.quote
    point.parts = repeat.parts | point.parts
