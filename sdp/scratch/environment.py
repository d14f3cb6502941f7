"""The environment of a command in a scratch copy: no keys, and no path that leads back to the project."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from sdp.scratch.copying import Copy

# Beyond these, a variable is handed on only if it names folders, as JAVA_HOME does and no key can.
_HARMLESS = re.compile(
    r"(?:\w*PATH|PATHEXT|COMSPEC|SYSTEMDRIVE|HOMEDRIVE|OS|PROCESSOR_ARCHITECTURE|NUMBER_OF_PROCESSORS|USER"
    r"|USERNAME|LOGNAME|SHELL|LANG|LANGUAGE|LC_[A-Z]+|TZ|CI|CC|CXX|PYTHONUTF8|PYENV_VERSION|RUSTUP_TOOLCHAIN)"
)
_NEVER = re.compile(r"(?:SDP|GIT)_\w*|(?:OLD)?PWD|\w*(?:KEY|TOKEN|SECRET|PASSW|CREDENTIAL)\w*")


def environment(copy: Copy, files: Iterable[Path]) -> dict[str, str]:
    """The variables for a command. `files` are those of the work, by their place from the top."""
    env = {
        name: os.pathsep.join(_in_copy(copy, part) for part in value.split(os.pathsep))
        for name, value in os.environ.items()
        if _is_handed_on(name.upper(), value)
    }
    startup = copy.beside / "startup"
    startup.mkdir(exist_ok=True)
    shutil.copyfile(Path(__file__).with_name("redirect.py"), startup / "sitecustomize.py")
    # Ahead of a copy of the package that was installed without `-e`.
    sources = {up for file in files if file.suffix == ".py" for up in file.parents if up.name == "src"}
    roots = [copy.top / up for up in sorted(sources) if not (copy.top / up / "__init__.py").exists()]
    search = [str(startup), *map(str, roots), env.get("PYTHONPATH")]
    return env | {
        "PYTHONPATH": os.pathsep.join(filter(None, search)),
        "PYTHONDONTWRITEBYTECODE": "1",  # else it would be written into the user's venv
        "PYTHONIOENCODING": "utf-8",
        "SDP_ORIGINAL": str(copy.original),
        "SDP_COPY": str(copy.top),
        "GIT_CEILING_DIRECTORIES": str(copy.beside),
        "NO_COLOR": "1",
    }


def _is_handed_on(name: str, value: str) -> bool:
    if _NEVER.fullmatch(name):
        return False
    parts = value.split(os.pathsep)
    return bool(_HARMLESS.fullmatch(name)) or all(os.path.isabs(p) and os.path.isdir(p) for p in parts)


def _in_copy(copy: Copy, text: str) -> str:
    moved = copy.counterpart(Path(text)) if os.path.isabs(text) else None
    return str(moved) if moved and moved.is_relative_to(copy.top) and moved.exists() else text
