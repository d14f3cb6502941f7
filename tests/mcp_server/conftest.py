from contextlib import ExitStack

import pytest

from sdp.mcp.scope import Scope
from sdp.mcp.server import Server
from tests.mcp_server.host import Reviewer, connected


@pytest.fixture
def reviewer(tmp_path):
    return Reviewer(tmp_path / "reviewer")


@pytest.fixture
def serve(here):
    """Starts a server in this process, in the user's folder."""
    with ExitStack() as stack:

        def start(own=("author",), mode="full", **options):
            return stack.enter_context(connected(Server(Scope(own, mode), **options)))

        yield start


@pytest.fixture
def host(serve, reviewer):
    return serve(seats={"reviewer": reviewer.route})
