"""Finds definitions in source code, and the function or section around a line, in any language.

It goes by the words that open a definition and by indentation, so it needs no parser.
"""

import re
from collections.abc import Iterator, Sequence

from sdp.text.endings import LATEX_MAIN, PLAIN_MARKDOWN

_OPENERS = "def|class|fn|func|function|sub|proc|fun|struct|union|enum|trait|interface|impl|type|macro_rules!"
_DECLARERS = f"{_OPENERS}|typedef|module|mod|record|object|macro|define|const|static|let|var|val|local"
_STATEMENT = (
    r"(?:if|else|elif|for|while|switch|match|case|return|catch|with|await|yield|new|throw|do|not|assert)\b"
)
_KEYWORD_OPENS = re.compile(rf"\s*(?:[\w()]+ ){{0,4}}(?:{_OPENERS})(?:<.*?>)?[ *]+[\w($]")
# C, Java, shell, and methods in JavaScript: a name, its parameters, and then a body.
_SIGNATURE = re.compile(rf"\s*(?!{_STATEMENT})[\w$~][\w$ \t*&:<>,\[\]~]*\(")
_ASSIGNED_FUNCTION = re.compile(r"\s*[\w$. ]+[=:] *(?:async )?(?:function\b|\(.*\) *=> *\{)")
_MAY_OPEN = re.compile(rf"\(|\b(?:{_OPENERS})")  # a quick test before the slow ones
_HEADING = re.compile(r"#{1,6} \S|\\(?:chapter|(?:sub)*section)\b")
_CLOSER = re.compile(r"[)\]}]|(?:end\w*|fi|done|esac)\b")
_ASIDE = re.compile(r"#|//|/?\*|@|--|\w+:$")  # comments, decorators, the preprocessor and labels
_LONGEST_LINE = 400  # a longer one is data or minified
_LONGEST_SIGNATURE = 12  # lines


def enclosing(name: str, lines: Sequence[str], at: int) -> int | None:
    """The index of the line that opens the function, class or section in which line `at` stands."""
    above = range(min(at, len(lines)) - 1, max(-1, at - 2000), -1)
    if name.lower().endswith((*PLAIN_MARKDOWN, *LATEX_MAIN, ".txt")):  # where `_HEADING` fits
        return next((index for index in above if _HEADING.match(lines[index])), None)
    depth = next((_indent(line) for line in lines[at : at + 5] if line.strip()), 0)
    for index in above:
        line = lines[index].strip()
        if line and _indent(lines[index]) < depth and not (_ASIDE.match(line) or line[0] in "{)"):
            if _opens_body(lines, index):
                return index
            depth = _indent(lines[index])
    return None


def definitions(lines: Sequence[str], name: str) -> Iterator[range]:
    """The lines of each definition of the name, with the comment above it."""
    word = rf"(?<![\w$]){re.escape(name)}(?![\w$])"
    declared = re.compile(
        rf"\s*(?:[\w()#]+ +){{0,4}}#?(?:{_DECLARERS})(?:<.*?>)?[ *]+"
        rf"(?:\(.*?\) *|\w+[.:])?{word}(?! +\*|[ *]+\w+[;,)=])"
    )
    assigned = re.compile(rf"(?:[\w*<>\[\]]+[ *]+){{0,5}}{word}(?:\[.*?\])? *(?::[^=]+)?=(?!=)")
    called = re.compile(rf"[^(]*{word} *(?:<.*?>)? *(?:\(|[=:] *(?:async )?(?:function\b|\())")
    for at, line in enumerate(lines):
        if (
            name in line
            and len(line) <= _LONGEST_LINE
            and (
                declared.match(line)
                or assigned.match(line)
                or (called.match(line) and _opens_body(lines, at))
            )
        ):
            yield range(_comment_start(lines, at), end_of(lines, at))


def definition_starts(lines: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    """For each function, class or type: where its comment begins, its own line, and its indentation."""
    for at, line in enumerate(lines):
        if _MAY_OPEN.search(line, 0, _LONGEST_LINE) and _opens_body(lines, at):
            yield _comment_start(lines, at), at, _indent(line)


def uses(lines: Sequence[str], name: str) -> list[int]:
    """The indexes of the lines that hold the name as a whole word."""
    word = re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])")
    return [at for at, line in enumerate(lines) if len(line) <= _LONGEST_LINE and word.search(line)]


def end_of(lines: Sequence[str], start: int) -> int:
    """The index after the last line of the definition that opens at `start`."""
    depth, end = _indent(lines[start]), start + 1
    for at in range(start + 1, len(lines)):
        line = lines[at].strip()
        if not line or (_indent(lines[at]) <= depth and _ASIDE.match(line)):
            continue
        if _indent(lines[at]) > depth or line[0] == "{" or line.startswith("where"):
            end = at + 1
        elif not _CLOSER.match(line) or _indent(lines[at]) < depth:
            break
        elif line[0] == ")" and not line.endswith((";", ",")):  # the end of a long signature
            end = at + 1
        else:
            return at + 1
    return end


def _opens_body(lines: Sequence[str], at: int) -> bool:
    line = lines[at]
    if len(line) > _LONGEST_LINE:
        return False
    if _KEYWORD_OPENS.match(line) or _ASSIGNED_FUNCTION.match(line):
        return not line.rstrip().endswith(";")
    if not _SIGNATURE.match(line):
        return False
    text, depth = "\n".join(one[:_LONGEST_LINE] for one in lines[at : at + _LONGEST_SIGNATURE]), 0
    for bracket in re.finditer(r"[()]", text):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bool(re.match(r"[\w :<>,.\[\]|-]{0,100}\s{0,80}\{", text[bracket.end() :]))
    return False


def _comment_start(lines: Sequence[str], at: int) -> int:
    """Where the comment, decorators or return type directly above a definition begin."""
    start = at
    while start > max(0, at - 12) and (line := lines[start - 1].strip()):
        return_type = start == at and re.fullmatch(r"[\w *]+", line) and not _CLOSER.match(line)
        if not (return_type or _ASIDE.match(line)) or line.startswith(("#define", "#include")):
            break
        start -= 1
    return start


def _indent(line: str) -> int:
    line = line[:_LONGEST_LINE].expandtabs(8)
    return len(line) - len(line.lstrip())
