"""Files that the page brings into a running project. An upload replaces the file of its name, or is new."""

from pathlib import Path, PurePosixPath

from sdp.api import internal, project_files
from sdp.api.project import Project
from sdp.flows.agenda.checklist import FILE as CHECKLIST
from sdp.flows.delivery.services.outbox import FOLDER as OUTBOX
from sdp.flows.review.services.library import review
from sdp.messages import Message
from sdp.model.errors import IllegalMove, InputError
from sdp.views.offers import FileInfo
from sdp.web.form import Form
from sdp.web.uploads import Copy, Shelf, Upload, copies, holds, shelf, typed_paths, uploads


def add(project: Project, form: Form) -> None:
    """Adds the uploads and the typed paths to the work.

    The field `instead` names, by an upload's key, the file that it replaces, or "" for none.
    """
    paths, chosen = typed_paths(form), _with_targets(project, form)
    if not paths and not chosen:
        raise InputError.of("page.nothing_chosen")
    copied = copies(project.dir)
    apart = [(one, old) for one, old in chosen if old and not _takes_its_place(one, old, copied)]
    with shelf() as place:

        def bring(*files: Path, name: str = "") -> None:
            replace, encoding = form.get("replace", False), form.get("encoding", "")
            comments = form.get("tex_comments", False)
            project.add(*files, name=name, replace=replace, encoding=encoding, tex_comments=comments)
            place.settle(project.dir)

        named = form.get("name", "") if not chosen else ""
        paths += [_stored(place, one, old) for one, old in chosen if (one, old) not in apart]
        if paths:
            bring(*paths, name=named)
        for upload, old in apart:
            # A document is read from its file again. A text takes the place of the old one's in the work.
            stays = old["kind"] in ("tracked", "read_only")
            bring(place.keep(upload) if stays else place.lend(upload), name=old["name"])


def review_again(project: Project, form: Form) -> dict[str, bool]:
    copied, before = copies(project.dir), project.status()["version"]
    with shelf() as place:
        for upload, old in _with_targets(project, form):
            if not old or not _takes_its_place(upload, old, copied):
                cause = Message("page.not_a_copy")
                raise InputError(cause, Message("page.save_over"), source=upload.name)
            _stored(place, upload, old)
        diff, purpose = form.get("diff", "").strip() or None, form.get("purpose", "")
        review(dir=project.dir, again=True, diff=diff, purpose=purpose, exclude=form.lines("exclude"))
        place.settle(project.dir)
    return {"changed": project.status()["version"] != before}


def add_context(project: Project, form: Form) -> None:
    with shelf() as place:
        if not (paths := place.lent(form)):
            raise InputError.of("page.nothing_chosen")
        project.add_context(*paths, encoding=form.get("encoding", ""))


def edit(project: Project, form: Form) -> None:
    """Takes a text that was edited on the page, as a new version of one file."""
    name = form.need("name")
    if project.status()["version"] != form.get("version", 0):
        raise IllegalMove.of("page.work_changed")
    with shelf() as place:
        text = Upload("", f"edited{PurePosixPath(name).suffix}", form.get("text", "").encode())
        project.add(place.lend(text), name=name)


def attach(project: Project, form: Form) -> None:
    """Leaves a promised document where the reply that it belongs to will find it."""
    name, chosen = form.need("name"), uploads(form)
    if name not in internal.offers(project)["documents"]:
        raise IllegalMove.of("page.not_asked_for", name=name[:80])
    if len(chosen) != 1:
        raise InputError.of("page.one_document", name=name)
    if Path(chosen[0].name).suffix.lower() != Path(name).suffix.lower():
        raise InputError.of("work.other_format", name=name, source=chosen[0].name)
    project_files.put(project, f"{OUTBOX}/{name}", chosen[0].data)


def edit_agenda(project: Project, form: Form) -> None:
    if project_files.written_file(project, CHECKLIST).decode("utf-8", "replace") != form.get("before", ""):
        raise IllegalMove.of("page.agenda_changed")
    project_files.put(project, CHECKLIST, form.need("text").encode())


def _with_targets(project: Project, form: Form) -> list[tuple[Upload, FileInfo | None]]:
    """Each upload, with the file of the work that it replaces."""
    files = {file["name"]: file for file in internal.offers(project)["files"]}
    instead = form.table("instead")
    chosen_as = {path: copy.chosen_as for path, copy in copies(project.dir).items()}
    found: list[tuple[Upload, FileInfo | None]] = []
    for upload in uploads(form):
        namesakes = [
            name
            for name, file in files.items()
            if upload.name.casefold() in map(str.casefold, (Path(name).name, chosen_as.get(file["path"], "")))
        ]
        if upload.key not in instead and len(namesakes) > 1:
            cause = Message("page.namesakes", namesakes=", ".join(namesakes))
            raise InputError(cause, Message("page.say_which"), source=upload.name)
        name = str(instead.get(upload.key, "".join(namesakes)))
        if name and name not in files:
            raise InputError.of("page.no_such_file", name=name[:80])
        if name and any(old is files[name] for _, old in found):
            raise InputError.of("page.two_for_one", name=name)
        found.append((upload, files.get(name)))
    return found


def _takes_its_place(upload: Upload, old: FileInfo, copied: dict[str, Copy]) -> bool:
    """Whether the old file is the page's own copy, or the very file that was chosen."""
    path = Path(old["path"])
    copy = copied.get(old["path"])
    renews = copy is not None and copy.is_untouched() and path.suffix == Path(upload.name).suffix
    return renews or holds(path, upload.data)


def _stored(place: Shelf, upload: Upload, old: FileInfo | None) -> Path:
    if not old:
        return place.keep(upload)
    path = Path(old["path"])
    return path if holds(path, upload.data) else place.renew(path, upload)
