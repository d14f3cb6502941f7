import os
import signal

import pytest

from tests.support import DESIGN, Desk


def pytest_configure():
    """A run in a shell's background ignores Ctrl-C, and so would the programs that tests stop with it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _clean_environment(monkeypatch, tmp_path_factory):
    """No test sees the developer's keys, routes or projects."""
    for name in list(os.environ):
        if name.startswith(("SDP_", "OLLAMA_")) or name.endswith(("_API_KEY", "_BASE_URL", "_AUTH_TOKEN")):
            monkeypatch.delenv(name)
    monkeypatch.setenv(
        "SDP_CONFIG_DIR", str(tmp_path_factory.getbasetemp() / f"config-{os.urandom(4).hex()}")
    )
    monkeypatch.setattr("sdp.intake.taking_in.SETTLE_SECONDS", 0)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The user's folder, which holds cache.md."""
    folder = tmp_path.resolve() / "user"
    folder.mkdir()
    (folder / "cache.md").write_text(DESIGN, encoding="utf-8")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def desk(here):
    """A review of cache.md that waits for the reviewer."""
    return Desk.start()
