"""Take the number and the severity tag off the line that opens a finding."""

import re
from typing import NamedTuple

from sdp.importer.ratings.severity import ADVICE, LEVEL, Rating, Scale, strongest
from sdp.importer.text.lines import Form, Line

_DECOR = re.compile(r"[\s:：.、|｜·—–\-\u2190-\u2bff\ufe0f\U0001f300-\U0001faff]*+")
_NAMED = r"(?:issue|finding|bug|problem|concern|weakness|comment|gap|flaw|defect|问题|发现|缺陷|意见)"
_CHINESE = "[一二三四五六七八九十]{1,3}"
_NUMBER = re.compile(
    rf"(?P<named>(?i:{_NAMED})\s?#?(?:[A-Z]?-?\d{{1,3}}(?:\.\d{{1,2}})?"
    rf"|{_CHINESE}))(?=\s?[:：.)、—–(（\[【]| - |$)"
    rf"|(?P<id>(?!P\d)[A-Z]{{1,5}}(?:\d?-[A-Za-z]{{1,4}})?-?\d{{1,3}}(?:\.\d{{1,2}})?)(?=[:：.)、]\D"
    rf"|\s-\s|\s[—–·|(\[]|\s?[（【｜])"
    rf"|\[(?P<boxed>(?!P\d)[A-Z]{{0,5}}-?\d{{1,3}})\](?!\()"
    rf"|#?(?P<plain>\d{{1,3}}(?:\.\d{{1,2}}){{1,2}}(?=\.?\s)|\d{{1,3}}(?=[.)、:：]\D)"
    rf"|[A-H](?=[.)、]\s)|{_CHINESE}(?=、))\)?"
)
_PLACE = re.compile(r"(`[^`]{1,120}`|[\w./-]{1,120}\.\w{1,5}(?::[\d-]{1,12})?)(?::| [-—–|])? ")
_LOOSE_ID = re.compile(r"[A-Z]{1,5}-?\d{1,3}(?=\s)|\d{1,3}(?=\s)")
_BRACKET = re.compile(r"[\[【(（]([^\[\]【】()（）]{1,70})[\]】)）]")
_LEAD = re.compile(r"(.{1,50}?)(?:\s?[:：—–·|｜]|\s--?\s|[.。](?:\s|$)|\s?(?=[(（\[【])|$)")
_SHOUTED = re.compile(r"(?:P\d(?:[-.]\d{1,2})?|[A-Z]{3,10}(?:[ _-]FIX|-\d{1,3})?)\s(?=[^a-z])")
_TRAIL = re.compile(
    r"(?:\s[-—–|·]{1,2}\s|——|\s(?=[🔴🟠🟡🟢🔵⚠])|[.。]\s?(?=(?i:severity|priority):))([^—–|·]{1,40})$"
)
_LISTED = re.compile(r"[,，;；|｜·/]|\s[-—–]\s")
_FIELD = re.compile(
    r"(?:[—–(（\[,;|]|\s-)\s?(?:severity|priority|严重程度|优先级)\s?[:：]\s?([\w -]{1,20})", re.I
)
# A code or a shouted word is a severity even with a word of the reviewer's own after it.
_CODED = re.compile(
    r"(P\d|[A-Z]{3,10})[ -](?!(?i:confiden|certain|effort))(?:[a-z][a-z-]{1,15}|[\u4e00-\u9fff]{2,4})"
)
_CITED = re.compile(r"P\d #\d")  # points to a finding made elsewhere
# In lower case these may describe anything.
_IN_CAPITALS = {"REQUIRED": "must fix", "OBSERVATION": "info", "NOTE": "info"}
_REACH = 300


class Head(NamedTuple):
    title: str  # the line without its number and severity
    rating: Rating | None = None
    key: str = ""  # its number or id
    named: bool = False  # it calls itself a finding: "Issue 3"
    led: bool = False  # severity words open it


def read_head(line: Line, scale: Scale) -> Head:
    text, key, named = line.text, line.ordinal, False
    kept, ratings = "", []
    for _ in range(5):
        text = _undecorated(text)
        if tagged := _leading(text, line, scale):
            ratings.append(tagged[0])
            key, text = _own_number(text[: tagged[1]]) or key, text[tagged[1] :]
        elif number := _NUMBER.match(text):
            key, named = number[number.lastgroup or 0], named or bool(number["named"])
            text = text[number.end() :]
        elif (category := _BRACKET.match(text)) and not text.startswith("(", category.end()):
            kept, text = f"{kept}{category[0]} ", text[category.end() :]
        elif (place := _PLACE.match(text)) and _leading(text[place.end() :], line, scale):
            kept, text = f"{kept}{place[1]}: ", text[place.end() :]
        else:
            break
    titled = line.form is Form.HEADING or (line.form is Form.TEXT and line.bold[:1].isupper())
    if not key and titled and (loose := _LOOSE_ID.match(text)):
        key = loose[0]
    led = bool(ratings)
    text = _without_later_tags(_undecorated(text), line, scale, ratings)
    heading = line.form is Form.HEADING
    if colour := scale.colour(line.text if heading else line.text[:6]):
        ratings.append(colour)
    return Head((kept + text).strip(), strongest(ratings), key, named, led)


