"""The files that a user's paths stand for, as a mapping that reads each when it is asked for."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from sdp.checks.formats.document import MAX_FILE_BYTES, too_large
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.text.litter import is_system_litter

MAX_FILES = 10_000


class DiskFiles(Mapping[str, bytes]):
    """Files' bytes, by their paths as the user would type them. Reading one may raise InputError."""

    def __init__(self, paths: Sequence[str | Path], keep: Collection[str] = ()) -> None:
        """`keep` has the own names of files that count even though they look like litter."""
        self.own_names: dict[str, str] = {}  # what each is called once it is handed over
        self.left_out: dict[str, str] = {}  # name to reason
        self._keep = keep
        named = list(dict.fromkeys(map(Path, paths)))
        for path in named:
            if not os.path.lexists(path):
                fix = Message("scan.check_name")
                raise InputError(Message("work.no_such_path"), fix, source=str(path))
            if not path.is_dir():
                self.own_names[path.as_posix()] = path.name
            else:
                self._walk(path, "" if len(named) == 1 else Path(os.path.abspath(path)).name + "/")

    def _walk(self, folder: Path, prefix: str) -> None:
        try:
            paths = sorted(folder.iterdir())
        except OSError:
            self.own_names[folder.as_posix()] = prefix.rstrip("/")  # reading it says why
            return
        for path in paths:
            if (path.name == ".git" or is_system_litter(path.name)) and prefix + path.name not in self._keep:
                self.left_out[path.as_posix()] = Message("left_out.system_file")
            elif os.path.isdir(path) and not path.is_symlink():
                self._walk(path, f"{prefix}{path.name}/")
            else:
                self.own_names.setdefault(path.as_posix(), prefix + path.name)
            if len(self.own_names) > MAX_FILES:
                cause = Message("scan.many_files", most=MAX_FILES)
                raise InputError(cause, Message("scan.name_only_deliverable"), source=str(folder))

    def __iter__(self) -> Iterator[str]:
        return iter(self.own_names)

    def __len__(self) -> int:
        return len(self.own_names)

    def __getitem__(self, name: str) -> bytes:
        if name not in self.own_names:
            raise KeyError(name)
        path = Path(name)
        try:
            if path.is_file():
                if path.stat().st_size > MAX_FILE_BYTES:
                    raise too_large(name)
                return path.read_bytes()
            if path.is_dir() and not path.is_symlink():
                os.listdir(path)
        except OSError as error:
            fix = Message("scan.check_permissions")
            raise InputError(Message("scan.cannot_read", why=error.strerror), fix, source=name) from None
        cause = Message("scan.dead_link" if path.is_symlink() else "work.not_regular")
        raise InputError(cause, Message("scan.put_real_file"), source=name)


class ByOwnName(Mapping[str, bytes]):
    """The same files under the names that they have in a snapshot."""

    def __init__(self, files: DiskFiles) -> None:
        self._files = files
        self._paths: dict[str, str] = {}
        for path, name in files.own_names.items():
            if self._paths.setdefault(name, path) != path:
                cause = Message("scan.same_name", path=self._paths[name])
                raise InputError(cause, Message("scan.name_folders"), source=path)

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def __getitem__(self, name: str) -> bytes:
        return self._files[self._paths[name]]
