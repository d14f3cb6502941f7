"""Starting a project from the page, and the files that the page brings."""

import base64
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PureWindowsPath

from sdp.api.init import init
from sdp.api.project import Project
from sdp.demo.play import start_recorded
from sdp.flows.review.services.library import review
from sdp.model.errors import InputError, SdpError
from sdp.model.settings import COMMON, find_setting
from sdp.web.form import Form


def start(form: Form) -> Project:
    flow, settings, brief = form.get("flow", "review"), form.table("settings"), form.get("brief", "")
    if form.get("demo", False):
        return start_recorded(flow, str(find_setting(COMMON, "mode").parse(settings.get("mode", "full"))))
    with brought(form) as paths:
        if flow == "review":
            return review(*paths, settings=settings)
        name = "-".join(re.findall(r"\w+", brief.lower())[:5])[:40] or flow
        criteria = form.get("criteria", "")
        return init(name, brief=brief, flow=flow, inputs=paths, criteria=criteria, settings=settings)


@contextmanager
def brought(form: Form) -> Iterator[list[Path]]:
    """The paths that were typed, and a file in this folder for each text or upload. A refusal leaves none."""
    paths = [_typed(path) for path in form.texts("paths") if path.strip()]
    contents = {name: _decoded(name, data) for name, data in form.table("uploads").items()}
    if (text := form.get("text", "")).strip():
        contents.setdefault("pasted.md", text.encode())
    made: list[Path] = []
    try:
        paths += [_keep(name, data, made) for name, data in contents.items()]
        yield paths
    except (SdpError, OSError):
        for path in made:
            path.unlink(missing_ok=True)
        raise


def _typed(text: str) -> Path:
    """A typed path, without the quotes that file managers put around it."""
    if "\0" in text:
        raise InputError("a path holds a null character", "Type the path again.")
    path = Path(text.strip().strip("\"'"))
    try:
        return path.expanduser()
    except RuntimeError:  # a name that only opens with a tilde
        return path


def _decoded(name: str, data: object) -> bytes:
    try:
        return base64.b64decode(str(data), validate=True)
    except ValueError:
        raise InputError("this file did not arrive whole", "Choose it again.", source=name[:80]) from None


def _keep(name: str, data: bytes, made: list[Path]) -> Path:
    """Stores an upload, and writes over nothing. A file with the same bytes is the one that was meant."""
    plain = Path(re.sub(r"[^\w .()+-]", "-", PureWindowsPath(name).name).strip(" .")[-60:] or "upload")
    paths = (Path.cwd() / (plain if n == 1 else f"{plain.stem}-{n}{plain.suffix}") for n in count(1))
    while True:
        path = next(paths)
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return path
        if not path.exists() and not path.is_symlink():
            with path.open("xb") as file:
                made.append(path)
                file.write(data)
            return path
