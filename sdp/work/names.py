"""Names of files: the user's paths as the work records them, and the names that a model writes."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from pathlib import Path, PurePosixPath

from sdp.system import real_path

_RESERVED = re.compile(
    r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?|git~\d|\.(git|hg|svn|jj)"
)
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WRAPPING = " \t`'\"“”‘’「」《》*<>:："


def locate(cwd: Path, path: Path) -> Path:
    """Makes a path absolute, following links to folders. A link to a file stays as the user named it."""
    path = cwd / path
    return real_path(path) if os.path.isdir(path) else real_path(path.parent) / path.name


def from_root(root: Path, path: Path) -> str:
    inner = str(path).removeprefix(f"{root}{os.sep}")
    if inner != str(path) and ".." not in inner:  # the common case, and many times quicker
        return inner.replace(os.sep, "/")
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def on_disk(root: Path, place: str) -> Path:
    return Path(os.path.normpath(root / place))


def is_outside(place: str) -> bool:
    return place == ".." or place.startswith("../") or os.path.isabs(place)


def escaped(name: str) -> str:
    """The name with control characters written as escapes, so that it can be printed and stored."""
    return _UNSAFE.sub(lambda found: f"\\x{ord(found[0]) & 0xFF:02x}", name)


def project_name(words: str) -> str:
    name = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", words))[:40].strip("-") or "work"
    return f"{name}-review" if _RESERVED.fullmatch(name) else name


def bare_name(written: str) -> str:
    """A name without the quotes, Markdown and remarks that a model puts around it."""
    name = written.strip(_WRAPPING)[:1100]
    if link := re.fullmatch(r"\[([^\]]+)\]\([^)]*\)", name):
        name = link[1]
    name = re.sub(r"(?: \(|（)[^()（）/]*[)）]$|:\d+(?:-\d+)?$", "", name)
    name = re.sub(r"(?i)^(?:file|文件)[:：]", "", name).strip(_WRAPPING)
    name = (
        re.sub(r"\\(?=[-.*])|\\(?=_(?!_init))", "", name) if not re.match(r"\.+\\|.*\\\.\.", name) else name
    )
    return re.sub(r"^(\./+)+", "", name.replace("\\", "/"))


def leaves_work(name: str) -> bool:
    """Whether the name points out of the work, or into a repository's own folder."""
    parts = name.lower().split("/")
    return bool(re.match(r"/|~/|[A-Za-z]:", name)) or ".." in parts or ".git" in parts


def fit_for_new_file(name: str) -> bool:
    """Whether a file of this name can be made on Linux, macOS and Windows, and is not sdp's own."""
    parts = name.split("/")
    if leaves_work(name) or not name.isprintable() or re.search(r'[<>:"|?*\\]', name) or len(name) > 1000:
        return False
    if parts[0].lower() == "workspace" or parts[-1].lower() == "project_state.yaml":
        return False
    return all(
        0 < len(part.encode("utf-8")) <= 255 and part[-1] not in ". " and not _RESERVED.fullmatch(part)
        for part in parts
    )


def name_key(name: str) -> str:
    """A key that is equal for names which some file systems take for the same."""
    return unicodedata.normalize("NFC", name).casefold()


def same_name(name: str, names: Collection[str]) -> list[str]:
    return [name] if name in names else [other for other in names if name_key(other) == name_key(name)]


def namesakes(path: str, names: Iterable[str]) -> list[str]:
    """The names that end in the same file name as this path, whatever their folders."""
    return [other for other in names if name_key(Path(other).name) == name_key(Path(path).name)]


def near_names(name: str, names: Collection[str]) -> list[str]:
    """The files that a shortened or lengthened name may stand for, by the closest likeness that any has."""
    wanted = name_key(name).rstrip(".,;。")
    likenesses: list[Callable[[str], bool]] = [
        lambda other: not wanted or other == wanted or f"a/{other}" == wanted or f"b/{other}" == wanted,
        lambda other: other.endswith("/" + wanted) or wanted.endswith("/" + other),
        lambda other: wanted in (PurePosixPath(other).stem, os.path.splitext(other)[0]),
    ]
    for like in likenesses:
        if found := [other for other in names if like(name_key(other))]:
            return found
    return []
