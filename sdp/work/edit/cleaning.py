"""Removes what a chat page adds to a block. What the file has already counts as the work's own text."""

import re
import textwrap
from functools import cached_property
from itertools import pairwise, takewhile
from pathlib import PurePosixPath

from sdp.messages import Message
from sdp.text.endings import PROSE
from sdp.text.fences import FENCE, ends_in_listing, unfenced
from sdp.text.prose import excerpt, without_citations
from sdp.work.edit.indenting import indent

# What a chat page writes above a listing, besides the file's suffix.
_LANGUAGES = (
    "python|javascript|typescript|java|kotlin|swift|rust|ruby|php|perl|go|c|cpp|c\\+\\+|csharp|c#|bash|shell|sh"
    "|powershell|sql|html|css|xml|json|yaml|toml|ini|makefile|dockerfile|markdown|latex|plaintext|text"
)
_GUTTER = re.compile(r" *(\d{1,6})(?: ?[|│:→]|(?=\s)|$)")
_NUMBERED_MARK = re.compile(
    r"[\[【](?:\^?\d{1,3}\^?|[^\W\d]{1,20}[:：] ?\d[^\[\]【】\n]{0,60})[\]】]|turn\d+[a-z]+\d+"
)
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\xa0\xad\u2000-\u200b\u2028-\u202f\u2060-\u2069\ue000-\uf8ff\ufeff\ufffd]"
)
_ODD_INDENT = re.compile("^[ \t]*[\xa0\u2002-\u200a\u202f][ \t\xa0\u2002-\u200a\u202f]*", re.MULTILINE)
_DOTTED_NOTE = re.compile(r"\W*(?:\.\.\.|…) ?\w.*(?:\.\.\.|…)\W*|\W*(?:\.\.\.|…) \w.*")
_ONLY_WORDS = re.compile(r"[^\W\d][\w ]{0,40}[.。]?")


