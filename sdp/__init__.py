"""Structured Dialogue Protocol: one AI model reviews another's work, and a person decides.

The names in `__all__` are the public API. Every module below this one is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sdp.resources import __version__

__all__ = [
    "Discussion",
    "IllegalMove",
    "InputError",
    "Project",
    "RouteBusy",
    "RouteError",
    "SdpError",
    "StoreError",
    "__version__",
    "check_structure",
    "init",
    "play_demo",
    "read_review",
    "report_html",
    "review",
    "run",
    "scan",
    "snapshot",
    "verify_snapshot",
]

if TYPE_CHECKING:
    from sdp.api.file_checks import check_structure, scan, snapshot, verify_snapshot
    from sdp.api.importing import read_review
    from sdp.api.init import init
    from sdp.api.project import Project
    from sdp.demo.play import play_demo
    from sdp.flows.discussion_api import Discussion
    from sdp.flows.review.services.library import review
    from sdp.model.errors import IllegalMove, InputError, SdpError, StoreError
    from sdp.routes.errors import RouteBusy, RouteError
    from sdp.watch.loop import run
    from sdp.web.export import report_html

# Loaded on first use, so that `sdp --help` does not pay for them.
_HOMES = {
    "demo.play": ("play_demo",),
    "model.errors": ("IllegalMove", "InputError", "SdpError", "StoreError"),
    "api.file_checks": ("check_structure", "scan", "snapshot", "verify_snapshot"),
    "api.importing": ("read_review",),
    "api.init": ("init",),
    "api.project": ("Project",),
    "flows.discussion_api": ("Discussion",),
    "flows.review.services.library": ("review",),
    "routes.errors": ("RouteBusy", "RouteError"),
    "watch.loop": ("run",),
    "web.export": ("report_html",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"sdp.{home}"), name)
    raise AttributeError(f"module 'sdp' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
