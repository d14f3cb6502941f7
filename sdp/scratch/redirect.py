"""Makes Python import a project's modules from the scratch copy, whatever an editable install says.

This file is copied beside the scratch copy as `sitecustomize.py`, and runs in the project's own Python, which
may be old and has no sdp.
"""

from __future__ import annotations

import os
import sys
from importlib import import_module
from importlib.util import spec_from_file_location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType


class Redirect:
    """A finder that asks the others, and moves what they find in the original into the copy."""

    def __init__(self, original: str, copy: str) -> None:
        self.original, self.copy = original, copy
        prefixes = (os.path.realpath(prefix) for prefix in (sys.prefix, sys.base_prefix))
        self.pythons = [prefix for prefix in prefixes if _holds(original, prefix)]

    def moved(self, path: str) -> str:
        real = os.path.realpath(path)
        installed = "site-packages" in real.split(os.sep) or any(_holds(one, real) for one in self.pythons)
        if installed or not _holds(self.original, real) or _holds(self.copy, real):
            return path
        return self.copy + real[len(self.original) :]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        path = path and [self.moved(folder) for folder in path]
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec and spec.has_location and spec.origin and self.moved(spec.origin) != spec.origin:
                moved = self.moved(spec.origin)
                if not os.path.exists(moved):
                    raise ModuleNotFoundError(f"No module named {name!r}", name=name)
                return spec_from_file_location(name, moved)
            if spec:
                return spec
        return None


def _holds(folder: str, path: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder + os.sep))


def _start() -> None:
    if "SDP_ORIGINAL" in os.environ:
        redirect = Redirect(os.environ["SDP_ORIGINAL"], os.environ["SDP_COPY"])
        sys.path[:] = [redirect.moved(entry) if entry else entry for entry in sys.path]
        sys.meta_path.insert(0, redirect)
    # This module hides the system's own of that name, which some Pythons need.
    sys.path[:] = [entry for entry in sys.path if entry != os.path.dirname(__file__)]
    ours = sys.modules.pop(__name__)
    try:
        import_module(__name__)
    except ImportError:
        sys.modules[__name__] = ours


if __name__ == "sitecustomize":
    _start()
