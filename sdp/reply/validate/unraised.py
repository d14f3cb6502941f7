"""Finds points that a reply speaks of as its own, and never raises."""

import re
from collections.abc import Iterator, Sequence

from sdp.messages import Message
from sdp.model.kinds import BLOCK, FINDINGS, SUGGEST
from sdp.model.reply import Problem
from sdp.reply.clean.echo import Sent
from sdp.reply.parse.draft import Draft, full_text
from sdp.reply.parse.restore_newlines import masked
from sdp.reply.validate.problems import problem
from sdp.text.prose import ascii_marks, key

_MOST = 10
_FENCE = re.compile(r"`{3,}|~{3,}")
_ONLY_AN_ID = re.compile(r"(?<=see )`([A-Z]+-\d+)`", re.IGNORECASE)
_MENTION = re.compile(r"(?<![A-Za-z-])([A-Z][A-Z-]{1,30})-(\d{1,6})(?!\d)")
_NAME = r"block(?:er)?|suggest(?:ion)?|阻[塞断]项?|建议"
_POINTER = re.compile(rf"(?:\bsee (?!block \d)|见 ?)({_NAME})[- ]?#?(\d{{1,6}})(?![\da-z])", re.IGNORECASE)
# Laid out as a finding, but in a quotation, in a fence or under a short name.
_SET_OUT = re.compile(
    rf"\W{{0,12}}(?P<id>((?i:{_NAME})|[BS](?! ))[- ]?#?(\d{{1,6}}))[*_`\]]{{0,3}} ?(?::|[—–]|- )(?P<title>.*)"
)


def ask_for_findings(drafts: Sequence[Draft], sent: Sent) -> list[Problem]:
    problems = []
    for draft in drafts:
        # What is cut off or has no severity is asked for already, and may be the very finding.
        if draft.cut or not all(point.kind for point in draft.raised):
            continue
        names = [prefix.name for prefix in draft.expect.kind.raises if prefix in FINDINGS]
        missing = _missing(draft, drafts, sent, samples=False)
        for name in names:
            ids = [id for id in missing if id.rpartition("-")[0] == name]
            for id in ids:
                one = problem("missing_part", "finding", point=id, part=name, count=len(ids))
                one.member, one.once = draft.expect.member, True
                problems.append(one)
    return problems


def never_raised(drafts: Sequence[Draft], sent: Sent) -> list[str]:
    """Makes notices of the ids that a reply speaks of and does not raise."""
    missing = (_missing(draft, drafts, sent, samples=True) for draft in drafts)
    return [Message("notice.unraised", ids=", ".join(ids)) for ids in missing if ids]


def _missing(draft: Draft, drafts: Sequence[Draft], sent: Sent, *, samples: bool) -> list[str]:
    expect = draft.expect
    real = {known.id for known in (*expect.asked, *expect.known)} | draft.declined
    real |= {point.id for other in drafts for point in other.raised}
    names = {prefix.name for prefix in expect.kind.raises}
    ids: dict[str, None] = {}
    for name, number, written, title in _spoken_of(draft, samples=samples):
        id = f"{name}-{int(number)}"
        if name in names and id not in real and not _is_quoted(written, title, sent):
            ids[id] = None
        if len(ids) == _MOST:
            break
    return list(ids)


def _is_quoted(written: str, title: str, sent: Sent) -> bool:
    """Whether the id is the work's own: the work has it, and has the words that it heads."""
    if written not in sent.shown_ids:
        return False
    short = written[0] in "BS" and not written[1].isalpha()  # such as a work's own S3
    return short or key(title)[:40] in sent.shown_key


def _spoken_of(draft: Draft, *, samples: bool) -> Iterator[tuple[str, str, str, str]]:
    """Yields each id's name and number, how it was written, and the title that it heads, if any.

    An id in passing in a code sample is the sample's. Inside a new point, a sample that is set out as a
    finding and an id in passing count only with `samples`: they are worth a notice, and no paste.
    """
    own = [full_text(point) for point in draft.raised]
    texts = dict.fromkeys([*draft.loose, *(answer.text for answer in draft.answers.values())], False)
    for text, in_point in (dict.fromkeys(own, True) | texts).items():
        listing = False
        for written in ascii_marks(text).split("\n"):
            listing ^= len(_FENCE.findall(written)) % 2 == 1
            is_code = listing or written.startswith("    ")
            if (found := _SET_OUT.match(written)) and (samples or not (in_point and is_code)):
                yield _full_name(found[2]), found[3], found["id"], found["title"]
            if is_code:
                continue
            line = masked(_ONLY_AN_ID.sub(r"\1", written))
            for found in _POINTER.finditer(line):
                yield _full_name(found[1]), found[2], line[found.start(1) : found.end()], ""
            for found in _MENTION.finditer(line) if samples or not in_point else ():
                yield found[1], found[2], found[0], ""


def _full_name(name: str) -> str:
    return BLOCK.name if name[0] in "Bb阻" else SUGGEST.name
