"""Walks the source below the terminal and MCP for its messages, and for words that are no message yet."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter

from sdp.messages import FOLDER, table

PACKAGE = FOLDER.parent
AREAS = {path.stem for path in (FOLDER / "en").glob("*.json")}
_WORD = re.compile(r"(?<![\w/<.-])[A-Za-z][a-z']*(?![\w/=>(-])")


def codes() -> list[str]:
    return [f"{area}.{name}" for area in sorted(AREAS) for name in table(area, "en")]


@cache
def modules() -> dict[str, ast.Module]:
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in sorted(PACKAGE.rglob("*.py"))}
    own_words = ("cli/", "mcp/", "demo/recordings/")
    return {name: _parsed(path) for name, path in paths.items() if not name.startswith(own_words)}


def _parsed(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes())


def texts(node: ast.AST) -> Iterator[tuple[int, str]]:
    """Each string under the node, with `{}` for its blanks. Docstrings, patterns and asserts are left out."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and re.match(r"re\.|Setting$|(Value|Type|Attribute)Error$", callee(node)):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.lineno, node.value
    elif isinstance(node, ast.JoinedStr):
        yield (
            node.lineno,
            "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in node.values),
        )
        for part in node.values:
            yield from () if isinstance(part, ast.Constant) else texts(part)
    else:
        for child in ast.iter_child_nodes(node):
            yield from texts(child)


def is_prose(text: str) -> bool:
    is_code = re.search(r'\||\(\?|\w="|</|\{[\w-]+: ', text)  # a pattern, markup or a style
    return len(_WORD.findall(text)) >= 3 and " " in text and not is_code


def callee(call: ast.Call) -> str:
    return ast.unparse(call.func)


def calls(tree: ast.AST) -> list[ast.Call]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]


def named_codes(tree: ast.AST) -> list[str]:
    """The codes under the node. One that is put together at run time has `{}` in it."""
    shaped = (
        re.fullmatch(r"(\w+)\.(?!(?:md|exe|html|css|json|docx)$)[\w.{}]+", text) for _, text in texts(tree)
    )
    return [found[0] for found in shaped if found and found[1] in AREAS]


@cache
def error_names() -> set[str]:
    """`SdpError` and all the classes that derive from it."""
    classes = [
        node for tree in modules().values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)
    ]
    names, before = {"SdpError"}, set[str]()
    while names != before:
        before = names
        names = names | {one.name for one in classes if names & {ast.unparse(base) for base in one.bases}}
    return names


def blanks(*wordings: object) -> set[str]:
    """The names of the facts in texts, or in the entries of a table."""
    found = set()
    for one in wordings:
        if isinstance(one, dict):
            found |= blanks(*one.values())
        else:
            found |= {name for _, name, *_ in Formatter().parse(str(one)) if name}
    return found
