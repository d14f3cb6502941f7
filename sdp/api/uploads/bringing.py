"""Uploads that come into a running project. Each replaces the file of its name, or is new."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from sdp.api.moves import adding
from sdp.api.project import Project
from sdp.api.uploads.storing import Staging, Upload, copies, holds, staging
from sdp.messages import Message
from sdp.model.errors import IllegalMove, InputError
from sdp.model.points import PERSON
from sdp.views.offers import FileInfo, file_infos
from sdp.work import names
from sdp.workspace.transaction import Transaction

# By an upload's key, the file of the work that it replaces, or "" for none. Without one, its name decides.
Targets = Mapping[str, str]


def namesakes(project: Project, name: str) -> list[str]:
    """The files of the work that an upload of this name may be the new version of."""
    return _namesakes(project._folder.look(), Upload(name, b""))


def add(
    project: Project,
    paths: Sequence[Path],
    uploads: Sequence[Upload],
    targets: Targets,
    *,
    name: str = "",
    replace: bool = False,
    encoding: str = "",
    tex_comments: bool = False,
) -> None:
    """`Project.add` with uploads beside the paths. All of them come as one version, or none does."""
    if not paths and not uploads:
        raise InputError.of("page.nothing_chosen")
    paths, stand_ins = [path.absolute() for path in paths], {}
    with staging() as place, project._folder.change() as txn:
        for upload, old in _paired(txn, uploads, targets):
            if not old:
                paths.append(place.keep(upload))
            elif path := _in_its_place(txn, place, upload, old):
                paths.append(path)
            else:  # a document is read from its file again later, and a text is not
                stays = old["kind"] in ("tracked", "read_only")
                stand_ins[old["name"]] = place.keep(upload) if stays else place.lend(upload)
        try:
            adding.add(
                txn, paths, "" if uploads else name, PERSON, replace, encoding, tex_comments, stand_ins
            )
        except InputError as error:
            if uploads and error.code == "work.same_lines":  # its advice is for a file changed in place
                raise InputError(error.why, Message("page.redo_on_download")) from None
            raise
        place.settle(project.dir)


@contextmanager
def renewed(project: Project, uploads: Sequence[Upload], targets: Targets) -> Iterator[None]:
    """Writes uploads over the copies that the project reads. An error in the block takes that back."""
    txn = project._folder.look()
    with staging() as place:
        for upload, old in _paired(txn, uploads, targets):
            if not (old and _in_its_place(txn, place, upload, old)):
                raise InputError(Message("page.not_a_copy"), Message("page.save_over"), source=upload.name)
        yield
        place.settle(project.dir)


def edit(project: Project, name: str, text: str, version: int) -> None:
    """Takes the text of one file, edited from this version, as the next version."""
    with staging() as place, project._folder.change() as txn:
        if txn.state.version != version:
            raise IllegalMove.of("page.work_changed")
        edited = place.lend(Upload(f"edited{Path(name).suffix}", text.encode()))
        adding.add(txn, [edited], name, PERSON, False, "", False)


def _files(txn: Transaction) -> dict[str, FileInfo]:
    return {file["name"]: file for file in file_infos(txn, txn.work())}


def _namesakes(txn: Transaction, upload: Upload) -> list[str]:
    chosen_as = {path: copy.chosen_as for path, copy in copies(txn.files.dir).items()}
    return [
        name
        for name, file in _files(txn).items()
        if names.namesakes(upload.name, [name, chosen_as.get(file["path"], name)])
    ]


def _paired(
    txn: Transaction, uploads: Sequence[Upload], targets: Targets
) -> list[tuple[Upload, FileInfo | None]]:
    """Each upload, with the file of the work that it replaces."""
    files = _files(txn)
    pairs: list[tuple[Upload, FileInfo | None]] = []
    for upload in uploads:
        meant = [targets[upload.key]] if upload.key in targets else _namesakes(txn, upload)
        if len(meant) > 1:
            cause = Message("page.namesakes", namesakes=", ".join(meant))
            raise InputError(cause, Message("page.say_which"), source=upload.name)
        if (name := "".join(meant)) and name not in files:
            raise InputError.of("page.no_such_file", name=name[:80])
        if name and any(old is files[name] for _, old in pairs):
            raise InputError.of("page.two_for_one", name=name)
        pairs.append((upload, files.get(name)))
    return pairs


def _in_its_place(txn: Transaction, place: Staging, upload: Upload, old: FileInfo) -> Path | None:
    """The old file's path, if it is the very file that was chosen, or a copy that now holds the upload."""
    path, copy = Path(old["path"]), copies(txn.files.dir).get(old["path"])
    if holds(path, upload.data):
        return path
    is_ours = copy and copy.is_untouched() and path.suffix == Path(upload.name).suffix
    return place.renew(path, upload) if is_ours else None
