"""The text under an id, read as a new point or as an answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sdp.model.kinds import QUOTE, REPRODUCER, WHY, Field, Prefix, Word
from sdp.model.reply import Raised
from sdp.model.request import Known
from sdp.reply.clean.blocks import FENCE
from sdp.reply.clean.echo import PLACEHOLDER, Sent
from sdp.reply.clean.no_findings import after_nothing, is_none
from sdp.reply.clean.scan import Line
from sdp.reply.parse.grammar import label, labels
from sdp.reply.parse.hedges import takes_back
from sdp.reply.parse.outline import Entry
from sdp.reply.parse.plain_yes import opens_with_sign
from sdp.reply.parse.restore_newlines import masked
from sdp.reply.parse.status import LABEL, gives_another, mentions, split_status
from sdp.text.prose import ascii_marks, key

_IN_MARKS = re.compile(r'[*_]?(?:"(.+)"|`([^`]+)`|\'(.+)\')[*_]?(?:[.,]?| ?([(—–-].*))', re.DOTALL)
_TWO_QUOTES = re.compile(r'"([^"]*)"(?= ?(?:and|but|vs\.?|versus|[,;/…]|\.\.\.|和|与) ?")')
_STATUS_LINE = re.compile(r"\W{0,8}(?:status|状态)", re.IGNORECASE)


def without_placeholders(lines: Sequence[Line], sent: Sent) -> list[Line]:
    """Removes the skeleton's placeholders from the lines."""
    kept = []
    for line in lines:
        text = line.text
        if "<" in text and not line.fenced:
            text = sent.without_placeholders(text)
            if text == line.text or len(key(text)) > 12:  # in a sentence, `<file name>` is the model's own
                text = line.text
            else:
                text = text.strip() if key(text) else ""
        if text or line.fenced:
            kept.append(line._replace(text=text))
    return kept


def is_blank(text: str) -> bool:
    """Whether the text is only punctuation, or a few words in angle brackets."""
    rest = PLACEHOLDER.sub(lambda found: found[0] if found[0].count(" ") > 5 else "", text)
    return key(rest) in ("", "todo", "tbd")


def says_none(point: Raised) -> bool:
    return (
        not point.quote
        and is_none(point.title)
        and not any(not is_none(text) for name, text in point.parts.items() if name != WHY.name)
    )


def beside_none(point: Raised, prefix: Prefix, *, required: bool) -> str | None:
    """Gives what a point that is no finding says besides "none", or None if it is a real point."""
    given = {name for name, text in point.parts.items() if not is_none(text)}
    # "No change needed" is a real decision, or a real claim where it comes with a claim's lines.
    meant = required or prefix.standing or any(p.required and p.name in given for p in prefix.parts)
    rest = after_nothing(point.title, prefix, content=not meant)
    if rest is None:
        return None
    empty = tuple(f"{p.name}:" for p in prefix.parts if p.words or p.name not in given)
    return "\n".join([rest, point.quote, *(t for t in point.text.split("\n") if not t.startswith(empty))])


def read_point(entry: Entry, kind: str, parts: Sequence[Field]) -> Raised:
    point = Raised("", kind, "", reply_line=entry.line)
    text: list[str] = []
    for part, lines in _sections(entry.lines, parts):
        said = "\n".join(line.text for line in lines).strip()
        if part is None:
            titled = bool(lines) and not lines[0].fenced
            point.title = lines[0].text if titled else ""
            text += [line.text for line in lines[titled:]]
        elif part == QUOTE and not point.quote:
            point.quote, rest = _quotation(lines)
            text += rest
        elif said:
            point.parts[part.name] = f"{point.parts.get(part.name, '')[:20000]}\n{said}".strip()
            is_code = part == REPRODUCER and lines[0].fenced  # a fence needs a line of its own
            text.append(f"{part.name}:\n{said}" if is_code else f"{part.name}: {said}")
    point.text = "\n".join(text).strip()
    if entry.tag and key(entry.tag) not in (key(kind), *map(key, map(str, entry.ids))):
        point.text = f"({entry.tag})\n{point.text}".strip() if point.title else point.text
        point.title = point.title or entry.tag
    if not point.title:
        point.title = next(iter(point.parts.values()), point.text or point.quote).split("\n")[0]
    return point


