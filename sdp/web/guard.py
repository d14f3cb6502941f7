"""Who may talk to the server: only a page that it served itself, to someone who has the token."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 32 * 1024 * 1024
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types markdown"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Admits only paths that start with the token. A cookie would also go to this host's other ports."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self.app, self.token = app, token
        self.hosts = [name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        await (refusal or self.app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers, reads = Headers(scope=scope), scope["method"] in ("GET", "HEAD")
        host, given = headers.get("host", ""), scope["path"][1:].partition("/")[0]
        if host not in self.hosts:
            return PlainTextResponse(f"This server answers only as {self.hosts[0]}.", 403)
        if not secrets.compare_digest(given.encode("utf-8", "replace"), self.token.encode()):
            return PlainTextResponse(
                "Open the whole address that `sdp ui` printed. It is new each time.", 403
            )
        if headers.get("origin", f"http://{host}" if reads else "") != f"http://{host}":
            return PlainTextResponse("This request did not come from sdp's own page.", 403)
        length = headers.get("content-length", "")
        if not reads and not (length.isdecimal() and int(length) <= MAX_BODY_BYTES):
            return PlainTextResponse(
                f"A request must state its length, of {MAX_BODY_BYTES >> 20} MB at most.", 413
            )
        return None
