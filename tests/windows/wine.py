"""Runs Windows Python, and so sdp, under Wine."""

import base64
import io
import json
import os
import select
import socketserver
import subprocess
import threading
import zipfile
from contextlib import contextmanager
from pathlib import Path

from tests.support import ROOT

_GIT = """
import base64, json, os, socket, sys
with socket.create_connection(("127.0.0.1", int(os.environ["GIT_BRIDGE"]))) as bridge:
    names = os.environ.keys() & {"GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"}
    paths = {name: os.environ[name] for name in names}
    asked = [sys.argv[1:], sys.stdin.buffer.read().decode(), paths]
    bridge.sendall(json.dumps(asked).encode() + b"\\n")
    status, out, err = json.loads(bridge.makefile("rb").readline())
sys.stdout.buffer.write(base64.b64decode(out))
sys.stderr.buffer.write(base64.b64decode(err))
sys.exit(status)
"""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """`programs` is first on its PATH. Its stdout is a pipe, as under an agent or in a script."""

    def __init__(self, cache, programs):
        self.cache, self.programs = cache, programs
        self.python = cache / "python" / "python.exe"
        folders = (programs, cache / "python", cache / "python/Library/bin")
        self.env = {
            "HOME": str(programs),
            "WINEPREFIX": str(cache / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=",  # else it offers to download them
            "WINEPATH": ";".join(map(windows_path, folders)),
            "PYTHONPATH": windows_path(ROOT),
            "PYTHONPYCACHEPREFIX": windows_path(cache / "bytecode"),
        }

    def environment(self):
        config = windows_path(os.environ.get("SDP_CONFIG_DIR", self.programs))
        return {**os.environ, **self.env, "SDP_CONFIG_DIR": config}

    @contextmanager
    def booted(self):
        """Keeps Wine's services up between commands."""
        quiet = {"env": self.environment(), "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        (self.cache / "prefix").mkdir(exist_ok=True)
        for argv in (["wineserver", "-p"], ["wine", "wineboot", "-i"], ["wine", "winecfg", "-v", "win10"]):
            subprocess.run(argv, check=True, timeout=600, **quiet)
        try:
            yield self
        finally:
            subprocess.run(["wineserver", "-k"], **quiet)  # the server of this prefix alone

    def start_python(self, *args):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        argv = ["wine", self.python, "-P", *map(str, args)]
        process = subprocess.Popen(argv, env=self.environment(), encoding="utf-8", **pipes)
        deadline = threading.Timer(300, process.kill)  # so that no test waits for ever on its output
        deadline.daemon = True
        deadline.start()
        return process

    def start(self, *args):
        return self.start_python("-m", "sdp", *args)

    def sdp(self, *args, status=0):
        """Runs a command to its end, and returns all that it printed."""
        process = self.start(*args)
        printed = "".join(process.communicate())
        assert (process.returncode, "Traceback" in printed) == (status, False), printed
        return printed

    def on_terminal(self, *args, after, keys):
        """Runs a command in a console, types `keys` once it has shown `after`, and gives its status."""
        import tty  # Windows lacks it, and there too this file is imported

        ours, theirs = os.openpty()
        tty.setraw(theirs)  # Wine's console does the line editing
        argv, seen = ["timeout", "120", "wine", self.python, "-P", "-m", "sdp", *args], b""
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        with subprocess.Popen(argv, env=self.environment(), **streams) as process:
            while process.poll() is None:
                if select.select([ours], [], [], 0.1)[0]:
                    seen += os.read(ours, 65536)
                if after.encode() in seen:
                    os.write(ours, keys.encode())
                    seen = b""
        os.close(ours)
        os.close(theirs)
        return process.returncode

    def json(self, *args, status=0):
        return json.JSONDecoder().raw_decode(self.sdp(*args, "--json", status=status))[0]

    def make_exe(self, path, code):
        """Makes a program of Python code, as pip does for a package's commands."""
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as files:
            files.writestr("__main__.py", code)
        launcher = (self.cache / "packages/distlib/t64.exe").read_bytes()
        path.write_bytes(launcher + f'#!"{windows_path(self.python)}"\n'.encode() + archive.getvalue())


class _GitHandler(socketserver.StreamRequestHandler):
    def handle(self):
        args, stdin, paths = json.loads(self.rfile.readline())
        args = [self._linux_path(word) for word in args]
        paths = {name: self._linux_path(path) for name, path in paths.items()}
        if objects := paths.get("GIT_OBJECT_DIRECTORY"):
            alternates = Path(objects, "info/alternates")
            alternates.write_text(self._linux_path(alternates.read_text("utf-8")), "utf-8")
        done = subprocess.run(
            ["git", *args], input=stdin.encode(), capture_output=True, env=os.environ | paths
        )
        out = b"Z:" + done.stdout if "--show-toplevel" in args else done.stdout
        streams = [base64.b64encode(data).decode() for data in (out, done.stderr)]
        self.wfile.write(json.dumps([done.returncode, *streams]).encode() + b"\n")

    def _linux_path(self, word):
        drive = {"Z:": "", "C:": f"{self.server.prefix}/drive_c"}.get(word[:2])
        return word if drive is None else drive + word[2:].replace("\\", "/")


@contextmanager
def bridged_git(wine):
    """Puts a git.exe on Wine's PATH that hands each command to Linux's git, with the paths translated."""
    with socketserver.TCPServer(("127.0.0.1", 0), _GitHandler) as server:
        server.prefix = wine.env["WINEPREFIX"]
        wine.env["GIT_BRIDGE"] = str(server.server_address[1])
        wine.make_exe(wine.programs / "git.exe", _GIT)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
