"""Whether a file still parses. Each parser is loaded on first use, and none runs or expands what it reads."""

import ast
import json
import re
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from sdp.messages import Message
from sdp.work.trimming import notebook

MAX_PARSED = 2 * 1024 * 1024  # characters
_MAX_DEPTH = 200
_XML = ("xml", "svg", "xsd", "xsl", "xslt", "xhtml", "plist", "csproj", "xaml", "rss", "atom", "resx")
# These may happen to be valid JSON or XML, and allow more.
_LOOSER = ("jsonc", "json5", "html", "htm", "vue", "svelte", "php", "jsx", "tsx", "js", "md", "txt", "j2")
_DOTTED_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{_MAX_DEPTH}}}""")
_DIRECTIVE = re.compile(
    r"\s*(?:ifn?eq|ifn?def|else|endif|-?s?include|(?:un)?export|undefine|vpath|override)\b"
)
_ASSIGNMENT = re.compile(r"\s*[^\s:=]+\s*[:+?!]{0,3}=")

Parser = Callable[[str], object]  # raises if the text does not parse


class Format:
    """The parsers that accept a file as it is. Its next version must pass them too."""

    def __init__(self, name: str, text: str) -> None:
        parsers = _parsers(name, text) or _by_content(name, text)
        self.unchecked = bool(parsers) and len(text) > MAX_PARSED
        self._parsers = [] if self.unchecked else [parse for parse in parsers if not _fault(parse, text)]
        self.indented = any(parse in self._parsers for parse in (_python_syntax, _yaml, _makefile))

    def fault(self, text: str) -> str:
        """What a parser says against the text, or "" if all accept it."""
        if self._parsers and len(text) > 4 * MAX_PARSED:
            return Message("edit.too_large_to_parse")
        return next(filter(None, (_fault(parse, text) for parse in self._parsers)), "")

    def with_tabs(self, text: str) -> str:
        """Gives a Makefile's recipes the tabs that a chat page turns into spaces."""
        if _makefile not in self._parsers:
            return text
        lines = text.split("\n")
        for at, in_recipe in _stray_lines(lines):
            if in_recipe and lines[at].startswith(" "):
                lines[at] = "\t" + lines[at].lstrip()
        return "\n".join(lines)


def fault_of_new_file(name: str, text: str) -> str:
    """What the parser for such a file says against it, or ""."""
    parsers = _parsers(name, text)
    return _fault(parsers[0], text) if parsers and len(text) <= MAX_PARSED else ""


def _parsers(name: str, text: str) -> list[Parser]:
    path = PurePosixPath(name.lower())
    suffix = path.suffix[1:]
    if suffix in ("py", "pyi", "pyw") or (not suffix and re.match("#!.*python", text)):
        return [_python_syntax, _python]
    if suffix in ("mk", "mak") or path.name in ("makefile", "gnumakefile", "makefile.am", "makefile.in"):
        return [_makefile]
    if suffix == "ipynb" and notebook.is_cells(text):
        return [partial(_cells, before=text)]
    if suffix in _XML:
        return [_xml]
    known: dict[str, list[Parser]] = {
        "json": [_json],
        "geojson": [_json],
        "jsonl": [_json_lines],
        "ndjson": [_json_lines],
        "ipynb": [_json, _notebook],
        "yaml": [_yaml],
        "yml": [_yaml],
        "cff": [_yaml],
        "toml": [_toml],
    }
    return known.get(suffix, [])


def _by_content(name: str, text: str) -> list[Parser]:
    """The parsers to try on a file whose name does not tell its format, such as `.babelrc` or `Pipfile`."""
    suffix, start = PurePosixPath(name.lower()).suffix[1:], text[:2000].lstrip()
    if suffix in _LOOSER:
        return []
    if start.startswith("<"):
        return [_xml]
    if suffix in ("", "lock") and re.search(r'(?m)^\[.*\]\n[\w-]+ = "', start):
        return [_toml]
    return [_json] if start.startswith(("{", "[")) else []


def _fault(parse: Parser, text: str) -> str:
    try:
        parse(text)
    except (RecursionError, MemoryError):
        return Message("edit.too_deep")
    except SyntaxError as error:
        return f"{error.msg}: line {error.lineno}"
    except ValueError as error:
        return " ".join(str(error).split())[:200]
    return ""


def _python_syntax(text: str) -> None:
    _python(text, ast.PyCF_ONLY_AST)


