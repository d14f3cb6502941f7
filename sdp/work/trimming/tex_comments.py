r"""LaTeX without its comments.

A comment leaves its `%`, so TeX would read the text in the same way, and each line keeps its number.
`\iffalse … \fi`, a `comment` environment and what follows `\end{document}` count as comments.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Where a per cent sign starts no comment.
LITERAL = (
    r"\\(?:verb|lstinline|Verb)\*?(?:\[[^\]\n]{0,200}\])?(?P<sign>[^\w\s{])[^\n]{0,300}?(?P=sign)"
    r"|\\(?:url|href|nolinkurl|path|lstinline|mintinline\{\w+\})\{[^{}\n]{0,2000}\}"
    r"|\\begin\{(?P<listing>(?i:\w{0,20}(?:verbatim|listing)|minted|alltt|filecontents)\*?)\}"
    r"(?s:.*?)(?:\\end\{(?P=listing)\}|\Z)"
)
_TOKEN = re.compile(
    rf"{LITERAL}|\\let\s*\\[a-zA-Z@]+[\s=]*\\iffalse|\\[\\%]"
    r"|(?P<hidden>%.*|\\iffalse(?![a-zA-Z@])|^[ \t]*\\begin\{comment\}|^\\end\{document\})",
    re.MULTILINE,
)
# Commands such as \ifthenelse take arguments, and have no \fi.
_BRANCH = re.compile(
    r"\\[\\%]|%.*|\\newif\s*\\\w+|\\(fi|else|iffalse|iftrue|if(?!f\b)[a-zA-Z@]*+(?!\{))(?![a-zA-Z@])"
)


class Hidden(NamedTuple):
    mark: str
    text: str


class Line(NamedTuple):
    shown: str
    whole: str | None  # None for the later lines of a block, all of which its first line holds
    hidden: list[Hidden]


def without_comments(whole: str) -> str:
    return "\n".join(line.shown for line in lines_of(whole))


def lines_of(whole: str) -> list[Line]:
    rows: list[list[str | Hidden]] = [[]]
    for piece in _pieces(whole):
        first, *later = piece.split("\n") if isinstance(piece, str) else [piece]
        rows[-1].append(first)
        rows += [[one] for one in later]
    lines = []
    for row in rows:
        shown = "".join(one if isinstance(one, str) else one.mark for one in row)
        raw = "".join(one if isinstance(one, str) else one.text for one in row)
        lines.append(Line(shown, raw, [one for one in row if isinstance(one, Hidden)]))
        if not shown.endswith(r"\end{document}"):
            lines += [Line("%", None, [])] * raw.count("\n")
    return lines


def _pieces(whole: str) -> Iterator[str | Hidden]:
    """The text, cut into what is shown and what is not."""
    done, at, unclosed = 0, 0, set[str]()
    while token := _TOKEN.search(whole, at):
        at, opening = token.end(), (token["hidden"] or "").lstrip()
        if opening.strip("% \t") and opening not in unclosed:
            start = at - len(opening)
            mark, at = ("%", at) if opening[0] == "%" else _block(whole, opening, at)
            if not mark:
                unclosed.add(opening)  # so that many of them take no quadratic time
            elif whole[start:at] != mark:
                yield from (whole[done:start], Hidden(mark, whole[start:at]))
                done = at
    yield whole[done:]


def _block(whole: str, opening: str, at: int) -> tuple[str, int]:
    """The mark for a block that is not typeset, and where it ends. No mark if it has no end."""
    if opening == r"\end{document}":
        return opening, len(whole.rstrip())
    if opening == r"\begin{comment}":
        end = whole.find(closing := r"\end{comment}", at)
        return (opening + closing, end + len(closing)) if end >= 0 else ("", at)
    depth = 1
    for branch in _BRANCH.finditer(whole, at):
        depth += {None: 0, "else": 0, "fi": -1}.get(branch[1], 1)
        if depth == (branch[1] == "else"):
            return opening + branch[0], branch.end()
    return "", at
