"""The user's own folders. Routes and memory live there, since a project's folder may be a stranger's."""

import os
from pathlib import Path


def config_dir() -> Path:
    if named := os.environ.get("SDP_CONFIG_DIR"):
        return Path(named).expanduser()
    from platformdirs import user_config_path

    return user_config_path("sdp", appauthor=False)


def save_whole(path: Path, data: bytes) -> None:
    """Writes a file in one step, so that another sdp never reads half of it."""
    new = path.with_name(f".{path.name}.{os.getpid()}")
    new.write_bytes(data)
    new.replace(path)
