import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any

import click

from sdp.api.find import find_dir
from sdp.cli.console import named_dir, say, tell
from sdp.cli.looping import STOPPED, signals_as_ctrl_c
from sdp.cli.route_options import route_arguments, route_options
from sdp.model.errors import SdpError
from sdp.watch.seating import Seating
from sdp.web.server import Server
from sdp.web.workspace import Workspace


@click.command("ui")
@click.option("--port", default=0, type=click.IntRange(0, 65535), metavar="N", help="[default: a free one]")
@click.option("--no-open", is_flag=True, help="Only print the address.")
@route_options
def command(port: int, no_open: bool, **options: Any) -> None:
    """Paste, watch and decide in a browser. The first line printed is the address; Ctrl-C loses nothing.

    It serves this folder's projects to this computer alone, and watches each one that you open.

    \b
    Example:
      sdp ui
    """
    routes = route_arguments(options)
    Seating(routes["seats"], use_kept=False)  # refuses a bad `--seat` now, and not on the page
    with Server(Workspace(_first_project(), routes), port) as server:
        try:
            with signals_as_ctrl_c():
                say(server.address)
                tell("Whoever has this address can decide at your gates. Stop with Ctrl-C.")
                if not no_open and _has_desktop():
                    threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
                server.serve()
        except KeyboardInterrupt:
            tell(STOPPED)


def _first_project() -> Path | None:
    """The project to open with. With none or several, the page opens on its list."""
    named = named_dir() or os.environ.get("SDP_PROJECT")
    try:
        return find_dir(named)
    except SdpError:
        if named:
            raise
        return None


def _has_desktop() -> bool:
    """Whether there is a desktop. Without one, a text browser would take over the terminal."""
    names = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME")
    return sys.platform != "linux" or any(os.environ.get(name) for name in names)
