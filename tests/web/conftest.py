import os
import shutil
import threading

import pytest

from sdp.web.server import Server
from sdp.web.workspace import Workspace
from tests.web.client import Client

_MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


@pytest.fixture
def serve(here):
    """Starts a server for the user's folder, and gives a client of it."""
    running = []

    def start(first=None, routes=None):
        server = Server(Workspace(first, routes))
        thread = threading.Thread(target=server.serve)
        thread.start()
        running.append((server, thread))
        return Client(server.address)

    yield start
    for server, thread in running:
        with server:
            server.stop()
            thread.join()


@pytest.fixture
def web(serve):
    return serve()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Lets `-m "not browser"` leave out every test that needs one."""
    config.addinivalue_line("markers", "browser: needs Chromium")
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


# Not for the whole session: while Playwright runs, no other test on this thread can start an event loop.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    named = os.environ.get("TEST_BROWSER")
    names = [named] if named else ["chromium", "chromium-browser", "google-chrome", _MAC_CHROME]
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("There is no browser. Run scripts/setup-browser, or set TEST_BROWSER to one.")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        quiet = [
            "--disable-gpu",
            "--disable-quic",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def page(browser, web):
    """A test fails too if the page throws, breaks its content policy, or asks anyone but its own server."""
    context = browser.new_context(locale="en-GB", permissions=["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith((web.address, "file:")) or faults.append(sent.url))
    yield page
    context.close()
    assert not faults
