"""Seeded edits of a document's text. Like a model, they cannot see where its fields, links or runs are."""

import re
from typing import NamedTuple

KINDS = (
    "word",
    "number",
    "cut",
    "clause",
    "phrase",
    "phrase",
    "sentence",
    "raised",
    "split",
    "add",
    "remove",
)

_MARKS = re.compile(
    r"\[(?:(?:foot|end)note|comment|picture|not shown:|merged with|header|footer|text box)[^\]]*\](?:: )?"
    r"|\$[^$]+\$|~~"
)
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}\s*|(?:\[[^\]]*\]|\$[^$]+\$|[\^_]\{[^{}]*\}|[^\s\u3040-\u9fff])+\s*")
_LABEL = re.compile(r" *(#+ )?(\S{1,12} )?")


class Seed(NamedTuple):
    kind: str
    line: str
    new_line: str
    quote: str
    shown: str  # the paragraph, as Writer has it
    wanted: list[str]  # the paragraphs that Writer should have in its place


def plain(text):
    """The words of a paragraph, without what the reader adds."""
    return " ".join(re.sub(r"[\^_]\{([^{}]*)\}", r"\1", _MARKS.sub("", text)).split())


def seeds(text, paragraphs, rng, count):
    """Edits of different lines, each in a paragraph that can be told from all others among Writer's."""
    lines, found = text.split("\n"), []
    order = [at for at, line in enumerate(lines) if line and text.count(line) == 1]
    rng.shuffle(order)
    taken = set()
    for at in order:
        line = lines[at]
        part = rng.choice(
            re.split(r"^\| | \| | \|$|<br>", line)[1:-1] if line.startswith("| ") else line.split("<br>")
        )
        label = _label(part, paragraphs)
        if (
            label is None
            or line.count(part) != 1
            or len(_WORD.findall(part[len(label) :])) < 4
            or at in taken
        ):
            continue
        is_whole = part == line and not line.startswith("[")
        kind = rng.choice(KINDS if is_whole and not label else KINDS[:8] + KINDS[9:] * is_whole)
        quote, new = _edit(kind, part[len(label) :], rng)
        new_part = "\n\n".join((label if kind == "add" or not n else "") + one for n, one in enumerate(new))
        wanted = [plain(one) for one in new if plain(one)]
        found.append(Seed(kind, line, line.replace(part, new_part), quote, plain(part[len(label) :]), wanted))
        taken |= {at - 2, at + 2} if kind in ("add", "remove", "split") else set()
        if len(found) == count:
            break
    return found


def _label(part, paragraphs):
    """What the reader put before the paragraph's own words, or None if Writer has not just one like it."""
    found = _LABEL.match(part)
    for end in (0, found.end(1), found.end()):
        if end >= 0 and paragraphs.count(plain(part[end:])) == 1:
            return part[:end]
    return None


def _edit(kind, text, rng):
    """A quote, and the paragraphs that take the text's place."""
    words = _WORD.findall(text)
    numbers = [at for at, word in enumerate(words) if re.search(r"\d", word)]
    at = rng.choice(numbers) if kind == "number" and numbers else rng.randrange(len(words))
    at = max(at, 1) if kind == "split" else at
    new = f"{rng.choice(['revised', 'Überholt', 'R&D <new>', '修订'])} {rng.randrange(100, 999)}"
    length = {"cut": rng.randint(1, 3), "phrase": rng.randint(4, 12), "clause": 0, "split": 0}.get(kind, 1)
    left, old, right = "".join(words[:at]), "".join(words[at : at + length]), "".join(words[at + length :])
    quote = "".join(words[max(0, at - 3) : at + length + 3]).strip()
    if kind in ("sentence", "add", "remove"):
        sentence = f"This was {new}, and now says so."
        ends = {"sentence": [f"{text} {sentence}"], "add": [text, sentence], "remove": []}
        return "".join(words[-8:]).strip(), ends[kind]
    if kind == "split":
        return quote, [left.rstrip(), right]
    middle = {
        "number": re.sub(r"\d", lambda digit: str((int(digit[0]) + 1) % 10), old) if numbers else f"{new} ",
        "cut": "",
        "clause": f"(as {new}) ",
        "phrase": f"as {new} puts it in other words ",
        "raised": "10^{6} CO_{2} ",
    }.get(kind, f"{new} ")
    return quote, [(left + middle + right).rstrip()]
