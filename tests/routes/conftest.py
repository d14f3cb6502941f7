import os
import shutil
import threading

import pytest

from sdp.routes.endpoints import PRESETS
from tests.routes.fakes import KEY, Programs, Server


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    """No agent that is installed here can be reached."""
    folder, git = tmp_path / "bin", shutil.which("git")
    folder.mkdir()
    if git and os.name != "nt":
        (folder / "git").symlink_to(git)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr("sdp.routes.asking.FIRST_WAIT", 0.001)
    return folder


@pytest.fixture
def programs(path):
    if os.name == "nt":
        pytest.skip("the stand-ins start with #!")
    return Programs(path)


@pytest.fixture
def server(monkeypatch):
    """Every provider's address leads here."""
    with Server() as found:
        threading.Thread(target=found.serve_forever, args=[0.01], daemon=True).start()
        for name in PRESETS:
            monkeypatch.setenv(f"{name.upper()}_BASE_URL", found.url + "/v1" * (name != "anthropic"))
            monkeypatch.setenv(f"{name.upper()}_API_KEY", KEY)
        yield found
        found.closing.set()
        found.shutdown()