class Cleaner:
    """Cleans the blocks for one file, and keeps a sentence on each thing that it removed or doubts."""

    def __init__(self, name: str, original: str) -> None:
        self._original = original
        self._suffix = PurePosixPath(name.lower()).suffix[1:]
        self._prose = (not self._suffix or f".{self._suffix}" in PROSE) and "makefile" not in name.lower()
        self._language = re.compile(f"{_LANGUAGES}|{re.escape(self._suffix or 'text')}", re.IGNORECASE)
        self.notes: list[str] = []

    @cached_property
    def _own(self) -> set[str]:
        return set(map(str.strip, self._original.split("\n")))

    def passage(self, old: str) -> str:
        """Cleans an edit's old text, which was not found as it is. None of it reaches the file."""
        lines = old.split("\n")
        lines = self._without_labels(unfenced(lines) or lines)
        # One number alone may be the text's, and without it the passage would match the wrong words.
        bare = _without_gutter(lines, "") if sum(bool(line.strip()) for line in lines) > 1 else None
        return without_citations("\n".join(bare or lines))

    def whole(self, text: str) -> str:
        lines = text.rstrip("\n").split("\n")
        text = self._clean(self._unwrapped(lines) or lines, "")
        old, new = set(self._original.split("\n")), set(text.split("\n"))
        if trimmed := sum(line.rstrip() in new for line in old - new if line.strip() and line[-1].isspace()):
            self.notes.append(Message("edit.spaces_lost", trimmed=trimmed))
        return text

    def replacement(self, new: str, old: str, *, wrapped: bool, at: int) -> str:
        """Cleans an edit's new text. `wrapped`: the old half came in a fence that is not the file's."""
        lines = new.split("\n")
        if any(map(FENCE.match, lines)) and (wrapped or not any(map(FENCE.match, old.split("\n")))):
            inside = unfenced(lines)
            if inside is None:
                lines = self._unwrapped(lines) or lines
            elif wrapped or not self._may_be_a_listing(lines[0], at):
                self.notes.append(Message("edit.fence_removed"))
                lines = inside
            else:
                self.notes.append(Message("edit.fence_kept"))
        text = self._clean(lines, old)
        self._note_misfits(text, at)
        return text

    def stray_fence(self, text: str) -> str:
        """A fence in the file's new text that seems to be the chat's, or ""."""
        lines = text.split("\n") if "```" in text else []
        fences = [found for line in lines if line.startswith("```") and (found := FENCE.match(line))]
        if not fences:
            return ""
        if ends_in_listing(lines) and not ends_in_listing(self._original.split("\n")):
            return fences[-1][0]
        sizes = {len(fence[1]) for fence in fences}
        if not self._prose:
            return "" if "```" in self._original else fences[0][0]
        # Four backticks are of use only around three. Alone, they are those of a continued reply.
        bare = not any(fence[2].strip() for fence in fences if len(fence[1]) > 3)
        seam = max(sizes) > 3 and bare and "````" not in self._original
        return "````" if seam and not re.search(r"^````\n(?:(?!````).*\n)*?```(?!`)", text, re.M) else ""

    def _note_misfits(self, text: str, at: int) -> None:
        """Names new lines that do not fit their place in code: its own number, a diff's sign, bare words."""
        number, start = self._original.count("\n", 0, at) + 1, self._original.rfind("\n", 0, at) + 1
        lines = [line for line in text.split("\n") if line.strip()]
        odd = [line for line in lines[:1] if re.match(rf" *L?{number} ?[|│:→]", line)]
        if not self._prose and self._original[start : start + 1] in (" ", "\t"):
            odd += [line for line in lines if line.startswith("+") and "\n+" not in self._original]
            if self._original[at] in " \t":  # the passage has its indentation, so new lines have theirs
                odd += filter(_ONLY_WORDS.fullmatch, lines)
        if odd := [line for line in odd if line.strip() not in self._own]:
            self._note_kept(odd)

    def _note_kept(self, doubts: list[str]) -> None:
        shown = excerpt(" / ".join(dict.fromkeys(doubts)))
        self.notes.append(Message("edit.chat_text_kept", shown=shown))

    def _may_be_a_listing(self, opening: str, at: int) -> bool:
        info = opening.strip("`~ ").lower()
        in_listing = ends_in_listing(self._original[:at].split("\n"))
        return self._prose and info not in ("markdown", "md", self._suffix or "md") and not in_listing

    def _unwrapped(self, lines: list[str]) -> list[str] | None:
        """Gives the inside of a fence that has only a few lines of chat before and after it."""
        fences = [at for at, line in enumerate(lines) if line.startswith("```")]
        inside = unfenced(lines[fences[0] : fences[-1] + 1]) if fences else None
        if not inside:
            return None
        around = [line.strip() for line in (*lines[: fences[0]], *lines[fences[-1] + 1 :]) if line.strip()]
        info = lines[fences[0]].strip("` ").lower()
        if len(around) > 3 or self._own.intersection(around) or lines[fences[0]] in self._own:
            return None
        if self._prose:
            is_the_file = inside[0].strip() == self._original.lstrip().partition("\n")[0].strip() != ""
        else:
            is_the_file = bool(info) or not fences[0] or around[0].endswith((":", "："))
            is_the_file &= not any(mark in line for line in around for mark in ('"""', "'''", "=", "/*"))
        if not is_the_file and not (info in ("markdown", "md") and self._original and not around[1:]):
            return None
        code = "edit.fence_and_more_removed" if around else "edit.fence_removed"
        self.notes.append(Message(code, text=excerpt(" ".join(around))))
        return inside

    def _clean(self, lines: list[str], old: str) -> str:
        bare = self._without_labels(lines)
        if labels := lines[: len(lines) - len(bare)]:
            self.notes.append(Message("edit.labels_removed", labels=excerpt(" / ".join(labels))))
        numberless = _without_gutter(bare, indent(old.lstrip("\n")))
        if numberless and self._are_line_numbers(numberless, old):
            self.notes.append(Message("edit.numbers_removed"))
            bare = numberless
        text = "\n".join(self._without_citations(line) for line in bare)
        if not _ODD_INDENT.search(self._original) and _ODD_INDENT.search(text):
            self.notes.append(Message("edit.spaces_mended"))
            text = _ODD_INDENT.sub(lambda found: re.sub("[^\t]", " ", found[0]), text)
        self._note_doubts(text, old)
        return text

    def _without_labels(self, lines: list[str]) -> list[str]:
        """Removes a language's name from the top, and the buttons that follow it."""
        start = 1 if lines and self._language.fullmatch(lines[0]) and lines[0] not in self._own else 0
        count = len(list(takewhile(self._is_label, lines[start : start + 4])))
        sure = (start and (count or not self._prose)) or (count and lines[0] in ("Copy code", "复制代码"))
        return lines[start + count :] if sure and any(lines[start + count :]) else lines

    def _is_label(self, line: str) -> bool:
        """Whether a new line looks like a button's: a few words, with no mark or digit."""
        if not 0 < len(line) <= 24 or line.count(" ") > 2 or re.search(r"[!-@\[-`{-~。，：]|^\s", line):
            return False
        return not line[0].islower() and not line[1:2].isupper() and line not in self._own

    def _are_line_numbers(self, bare: list[str], old: str) -> bool:
        if any(_GUTTER.match(line) for line in (old or self._original[:2000]).split("\n")):
            return False
        repeats = any(line.strip() in self._own for line in bare if line.strip())
        is_data = self._prose or self._suffix in ("yaml", "yml", "tsv")
        return len(bare) > 1 and (repeats or not is_data)

    def _without_citations(self, line: str) -> str:
        bare = without_citations(line)
        if bare == line or line.strip() in self._own or self._has_citations:
            return line
        self.notes.append(Message("edit.citations_removed"))
        return bare

    @cached_property
    def _has_citations(self) -> bool:
        return without_citations(self._original) != self._original

    def _note_doubts(self, text: str, old: str) -> None:
        """Names what may be the chat's but may as well be meant, and so stays."""
        lines = text.split("\n")
        fresh = [line for line in lines if line.strip() not in self._own]
        doubts = [line for line in fresh if len(line) < 160 and _DOTTED_NOTE.fullmatch(line)]
        doubts += [line for line in fresh if without_citations(line) != line]
        if self._prose and not _NUMBERED_MARK.search(self._original):
            doubts += _NUMBERED_MARK.findall(text)
        if self._prose and self._original and "</" not in self._original:
            doubts += re.findall(r"<[\w:]+ [^<>\n]{1,200}>[^<>\n]{0,200}</[\w:]+>", text)
        if "~~~" not in self._original and len(tildes := [line for line in lines if line == "~~~"]) % 2:
            doubts += tildes
        numbers = [(int(found[1]), line) for line in fresh if (found := _GUTTER.match(line))]
        if not any(map(_GUTTER.match, old.split("\n"))):
            doubts += [line for (one, line), (other, _) in pairwise(numbers) if other == one + 1][:1]
            doubts += [line for _, line in numbers if re.match(r" *\d+(?:  |\t| ?[|│→])", line)][:1]
        if len(lines) > old.count("\n") + 1:
            ends = [lines[0], lines[-1]] if self._original else []
            after = [line for name, line in pairwise(lines) if self._language.fullmatch(name)]
            doubts += filter(self._is_label, ends + after if self._prose else fresh)
            doubts += [line for line in fresh if re.fullmatch(r"[\w .-]{1,20}(?: said:|说：)", line)]
        if doubts:
            self._note_kept(doubts)
        if unseen := sorted(char for char in set(_UNSEEN.findall(text)) if char not in self._original):
            codes = ", ".join(f"U+{ord(char):04X}" for char in unseen[:8])
            self.notes.append(Message("edit.invisible_kept", codes=codes))


def _without_gutter(lines: list[str], margin: str) -> list[str] | None:
    """Removes rising numbers from the start of every line, and leaves the first line at `margin`."""
    found = [_GUTTER.match(line) for line in lines if line.strip()]
    numbers = [int(one[1]) for one in found if one]
    if not found or len(numbers) < len(found) or any(not 0 < b - a < 4 for a, b in pairwise(numbers)):
        return None
    text = textwrap.dedent("\n".join(_GUTTER.sub("", line, 1) if line.strip() else "" for line in lines))
    lacking = margin[len(indent(text.lstrip("\n"))) :]
    return textwrap.indent(text, lacking).split("\n") if text.strip() else None
