"""How a reproducer in each language is run."""

import re
import sys
from pathlib import Path

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.scratch.copying import Copy
from sdp.system import find_program

_ON_WINDOWS = sys.platform == "win32"
# The names that fences give it, the file's ending, and the commands of which the first that is there runs it.
_LANGUAGES = (
    (("python", "python3", "py"), ".py", ("python", "python3") if _ON_WINDOWS else ("python3", "python")),
    (("sh", "bash", "shell", "zsh", "console"), ".sh", ("bash", "sh")),
    (("javascript", "js", "node", "cjs", "mjs"), ".cjs", ("node",)),
    (("typescript", "ts"), ".ts", ("tsx", "node")),
    (("ruby", "rb"), ".rb", ("ruby",)),
    (("perl", "pl"), ".pl", ("perl",)),
    (("php",), ".php", ("php",)),
    (("powershell", "pwsh", "ps1"), ".ps1", ("pwsh -File", "powershell -ExecutionPolicy Bypass -File")),
    (("bat", "batch", "cmd"), ".cmd", ("cmd /d /q /c",)),
)
_ES_MODULE = re.compile(r"^(?:import|export) ", re.MULTILINE)
_FILE = "sdp_reproducer"


def why_not_runnable(language: str) -> str:
    """Says what is lacking to run code in this language, or gives ""."""
    if language in ("", "text", *_LANGUAGES[0][0]):
        return ""
    commands = next((commands for names, _, commands in _LANGUAGES if language in names), None)
    if commands is None:
        return Message("proof.no_language", language=language[:30])
    return "" if _first_found(commands) else Message("proof.no_program", program=commands[0].split()[0])


def command_for(language: str, code: str, copy: Copy, cwd: Path) -> str | list[str]:
    """Writes the code into the copy, where it finds the project's modules, and gives what runs it."""
    if why := why_not_runnable(language):
        raise InputError(why, Message("proof.own_command"))
    if language in ("", "text") and "\n" not in code:
        return code
    language = ("cmd" if _ON_WINDOWS else "sh") if language in ("", "text") else language
    ending, commands = next(entry[1:] for entry in _LANGUAGES if language in entry[0])
    if ending == ".sh" and code.startswith("$ "):  # a session, with its prompts and its output
        code = "\n".join(line[2:] for line in code.split("\n") if line.startswith("$ "))
    name = _FILE + (".mjs" if ending == ".cjs" and _ES_MODULE.search(code) else ending)
    (cwd / name).unlink(missing_ok=True)
    (cwd / name).write_text(code + "\n", "utf-8", "replace", None if ending == ".cmd" else "\n")
    return [*(_python(copy, commands) if ending == ".py" else _first_found(commands)), name]


def _python(copy: Copy, commands: tuple[str, ...]) -> list[str]:
    """The Python of the project's own venv, else that on the PATH, else sdp's."""
    venvs = sorted(copy.venvs, key=lambda venv: (len(venv.parts), venv.name))
    own = (venv / ("Scripts/python.exe" if _ON_WINDOWS else "bin/python") for venv in venvs)
    # Those of tox and nox lie deeper. On Windows, `python` may only lead to the app store.
    found = [str(python) for python in own if python.exists() and python.parents[2] == copy.top]
    found += [python for python in _first_found(commands) if "WindowsApps" not in python]
    return found[:1] or [sys.executable]


def _first_found(commands: tuple[str, ...]) -> list[str]:
    for name, *arguments in map(str.split, commands):
        if program := find_program(name):
            return [program, *arguments]
    return []
