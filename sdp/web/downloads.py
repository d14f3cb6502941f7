"""What the page gives to be saved, by the last step of its address."""

import io
import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from sdp.api import project_files
from sdp.api.project import Project
from sdp.model.errors import IllegalMove


def _snapshot(project: Project, name: str) -> bytes:
    if not (names := project_files.written(project)[0]):
        raise IllegalMove.of("page.no_snapshot")
    return _zipped({name.partition("/")[2]: project_files.written_file(project, name) for name in names})


def _draft(project: Project, name: str) -> bytes:
    """The deliverable as it stands, with its manifest."""
    with TemporaryDirectory() as scratch:
        project.deliverable().snapshot(folder := Path(scratch, "draft"))
        files = (path for path in sorted(folder.rglob("*")) if path.is_file())
        return _zipped({path.relative_to(folder).as_posix(): path.read_bytes() for path in files})


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def _json(data: object) -> bytes:
    return json.dumps(data, indent=2).encode()


DOWNLOADS: dict[str, Callable[[Project, str], bytes]] = {
    "work": project_files.work_file,
    "written": project_files.written_file,
    "snapshot": _snapshot,
    "draft": _draft,
    "docx": lambda project, name: project.docx(name),
    "md": lambda project, name: project.report()["markdown"].encode("utf-8", "replace"),
    "json": lambda project, name: _json(project.report()),
    "comment": lambda project, name: project.comment().encode("utf-8", "replace"),
    "github": lambda project, name: _json(project.github_review()),
    "sarif": lambda project, name: _json(project.sarif()),
    "github-sarif": lambda project, name: _json(project.sarif(github=True)),
}
