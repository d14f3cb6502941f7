"""Which encoding do bytes without a byte-order mark have?

charset-normalizer needs a paragraph or so of evidence, and a reply often has one curly quote or two
Chinese words. So each likely encoding gets a cost, roughly the bits of surprise in its reading, and the
cheapest wins. The library is asked when no reading looks like language.
"""

import codecs
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import islice

_ASCII, _FREQUENT, _COMMON, _UNCOMMON, _RARE, _BROKEN = 4.5, 7.0, 11.0, 16.0, 22.0, 26.0
_CUT_SHORT = 10.0
_GLUED = 3.0  # a Chinese character that touches a Latin letter
_MOJIBAKE = 8.0  # Western text seldom holds a run, such as Ã©, that is also a UTF-8 character
_HINTED = 12.0
_LANGUAGE = 7.0  # the most that real text costs for each byte

_MARKS = "’“”‘–—…•\xa0"
_SIGNS = "°€£©®™×§«»±·µ½²³¿¡→←≤≥≈✓"
_LATIN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ"
_CJK_MARKS = "，。、：；！？（）「」『』《》【】“”‘’…—・ー～\u3000"
_SHARED = "的一是不了在有人我他中大上到要以可也你能出就用生作行方成多如都同定分好小其些主理本文件性建通修改"
_SIMPLIFIED = _SHARED + "这个们来为说时会对过发后没现问题还进样开实数据应该险议缓存需错误试"
_TRADITIONAL = _SHARED + "這個們來為說時會對過發後沒現問題還進樣開實數據應該險議緩存需錯誤試"
_KOREAN = "이다는의에을를하가고지한로기서은사도리자시있어니대수정인나해것그합습"

# Stretches of bytes past ASCII, with the neighbours that may be part of them.
_EVIDENCE = re.compile(rb"[\x00-\x7f]?(?:[\x80-\xff]{1,200}[\x00-\x7f]{0,2}){1,200}")


def guess(data: bytes, hint: str) -> str:
    hint = "gbk" if hint == "gb18030" and _fits(data, "gbk") else hint
    hinted = not hint.startswith("utf") and _fits(data, hint)
    if data.isascii():
        return hint if hinted else "utf-8"
    valid = _fits(data, "utf-8")
    if valid and not hinted:
        return "utf-8"
    sample = b" ".join(found[0] for found in islice(_EVIDENCE.finditer(data), 1000))[:6000]
    if valid:
        # Some GBK words, such as 状态, are valid UTF-8 by accident.
        known = hint in _READINGS and _cost(sample, hint) < _cost(sample, "utf-8")
        return hint if known else "utf-8"
    if _plainly_utf8(sample):
        return "utf-8"
    if hinted and hint not in _READINGS:
        return hint
    return _cheapest(data, sample, hint)


def guess_utf16(data: bytes) -> str:
    """The byte order in which the data reads as text, or ""."""
    for codec in sorted(("utf-16-le", "utf-16-be"), key=lambda codec: -_ascii_count(data, codec)):
        text, plain = data.decode(codec, "ignore"), _ascii_count(data, codec)
        if not plain or re.search(r"[\x00-\x06\x0e-\x19]", text):
            continue
        likely = sum(_any_script(char) <= _COMMON for char in text if not char.isascii())
        if plain >= 0.5 * len(text) or plain + likely >= 0.9 * len(text):
            return codec
    return ""


def _ascii_count(data: bytes, codec: str) -> int:
    return len(data.decode(codec, "ignore").encode("ascii", "ignore"))


def _fits(data: bytes, codec: str) -> bool:
    try:
        data.decode(codecs.lookup(codec).name)  # empty data would pass under any name
    except (UnicodeError, LookupError):
        return False
    return True


def _plainly_utf8(sample: bytes) -> bool:
    kept = sample.decode("utf-8", "ignore")
    return _utf8_characters(sample) >= 4 * max(1, len(sample) - len(kept.encode("utf-8")))


def _utf8_characters(sample: bytes) -> int:
    return sum(not char.isascii() for char in sample.decode("utf-8", "ignore"))


