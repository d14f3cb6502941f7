"""Goes through a LaTeX paper in TeX's order, and finds its inputs, pictures, bibliographies and citations.

Macros with plain arguments are expanded. Of a condition, both branches are read.
"""

import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.work import Work
from sdp.text.endings import LATEX_MAIN
from sdp.work.names import on_disk
from sdp.work.trimming.tex_comments import LITERAL, without_comments

MADE_BY_MACRO = Message("left_out.macro_name")

_MOST_CHARS = 30_000_000  # read in all, since macros can expand without end
_DEEPEST = 30
_STYLE_CHARS = 12_000
_LITERAL = re.compile(rf"{LITERAL}|\\[\\%]|%.*")
_COMMAND = re.compile(r"\\(?:begin\{(overpic)\}|([a-zA-Z@]+)\*?)")
_OPTION = re.compile(r"\s*(?:\[((?:[^\[\]{}]|\{[^{}]*\}){0,1000})\]|<[\d,+-]+>)")
_BARE = re.compile(r'[ \t]+("[^"\n]+"|[\w./\\-]+)')
_DEFINED = re.compile(r"\s*\{?\s*\\([a-zA-Z@]+)\s*\}?((?:#\d)*)")
_CITATION = re.compile(
    r"\\(?:[a-zA-Z]{0,20}[cC]ite[a-zA-Z]{0,20}|bibentry)\*?"
    r"((?:\s*(?:\[[^\]]{0,300}\]|[<(][^>)]{0,300}[>)]|\{[^{}]*\})){1,40})"
)
_FILE_NAME = re.compile(r"[{=]\s*(\w[\w./-]{0,200}\.[A-Za-z]\w{1,4})\s*[},]")
_OPEN = re.compile(r"\s*\{")
_BRACE = re.compile(r"\\.|[{}]")

