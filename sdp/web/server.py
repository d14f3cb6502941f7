"""Serving a workspace on this computer alone."""

import os
import secrets
import socket
from urllib.parse import quote

from sdp.messages import Message
from sdp.model.errors import InputError, missing_extra
from sdp.web.workspace import Workspace

HOST = "127.0.0.1"


class Server:
    """The page's server. It listens once it is made, so `address` can be opened before `serve`."""

    def __init__(self, workspace: Workspace, port: int = 0) -> None:
        try:
            import markdown_it  # noqa: F401
            import uvicorn

            from sdp.web.app import make_app
        except ImportError:
            raise missing_extra("ui", Message("page.this_page")) from None
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            cause = Message("page.bad_port", port=port, why=os.strerror(error.errno or 0).lower())
            raise InputError(cause, Message("page.other_port")) from None
        self._workspace, port, token = workspace, self._socket.getsockname()[1], secrets.token_hex(16)
        first = f"#/{quote(workspace.key(workspace.first))}" if workspace.first else ""
        self.address = f"http://{HOST}:{port}/{token}/{first}"
        config = uvicorn.Config(
            make_app(workspace, token, port),
            log_config=None,
            access_log=False,  # each line would hold the token
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(config)

    def serve(self) -> None:
        """Serves until `stop`, or Ctrl-C."""
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *raised: object) -> None:
        self._socket.close()
        self._workspace.close()