def _sections(lines: Sequence[Line], parts: Sequence[Field]) -> list[tuple[Field | None, list[Line]]]:
    known = labels(parts)
    names = "|".join(
        re.escape(name)
        for part in parts
        for name in (part.name, *part.also)
        if not name.isascii() or name == part.name
    )
    joined = re.compile(rf"(?<=[^-*+•#\s] )(?:{names or '(?!)'}):")
    sections: list[tuple[Field | None, list[Line]]] = [(None, [])]
    for line in lines:
        if line.fenced or line.text.startswith(">"):
            sections[-1][1].append(line)
            continue
        cuts = [0, *(found.start() for found in joined.finditer(masked(line.text))), len(line.text)]
        for at in range(len(cuts) - 1):
            piece = line.text[cuts[at] : cuts[at + 1]].strip()
            # "Fix: the order" as a point's first words is its title.
            found = label(piece, known)
            if found and (found.exact or len(sections) > 1 or sections[0][1]):
                sections.append((found.field, []))
                piece = found.rest
            if piece:
                sections[-1][1].append(line._replace(text=piece))
    return sections


def _quotation(lines: Sequence[Line]) -> tuple[str, list[str]]:
    """Splits the lines into the quoted words, without their marks, and the lines that follow."""
    texts = [line.text for line in lines]
    if not texts:
        return "", []
    if lines[0].fenced and FENCE.match(texts[0]):
        end = next((at for at, line in enumerate(lines) if not line.fenced), len(lines))
        return "\n".join(text for text in texts[:end] if not FENCE.match(text)).strip(), texts[end:]
    end = 1
    open_marks = ascii_marks(texts[0]).count('"') % 2
    while end < len(texts) and (open_marks or texts[end].startswith(">")):
        open_marks = (open_marks + ascii_marks(texts[end]).count('"')) % 2
        end += 1
    quote = "\n".join(text.removeprefix(">").strip() for text in texts[:end]).strip()
    if (two := _TWO_QUOTES.match(ascii_marks(quote))) and two[1]:
        return quote[slice(*two.span(1))], [quote[two.end() :].strip(), *texts[end:]]
    found = _IN_MARKS.fullmatch(ascii_marks(quote)) if len(quote) < 5000 else None
    if not found:
        return ("" if is_none(quote) else quote), texts[end:]
    inner = next(quote[slice(*found.span(group))] for group in (1, 2, 3) if found[group])
    return inner, ([quote[found.start(4) :]] if found[4] else []) + texts[end:]


def own_words(entry: Entry, known: Known, sent: Sent) -> tuple[list[str], int]:
    """Gives an answer's lines less the point's own text, and how many of them may be a title."""
    theirs = {key(line) for line in (known.text, *known.text.split("\n"))} - {""}
    title = known.text.split("\n")[0].strip()
    texts: list[str] = []
    titles = entry.titles
    for at, line in enumerate(entry.lines):
        text = line.text
        if key(text) in theirs or (not texts and text.startswith(">") and text in sent.lines):
            titles -= at < entry.titles
            continue
        if not texts and len(title) > 15 and text.startswith(title) and text[len(title) :][:1] in ".: —–":
            after = text[len(title) :]
            text = after.lstrip(".:—–- ") if title.endswith((".", "?")) or not after[1:2].islower() else text
        texts.append(text)
    if key("".join(texts)) in theirs:
        texts = []
    if entry.tag and key(entry.tag) not in theirs:
        return [entry.tag, *texts], titles + 1
    return texts, titles


class Stance(NamedTuple):
    statuses: list[Word]
    hedged: bool
    reason: str  # the answer's other words
    before: str  # what stands above the first status
    plain: bool  # each status stands alone


def find_status(texts: Sequence[str], titles: int, words: Sequence[Word]) -> Stance:
    """Finds the statuses that an answer gives, and how plainly."""
    found: list[Word] = []
    hedged, reason, before, plain = False, [], "\n".join(texts), True
    for at, text in enumerate(texts):
        labelled = LABEL.match(ascii_marks(text))
        if at > titles and not labelled:
            reason.append(text)
            continue
        word, rest, alone = split_status(text, words)
        reason.append(rest)
        if word:
            before, plain = before if found else "\n".join(texts[:at]), plain and alone
            found.append(word)
            below = "\n".join([rest, *texts[at + 1 : at + 20]]) if texts[at + 1 :] else ""
            hedged = hedged or (bool(below) and takes_back(word.word, ascii_marks(f". {below[:4000]}")))
            if word.settles and below:
                signed = not rest and opens_with_sign(below)  # a sign on the word's own line was judged above
                against = signed or gives_another(word, ascii_marks(below[:4000]), words)
                hedged, plain = hedged or (against and not word.needs_reason), plain and not against
        # A title may hold such a word in another sense: "A fixed timeout is too short".
        short = len(text.split()) <= 3
        if (
            not word
            and mentions(text, words)
            and (short or _STATUS_LINE.match(text) or (not found and at >= titles))
        ):
            hedged = True
    return Stance(list(dict.fromkeys(found)), hedged, "\n".join(reason), before, plain)