def _cheapest(data: bytes, sample: bytes, hint: str) -> str:
    costs = {codec: _cost(sample, codec) + prior for codec, (prior, _) in _READINGS.items()}
    costs["cp1252"] += _MOJIBAKE * _utf8_characters(sample)
    if hint in costs:
        costs[hint] -= _HINTED
    best = min(costs, key=costs.__getitem__)
    if len(sample) >= 40 and costs[best] > _LANGUAGE * len(sample):
        from charset_normalizer import from_bytes

        match = from_bytes(data).best()
        if match and not match.encoding.startswith("utf"):
            return match.encoding
    return "gb18030" if best == "gbk" and not _fits(data, "gbk") and _fits(data, "gb18030") else best


def _cost(sample: bytes, codec: str) -> float:
    text = sample.decode("gb18030" if codec == "gbk" else codec, "replace")
    price = _READINGS[codec][1]
    total = 0.0
    for index, char in enumerate(text):
        if char.isascii():
            total += _ASCII
        elif char == "\ufffd":
            total += _CUT_SHORT if codec == "utf-8" and index == len(text) - 1 else _BROKEN
        else:
            around = text[max(index - 1, 0) : index] + text[index + 1 : index + 2]
            letters = sum(other.isascii() and other.isalpha() for other in around)
            total += price(char) + _company(char, letters)
    return total


def _company(char: str, letters: int) -> float:
    """Accented letters stand beside plain ones; Chinese characters seldom do."""
    if not char.isalpha():
        return 0.0
    if char < "\u0250":
        return 0.0 if letters else 6.0
    return _GLUED * letters


def _western(char: str) -> float:
    if char in _MARKS:
        return 4.0
    if char in _LATIN:
        return 6.0
    return 8.0 if char in _SIGNS or char.lower() in _LATIN else 14.0


def _eastern(codec: str, frequent: str, common: range, uncommon: range) -> Callable[[str], float]:
    """Each national standard lists its everyday characters first, so a code says how common one is."""

    @cache
    def price(char: str) -> float:
        kana = "\u3041" <= char <= "\u30fa" and codec in ("cp932", "euc_jp")
        if kana or char in frequent or char in _CJK_MARKS:
            return _FREQUENT
        raw = char.encode(codec, "ignore")
        code = int.from_bytes(raw)
        if len(raw) == 2 and raw[1] < 0xA1 and codec in ("gbk", "cp949"):
            return _RARE
        if code in common or "\uff01" <= char <= "\uff9f":
            return _COMMON
        if code in uncommon or unicodedata.category(char)[0] in "SP":
            return _UNCOMMON
        return _RARE

    return price


_chinese = _eastern("gbk", _SIMPLIFIED, range(0xB0A1, 0xD7FA), range(0xD8A1, 0xF7FF))
_big5 = _eastern("cp950", _TRADITIONAL, range(0xA440, 0xC67F), range(0xC940, 0xF9D6))
_japanese = _eastern("cp932", "", range(0x889F, 0x9873), range(0x989F, 0xEAA5))
_korean = _eastern("cp949", _KOREAN, range(0xB0A1, 0xC8FF), range(0))


def _any_script(char: str) -> float:
    if char in _MARKS or char in _SIGNS or char.lower() in _LATIN:
        return _western(char)
    if "\u0410" <= char <= "\u044f" or "\U0001f300" <= char <= "\U0001faff":
        return _FREQUENT
    return min(_chinese(char), _big5(char), _japanese(char), _korean(char), _UNCOMMON)


# Each codec's head start for being the likelier one, and its price for a character.
_READINGS: dict[str, tuple[float, Callable[[str], float]]] = {
    "utf-8": (0.0, _any_script),
    "cp1252": (0.0, _western),
    "gbk": (0.0, _chinese),
    "cp932": (1.0, _japanese),
    "cp950": (5.0, _big5),
    "euc_jp": (9.0, _eastern("euc_jp", "", range(0xB0A1, 0xCFD4), range(0xD0A1, 0xF4A7))),
    "cp949": (9.0, _korean),
}