def _python(text: str, flags: int = 0) -> None:
    """Compiles, since only that finds a `return` outside its function."""
    with warnings.catch_warnings(action="ignore"):
        compile(text, "<work>", "exec", flags, dont_inherit=True)


def _json(text: str) -> Any:
    def refuse(word: str) -> None:
        raise ValueError(f"{word} is not JSON")

    return json.loads(text, parse_int=float, parse_constant=refuse)


def _json_lines(text: str) -> None:
    for line in filter(str.strip, text.split("\n")):
        _json(line)


def _notebook(text: str) -> None:
    data = _json(text)
    if not isinstance(data, dict) or not isinstance(data.get("cells"), list):
        raise ValueError("a notebook needs a list of cells")
    if "nbformat" not in data:
        raise ValueError("a notebook needs nbformat")
    for number, cell in enumerate(data["cells"], 1):
        source = cell.get("source") if isinstance(cell, dict) and "cell_type" in cell else None
        if not isinstance(source, str | list) or not all(isinstance(line, str) for line in source):
            raise ValueError(f"cell {number} needs a cell_type, and text as its source")


def _cells(text: str, before: str) -> None:
    """A notebook as the work holds it. Its outputs must stay, and its Python must still parse."""
    old = notebook.parts(before)
    outputs = {part.text for part in old if part.kind == "output"}
    code = [part for part in old if part.kind == "code"]
    is_python = any(
        re.search(r"(?m)^(?:import \w+(?:$| as |,)|from [\w.]+ import |def )", part.text) for part in code
    )
    sound = {part.number for part in code if is_python and not _cell_fault(part.text)}
    for part in notebook.parts(text):
        if part.kind == "output" and part.text not in outputs:
            raise ValueError(
                f"the output of cell {part.number} cannot be edited: edit a cell, or add a [new cell: code]"
            )
        if part.kind == "code" and part.number in sound and (fault := _cell_fault(part.text)):
            raise ValueError(f"cell {part.number}: {fault}")


def _cell_fault(code: str) -> str:
    without_magics = re.sub(r"(?m)^([ \t]*)(?:\w+ ?= ?)?[%!][a-z%].*", r"\1pass", code)
    return "" if code.startswith("%%") else _fault(_python_syntax, without_magics)


def _yaml(text: str) -> None:
    """Reads events only: no alias is expanded, and no tag is built."""
    import yaml

    anchors, depth = set(), 0
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise RecursionError
            if isinstance(event, yaml.AliasEvent) and event.anchor not in anchors:
                raise ValueError(f"the alias *{event.anchor} has no anchor")
            anchors.add(getattr(event, "anchor", None))
    except yaml.YAMLError as error:
        raise ValueError(str(error).replace('in "<unicode string>",', "at")) from None


def _toml(text: str) -> None:
    import tomllib

    if _DOTTED_KEY.search(text):  # tomllib takes quadratic memory for these
        raise RecursionError
    tomllib.loads(text)


def _xml(text: str) -> None:
    from xml.parsers import expat

    def declared(name: str, _: bool, value: str | None, *rest: object) -> None:
        if value and (len(value) > 200 or "&" in value):
            raise ValueError(f"the entity {name} is too long, or holds another")

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = declared
    parser.DefaultHandler = lambda _: None  # with this set, expat leaves entities in text unexpanded
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise ValueError(str(error)) from None


def _makefile(text: str) -> None:
    if stray := _stray_lines(text.split("\n")):
        raise ValueError(f"missing separator, or a recipe without its tab: line {stray[0][0] + 1}")


def _stray_lines(lines: list[str]) -> list[tuple[int, bool]]:
    """The index of each line that is no rule, recipe, setting or directive, and whether a rule is open."""
    stray = []
    in_rule = in_define = continued = False
    for at, line in enumerate(lines):
        skipped, continued = continued or in_define, line.endswith("\\")
        first = line.split()[:2]
        in_define = (in_define or ("define" in first and line[0] != "\t")) and "endef" not in first
        if (
            skipped
            or in_define
            or not first
            or line[0] == "\t"
            or first[0][0] == "#"
            or _DIRECTIVE.match(line)
        ):
            continue
        if in_rule and line[0] == " " and not (_ASSIGNMENT.match(line) and "=" not in first[0]):
            stray.append((at, True))
        elif _ASSIGNMENT.match(line) or ":" in line:
            in_rule = not _ASSIGNMENT.match(line)
        elif "$" not in line and not continued:
            stray.append((at, in_rule))
    return stray
