"""The reader's computer: an empty home, a PATH of stand-ins, and every provider's address on loopback."""

import os
import shlex
import shutil
import sys
import threading
from contextlib import contextmanager

from sdp.routes.endpoints import PRESETS
from tests.puppet import fill
from tests.routes.fakes import KEY, Programs, Raw, Server, openai_stream
from tests.support import ROOT

_REAL_PROGRAMS = ("bash", "cat", "cksum", "dirname", "env", "git")
_KEPT = ("PYTEST_", "PYTHONPATH", "LD_LIBRARY_PATH", "TMPDIR")
_CLAUDE = f"""
sys.path.insert(0, {str(ROOT)!r})
from tests.puppet import fill
print(json.dumps(dict(subtype="success", result=fill(prompt))))
"""
PYTHON = shlex.quote(sys.executable)


def script(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{code}\n", encoding="utf-8")
    path.chmod(0o755)


def _one_blocking_finding(seen):
    reply = fill(seen.body["messages"][0]["content"], counts={"BLOCK": int("-review-" in seen.handoff)})
    return Raw(openai_stream(reply, "stop", 90))


class Machine:
    def __init__(self, home, api):
        self.home, self.api, self.programs = home, api, Programs(home / "bin")
        self.clipboard, self.browser = home / "clipboard", home / "browser"
        folder = self.programs.folder
        folder.mkdir(parents=True)
        script(folder / "sdp", f'exec {PYTHON} -P -m sdp "$@"')
        script(folder / "python", f'exec {PYTHON} "$@"')
        script(folder / "xclip", 'case "$*" in *-o*) cat ~/clipboard;; *) cat > ~/clipboard;; esac')
        script(folder / "pbcopy", "xclip")
        script(folder / "pbpaste", "xclip -o")
        script(folder / "browser", 'echo "$1" >> ~/browser')
        self.programs.add("claude", _CLAUDE)
        for name in _REAL_PROGRAMS:
            (folder / name).symlink_to(shutil.which(name))
        self.clipboard.touch()
        self.browser.touch()
        (home / ".gitconfig").write_text("[user]\nname = t\nemail = t@t\n", encoding="utf-8")

    def environment(self):
        names = {"HOME": self.home, "SDP_CONFIG_DIR": self.home / "config", "PATH": self.programs.folder}
        names |= {"DISPLAY": "none", "BROWSER": "browser", "PYTHONUTF8": 1, "GIT_CONFIG_NOSYSTEM": 1}
        for provider in map(str.upper, PRESETS):
            names |= {f"{provider}_BASE_URL": f"{self.api.url}/v1", f"{provider}_API_KEY": KEY}
        return names

    def copy(self, text):
        """At one stroke, as a watcher may be looking."""
        (new := self.home / "copied").write_text(text, encoding="utf-8")
        new.replace(self.clipboard)

    def paste(self):
        return self.clipboard.read_text("utf-8")

    @property
    def opened(self):
        """The addresses that the browser has been given."""
        return self.browser.read_text("utf-8").splitlines()

    @property
    def asked(self):
        """The kinds of handoff that the API has been sent."""
        return [seen.handoff.split("-")[1] for seen in self.api.seen]


@contextmanager
def switched_on(home, monkeypatch):
    with Server() as api:
        api.script = [_one_blocking_finding]
        machine = Machine(home, api)
        for name in [name for name in os.environ if not name.startswith(_KEPT)]:
            monkeypatch.delenv(name)
        for name, value in machine.environment().items():
            monkeypatch.setenv(name, str(value))
        threading.Thread(target=api.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield machine
        finally:
            api.shutdown()