_DEFINITIONS = {"newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "NewDocumentCommand"}
_DEFINITIONS |= {"def", "gdef", "edef", "xdef"}
_INPUTS = ("input", "include", "InputIfFileExists", "includestandalone", "subfile", "subfileinclude")
_IMPORTS = ("import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom")
_STYLES = {"usepackage": ".sty", "RequirePackage": ".sty", "documentclass": ".cls", "LoadClass": ".cls"}
_LISTINGS = {"lstinputlisting": 1, "verbatiminput": 1, "VerbatimInput": 1, "inputminted": 2}
_BY_PRODUCTS = (
    ".aux",
    ".bbl",
    ".bcf",
    ".blg",
    ".fdb_latexmk",
    ".fls",
    ".lof",
    ".log",
    ".lot",
    ".out",
    ".toc",
)
_GRAPHICS = (
    "includegraphics",
    "adjincludegraphics",
    "includepdf",
    "includesvg",
    "overpic",
    "plotone",
    "epsfbox",
)
_FORMATS = (".pdf", ".png", ".jpg", ".jpeg", ".PDF", ".PNG", ".JPG", ".JPEG", "", ".eps", ".svg")


class Picture(NamedTuple):
    path: Path
    file: Path  # that asks for it
    words: str  # by which it does
    pages: range  # of a PDF, from 0


class _Macro(NamedTuple):
    arguments: int
    default: str | None  # of the first, if that is optional
    body: str


class _Place(NamedTuple):
    file: Path
    imported: tuple[Path, ...] = ()  # the folders of the open imports, the innermost first
    open_: tuple[object, ...] = ()  # the files and macros that are being read
    call: str = ""  # the outermost macro, as the file has it


class _Text:
    """A text, and how far it has been read."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def options(self) -> list[str]:
        return [found[1] or "" for found in iter(lambda: self.take(_OPTION), None)]

    def group(self) -> str:
        """The next argument in braces, or "" if there is none."""
        if not self.take(_OPEN):
            return ""
        depth = 1
        for brace in _BRACE.finditer(self.text, self.at):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                start, self.at = self.at, brace.end()
                return self.text[start : brace.start()]
        self.at = len(self.text)  # as for TeX, one that is never closed takes all the rest
        return ""


class Paper:
    """What one paper brings. `read` gives a file's text, or "" if it has none or is not to be read."""

    def __init__(self, main: Path, read: Callable[[Path], str]) -> None:
        self.pictures: list[Picture] = []
        self.bibliographies: list[Path] = []
        self.cited: set[str] = set()
        self.not_followed: dict[str, str] = {}  # the command, and why
        self.mentioned: dict[Path, None] = {}  # files that any command names, such as a plot's data
        self.main, self._read, self._room = main, read, _MOST_CHARS
        self._macros = {"jobname": _Macro(0, None, main.stem)}
        self._graphics: list[str] = []
        self._only: list[str] | None = None
        self._hooks: dict[str, _Place] = {}  # redefined macros that the class calls, such as the title's
        self._file(main, _Place(main))
        for name, place in list(self._hooks.items()):
            self._walk(self._macros[name].body, place)

    def _file(self, path: Path, place: _Place) -> None:
        if path not in place.open_:
            text = _LITERAL.sub(" ", without_comments(self._read(path)))
            self._walk(text, _Place(path, place.imported, (*place.open_, path)))

    def _walk(self, source: str, place: _Place) -> None:
        self._room -= len(source) + 100
        if self._room < 0 or len(place.open_) > _DEEPEST:
            self.not_followed[Message("left_out.further_inputs")] = Message("left_out.too_deep")
            return
        for citation in _CITATION.finditer(source):
            self.cited.update(re.findall(r"[^\s,{}]+", " ".join(re.findall(r"\{[^{}]*\}", citation[1]))))
        named = (self._find([name], place) for name in dict.fromkeys(_FILE_NAME.findall(source)))
        self.mentioned |= dict.fromkeys(filter(os.path.isfile, named))
        text = _Text(source)
        while self._room > 0 and (command := _COMMAND.search(source, text.at)):
            text.at, name = command.end(), command[1] or command[2]
            if name in _DEFINITIONS:
                self._define(name, text, place)
            elif not self._bring(name, text, place) and name in self._macros:
                self._call(name, text, place, command.start())

    def _define(self, how: str, text: _Text, place: _Place) -> None:
        if not (defined := text.take(_DEFINED)):
            return
        count, default, *_ = [*text.options(), None, None]
        arguments = int(count) if count and re.fullmatch("[0-9]", count) else defined[2].count("#")
        if how == "NewDocumentCommand":
            kinds = text.group()
            arguments, default = kinds.count("m"), "" if kinds.lstrip()[:1] in ("o", "O") else None
            arguments += default is not None
        self._macros[name := defined[1]] = _Macro(arguments, default, text.group())
        if not arguments and (how == "renewcommand" or "@" in name):
            self._hooks[name] = place._replace(open_=(name,))

    def _call(self, name: str, text: _Text, place: _Place, start: int) -> None:
        macro = self._macros[name]
        self._hooks.pop(name, None)
        if "\\" in macro.body and name not in place.open_:
            given = [] if macro.default is None else [*text.options(), macro.default][:1]
            given += [text.group() for _ in range(macro.arguments - len(given))]
            by_sign = {f"#{number}": argument for number, argument in enumerate(given, 1)}
            self._room -= macro.body.count("#") * max(map(len, given), default=0)
            if self._room > 0:
                body = re.sub(r"#\d", lambda sign: by_sign.get(sign[0], sign[0]), macro.body)
                call = place.call or text.text[start : text.at]
                # An argument may use the macro again; its own body may not.
                inner = name if f"\\{name}" in macro.body else None
                self._walk(body, place._replace(open_=(*place.open_, inner), call=call))

    def _bring(self, name: str, text: _Text, place: _Place) -> bool:
        """Follows a command that names a file. False for any other."""
        if name in _INPUTS or name in _IMPORTS:
            self._input(name, text, place)
        elif name in _GRAPHICS:
            self._picture(name, text, place)
        elif name in _STYLES:
            for style in self._names(name, text):
                if os.path.isfile(path := self._find([style + _STYLES[name]], place)):
                    self._file(path, place)
        elif name in _LISTINGS:
            text.options()
            if target := self._expanded(name, [text.group() for _ in range(_LISTINGS[name])][-1]):
                self._read(self._find([target], place))
        elif name in ("bibliography", "addbibresource"):
            for stem in self._names(name, text):
                path = self._find([stem.removesuffix(".bib") + ".bib"], place)
                compiled = self.main.with_suffix(".bbl")  # all that an arXiv source has
                self.bibliographies.append(next(filter(os.path.isfile, (path, compiled)), path))
        elif name == "graphicspath":
            self._graphics = re.findall(r"\{([^{}]*)\}", self._with_macros(text.group()))
        elif name == "includeonly":
            self._only = self._names(name, text)
        else:
            return False
        return True

    def _input(self, command: str, text: _Text, place: _Place) -> None:
        text.options()
        folder = text.group() if command in _IMPORTS else ""
        bare = text.take(_BARE) if command == "input" else None
        name = bare[1] if bare else text.group()
        if not (target := self._expanded(command, posixpath.join(folder, name) if name else "")):
            return
        if command == "include" and self._only is not None and target not in self._only:
            self.not_followed[f"\\include{{{target}}}"] = Message("left_out.includeonly")
            return
        inner = place if command.startswith("sub") or command in _INPUTS else _Place(self.main)
        path = self._find([target] if target.endswith(".tex") else [target + ".tex", target], inner)
        if command in _IMPORTS or command.startswith("subfile"):
            below = self._with_macros(name).count("/") if command in _IMPORTS else 0
            place = place._replace(
                imported=(path.parents[min(below, len(path.parents) - 1)], *place.imported)
            )
        self._file(path, place)

    def _picture(self, command: str, text: _Text, place: _Place) -> None:
        options, written = ",".join(text.options()), text.group()
        if target := self._expanded(command, written):
            stems = [folder + target for folder in ("", *self._graphics)]
            # pdfLaTeX converts an EPS, and leaves the result beside it.
            twins = [stem.removesuffix(".eps") + "-eps-converted-to.pdf" for stem in stems]
            twins += [stem[:-4] + end for stem in stems if stem.endswith(".eps") for end in (".pdf", ".png")]
            names = [*twins, *(stem + suffix for suffix in _FORMATS for stem in stems)]
            page = re.search(r"\bpage\s*=\s*([1-9][0-9]{0,3})", options)
            first = int(page[1]) - 1 if page else 0
            pages = range(2000) if command == "includepdf" and "pages" in options else range(first, first + 1)
            path = self._find(names, place, otherwise=target)
            self.mentioned.pop(self._find([target], place), None)  # its twin may go in its place
            self.pictures.append(Picture(path, place.file, place.call or written, pages))

    def _names(self, command: str, text: _Text) -> list[str]:
        text.options()
        written = text.group()
        names = self._with_macros(written) if command in _STYLES else self._expanded(command, written)
        return [name for name in map(str.strip, names.split(",")) if name]

    def _expanded(self, command: str, written: str) -> str:
        """A file's name with its macros expanded, or "" with a note if one is unknown."""
        name = self._with_macros(written)
        if re.search(r"[\\#\x00]", name):
            self.not_followed[f"\\{command}{{{' '.join(written.split())[:100]}}}"] = MADE_BY_MACRO
            return ""
        return re.sub(r'[{}"]', "", name).strip()

    def _with_macros(self, text: str) -> str:
        def value(use: re.Match[str]) -> str:
            macro = self._macros.get(use[1])
            return macro.body if macro and not macro.arguments and len(macro.body) < 300 else use[0]

        for _ in range(5):
            text = re.sub(r"\\([a-zA-Z@]+)\s*", value, text[:3000])
        return text

    def _find(self, names: Sequence[str], place: _Place, otherwise: str = "") -> Path:
        """The file that LaTeX would find, else the place where it looks first."""
        folders = [*place.imported, self.main.parent, place.file.parent]
        places = (folder / name for folder in folders for name in names)
        return Path(
            os.path.normpath(next(filter(os.path.isfile, places), folders[0] / (otherwise or names[0])))
        )


def why_not_style(text: str) -> str:
    """Why a style or class file is not brought, or "" for one of the author's own macros."""
    code = without_comments(text)
    is_layout = len(re.sub(r"[%\s]", "", code)) > _STYLE_CHARS or "\\@startsection" in code
    return Message("left_out.style_file") if is_layout else ""


def is_tex_support_file(path: Path, of_papers: Collection[Path]) -> bool:
    """Whether a file beside a paper is a bibliography's style, a class's source, or left by a run of TeX."""
    if path.suffix in (".bst", ".bbx", ".cbx", ".dbx"):
        return any(other.parent == path.parent for other in of_papers)
    sources = (
        (".cls", ".sty") if path.suffix in (".dtx", ".ins") else LATEX_MAIN * (path.suffix in _BY_PRODUCTS)
    )
    return any(path.with_suffix(suffix) in of_papers for suffix in sources)


def by_path(work: Work, root: Path) -> dict[Path, str]:
    """The work's texts, under the paths of the user's files."""
    read = work.files.keys() & work.sources.keys()
    return {on_disk(root, work.sources[name].path): text for name, text in work.files.items() if name in read}


def papers(texts: Mapping[Path, str]) -> Iterator[Paper]:
    """The papers among texts that were read already. With no main file, each LaTeX file counts as one."""
    files = [path for path in texts if path.suffix.lower() in LATEX_MAIN]
    for main in [path for path in files if "\\documentclass" in texts[path]] or files:
        yield Paper(main, lambda path: texts.get(path, ""))
