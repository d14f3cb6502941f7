"""What the page gives to be saved, by the last step of its address."""

import io
import json
import zipfile
from collections.abc import Callable

from sdp.api import project_files
from sdp.api.project import Project
from sdp.model.errors import IllegalMove


def _snapshot(project: Project, name: str) -> bytes:
    if not (names := project_files.written(project)[0]):
        raise IllegalMove.of("page.no_snapshot")
    return _zipped({name.partition("/")[2]: project_files.written_file(project, name) for name in names})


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
    "docx": lambda project, name: project.docx(name),
    "md": lambda project, name: project.report()["markdown"].encode("utf-8", "replace"),
    "json": lambda project, name: _json(project.report()),
    "comment": lambda project, name: project.comment().encode("utf-8", "replace"),
    "github": lambda project, name: _json(project.github_review()),
    "sarif": lambda project, name: _json(project.sarif()),
    "github-sarif": lambda project, name: _json(project.sarif(github=True)),
}