def _undecorated(text: str) -> str:
    decor = _DECOR.match(text)
    end = decor.end() if decor else 0
    # The dot of ".env" and the dashes of "--force" belong to their words.
    if text[end : end + 1].isascii() and text[end : end + 1].isalpha():
        end = len(text[:end].rstrip(".-"))
    return text[end:]


def _own_number(tag: str) -> str:
    """Gives the id in a tag such as "P1-2" or "Blocker #3", which is a severity too."""
    found = re.search(r"\w{2,10}[-. ]#?\d{1,3}", tag)
    return found[0] if found else ""


def _leading(text: str, line: Line, scale: Scale) -> tuple[Rating, int] | None:
    if found := _BRACKET.match(text):
        rating = bracketed(found[1], scale)
        return (rating, found.end()) if rating else None
    if (found := _LEAD.match(text)) and (rating := scale.tag(found[1]) or _qualified(found, text, scale)):
        return rating, found.end()
    bold = _undecorated(line.bold)
    if bold and text.startswith(bold) and (rating := scale.tag(bold)) and rating.force > ADVICE:
        return rating, len(bold)
    if text.startswith("`") and (end := text.find("`", 1, 20)) > 0 and text[1:end].isupper():
        return (rating, end + 1) if (rating := scale.tag(text[1:end])) else None
    if (found := _SHOUTED.match(text)) and (rating := scale.tag(found[0])) and rating.force > ADVICE:
        return rating, found.end()
    return None


def _qualified(lead: re.Match[str], text: str, scale: Scale) -> Rating | None:
    """Rates a tag with more words, such as "High / Security: ...". "High latency: ..." is none."""
    marks = ":：—–·|｜-." if "," in lead[1] and len(lead[1].split()) == 2 else ":：—–·|｜-"
    apart = lead[0].rstrip()[-1] in marks and lead.end() < len(text) and len(lead[1].split()) <= 4
    listed = "," not in lead[1] or scale.tag(lead[1].partition(",")[0])
    return bracketed(lead[1], scale) if apart and listed and lead[1] != "NOTE" else None


def bracketed(text: str, scale: Scale) -> Rating | None:
    """Rates what stood in brackets: "High, security" names a severity, "high confidence" does not."""
    text = _IN_CAPITALS.get(text, text)
    parts = (code[1] if (code := _CODED.fullmatch(part.strip())) else part for part in _LISTED.split(text))
    return scale.tag(text) or strongest([rating for part in parts if (rating := scale.tag(part))])


def _without_later_tags(text: str, line: Line, scale: Scale, ratings: list[Rating]) -> str:
    """Takes off a tag that ends the title or the line: "No retry (Major): ...", "No retry - High"."""
    for found in _BRACKET.finditer(text[:_REACH]):
        after = text[found.end() : found.end() + 3].lstrip()
        closes = (
            not after or after[0] in ":：.。—–-([（【" or line.form is Form.HEADING or found[0] in line.bold
        )
        called = found.start() and text[found.start() - 1].isascii() and text[found.start() - 1].isalnum()
        other = (called and found[0][0] in "([") or _CITED.match(found[1])
        if closes and not other and (rating := bracketed(found[1], scale)):
            ratings.append(rating)
            return (text[: found.start()].rstrip() + text[found.end() :]) if scale.tag(found[1]) else text
    tail = text[-60:]
    last = _BRACKET.search(tail.rstrip(".。")[-30:]) if len(text) > _REACH else None
    trail = _TRAIL.search(tail) or (last if last and tail.rstrip(".。").endswith(last[0]) else None)
    if trail and (rating := scale.tag(trail[1])) and (rating.force >= LEVEL or line.form is Form.HEADING):
        ratings.append(rating)
        return text[: text.rindex(trail[0])]
    if (field := _FIELD.search(text[:_REACH])) and (rating := scale.tag(field[1])):
        ratings.append(rating)
    return text
