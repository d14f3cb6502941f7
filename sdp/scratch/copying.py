"""A scratch copy: the project's files in a temporary folder, with some of them replaced."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sdp.model.errors import InputError
from sdp.scratch.listing import Listing
from sdp.system import real_path

# By place from the top: a file's bytes, or None where there is to be no file.
Overlay = Mapping[Path, bytes | None]


class Copy(NamedTuple):
    original: Path  # the top of the user's project
    top: Path
    beside: Path  # for what is not part of the project; it holds `top`
    venvs: list[Path]

    def counterpart(self, path: Path) -> Path:
        """The place in the copy for a path in the user's project. Any other path stays as it is."""
        real = real_path(path)
        return self.top / real.relative_to(self.original) if real.is_relative_to(self.original) else path


@contextmanager
def scratch_copy(listing: Listing, overlay: Overlay) -> Iterator[Copy]:
    """Makes the copy, and removes it afterwards."""
    with TemporaryDirectory(prefix="sdp-scratch-", ignore_cleanup_errors=True) as folder:
        beside = real_path(folder)
        top = beside / "copy" / listing.top.name
        _copy(listing, top)
        for place, data in sorted(overlay.items(), key=lambda item: item[1] is not None):
            _put(top, place, data)
        yield Copy(listing.top, top, beside, [top / place for place in listing.venvs])


def _copy(listing: Listing, top: Path) -> None:
    for place in listing.folders:
        (top / place).mkdir(parents=True, exist_ok=True)
    for place in listing.files:
        with suppress(FileNotFoundError):  # an editor's or a build's, and gone since
            shutil.copy2(listing.top / place, top / place)
    for place, target in listing.links.items():
        os.symlink(target, top / place)
    # The copy's venv reads the user's packages, and whatever is installed goes into its own folder.
    for place in listing.packages:
        line = f"import site; site.addsitedir({str(listing.top / place)!a})\n"
        (top / place / "zz-sdp-packages.pth").write_text(line, "ascii")


def _put(top: Path, place: Path, data: bytes | None) -> None:
    """Writes or removes one file. One that has these bytes keeps its time, so that a build can skip it."""
    path = top / place
    real = real_path(path.parent) / path.name if data is None else real_path(path)
    if ".." in place.parts or not real.is_relative_to(top):
        raise InputError.of("proof.outside", source=str(place))
    if real.is_file() and not real.is_symlink():
        if real.read_bytes() == data:
            return
        real.chmod(real.stat().st_mode | 0o200)
    if data is None:
        if not real.is_dir():
            real.unlink(missing_ok=True)
        return
    if real.is_dir():
        shutil.rmtree(real)
    real.parent.mkdir(parents=True, exist_ok=True)
    real.write_bytes(data)
