import os
import shutil
import subprocess
from pathlib import Path

import pytest

from sdp.work.read.gather import gather


class Folder:
    """A user's folder, which is also the current one."""

    def __init__(self, root):
        self.root = root

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def link(self, name, target):
        try:
            (self.root / name).symlink_to(target)
        except OSError:
            pytest.skip("links cannot be made here")

    def gather(self, *paths, **options):
        return gather([Path(path) for path in paths], cwd=self.root, **options).work

    def git(self, *args, stdin=b""):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        done = subprocess.run(
            ["git", *identity, *args], cwd=self.root, input=stdin, capture_output=True, check=True
        )
        return done.stdout.decode()

    def commit(self, files):
        self.write(files)
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Change files")


@pytest.fixture
def home(tmp_path, monkeypatch):
    root = tmp_path.resolve() / "home"
    root.mkdir()
    monkeypatch.chdir(root)
    return Folder(root)


@pytest.fixture
def repo(home, monkeypatch):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home.root.parent / "config"))
    home.git("init", "-b", "main")
    return home
