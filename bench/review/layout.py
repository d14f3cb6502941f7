"""Lays a case out as a git repository that holds nothing of what came later."""

import shutil
from pathlib import Path

from bench.review import files
from bench.review.cases import Case, passages
from bench.review.errors import BenchError
from bench.review.git import git, git_bytes, show


def source(case: Case, repos: Path) -> Path:
    """The whole repository, at REPOS/OWNER/NAME. It is cloned if it is not there."""
    folder = repos.joinpath(*case.repository.removesuffix(".git").split("/")[-2:]).absolute()
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        git(folder.parent, "clone", "--quiet", "--bare", "--", case.repository, folder.name)
    return folder


def lay_out(case: Case, repos: Path, cases: Path) -> None:
    """Makes CASES/ID, unless it is there."""
    if (cases / case.id).exists():
        return
    origin, draft = source(case, repos), (cases / f".{case.id}.new").absolute()
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    git(draft, "init", "--quiet", "--template=", "--initial-branch=main")
    if case.is_prose:
        _commit_document(case, origin, draft)
    else:
        _copy_change(case.commit, origin, draft)
    draft.rename(cases / case.id)


def laid_out(case: Case, cases: Path) -> Path:
    if not (cases / case.id / ".git").is_dir():
        raise BenchError(f"{cases}: the case {case.id} is not laid out here", "Run `lay-out` first.")
    return (cases / case.id).absolute()


def work(case: Case, folder: Path) -> str:
    """What is under review: the document, or `git show`."""
    return files.read(folder / case.document) if case.is_prose else show(folder)


def original(case: Case, origin: Path) -> list[str]:
    """A document's lines before the planting."""
    return "".join(git(origin, "show", f"{case.commit}:{path}") for path in case.paths).split("\n")


def _copy_change(name: str, origin: Path, folder: Path) -> None:
    # Shared objects would be smaller, but would leave the fix within reach of whoever reads the folder.
    commit, parent = git(origin, "rev-parse", f"{name}^{{commit}}", f"{name}^").split()
    listed = git(origin, "rev-list", "--objects", "--missing=print", "--no-walk", commit, parent).split("\n")
    absent = {line[1:] for line in listed if line.startswith("?")}  # a mirror may leave out large files
    objects = "\n".join(line for line in listed if not line.startswith("?")).encode()
    pack = git_bytes(origin, "pack-objects", "--stdout", "--window=0", "--compression=1", given=objects)
    git_bytes(folder, "index-pack", "--stdin", given=pack)
    files.write(folder / ".git/shallow", f"{parent}\n")
    git(folder, "update-ref", "HEAD", commit)
    git(folder, "read-tree", commit)
    entries = (entry.split("\t", 1) for entry in git(folder, "ls-files", "-sz").split("\0") if entry)
    skipped = "".join(f"{path}\0" for about, path in entries if about.split()[1] in absent)
    git(folder, "update-index", "--skip-worktree", "-z", "--stdin", given=skipped)
    git(folder, "checkout-index", "--all", "--index")


def _commit_document(case: Case, origin: Path, folder: Path) -> None:
    lines = original(case, origin)
    end = len(lines)
    parts = [part for flaw in case.flaws for part in passages(flaw)]
    for part in sorted(parts, key=lambda part: -part["first"]):
        if not part["first"] <= part["last"] <= end:
            raise BenchError(
                f"{case.id}: lines {part['first']} to {part['last']} overlap other ones, or do not exist",
                "Mend the list of cases.",
            )
        lines[part["first"] - 1 : part["last"]] = [part["text"]]
        end = part["first"] - 1
    files.write(folder / case.document, "\n".join(lines))
    git(folder, "add", case.document)
    git(folder, "-c", "user.name=Author", "-c", "user.email=author@example.com", "commit", "-qm", "Draft")
