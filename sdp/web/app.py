"""The addresses that the page calls, and the one place where errors become responses."""

import json
from collections.abc import Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from sdp.api.internal import figures_file
from sdp.api.plain import keeping_codes
from sdp.api.project import Project
from sdp.messages import LANGUAGES
from sdp.messages.page import for_page
from sdp.model.errors import InputError, SdpError, as_sdp_error, error_data
from sdp.web import drafts, starting, views
from sdp.web.actions import ACTIONS, Stale
from sdp.web.downloads import DOWNLOADS
from sdp.web.export import report_html
from sdp.web.form import Form
from sdp.web.guard import Guard
from sdp.web.lookups import LOOKUPS
from sdp.web.workspace import Workspace

STATIC = Path(__file__).parent / "static"
# Named here because Windows takes these from its registry, where `.js` is often plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def make_app(workspace: Workspace, token: str, port: int) -> ASGIApp:
    api = _Api(workspace)
    files = [path for path in STATIC.rglob("*") if path.suffix in _TYPES]
    routes = [
        _file("/", STATIC / "index.html"),
        *(_file(f"/{path.relative_to(STATIC).as_posix()}", path) for path in files),
        Route("/api/choices", lambda request: _json(request, starting.choices())),
        Route("/api/drafts", lambda request: _json(request, drafts.load(workspace.root))),
        Route("/api/drafts", api.keep_draft, methods=["POST"]),
        Route("/api/seats", lambda request: _json(request, views.seats())),
        Route("/api/seats", api.keep_seat, methods=["POST"]),
        Route("/api/projects", api.projects),
        Route("/api/projects", api.start, methods=["POST"]),
        Route("/api/projects/{key}", api.standing),
        *(Route(f"/api/projects/{{key}}/{name}", api.look_up) for name in LOOKUPS),
        *(Route(f"/api/projects/{{key}}/download/{name}", api.download) for name in DOWNLOADS),
        Route("/api/projects/{key}/run", api.run, methods=["POST"]),
        Route("/api/projects/{key}/dismiss", api.dismiss, methods=["POST"]),
        Route("/api/projects/{key}/report.html", api.report_file),
        Route("/api/projects/{key}/figures/{handoff}", api.figures),
        *(Route(f"/api/projects/{{key}}/{name}", api.act, methods=["POST"]) for name in ACTIONS),
    ]
    handlers = {SdpError: _refused, OSError: _refused}
    app = Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=handlers)

    async def coded_app(scope: Scope, receive: Receive, send: Send) -> None:
        with keeping_codes():
            await app(scope, receive, send)

    return Guard(coded_app, token, port)


class _Api:
    """The page's calls. A read answers null while the request's `since` is still the present stamp."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    def projects(self, request: Request) -> Response:
        space = self.workspace
        return _news(request, space.stamp(), lambda: {"folder": str(space.root), "projects": space.listing()})

    async def keep_draft(self, request: Request) -> Response:
        form = Form(await request.body())
        drafts.keep(self.workspace.root, drafts.Draft(form.need("key"), form.get("text", "")))
        return _json(request, None)

    async def start(self, request: Request) -> Response:
        project = await run_in_threadpool(starting.start, Form(await request.body()))
        return _json(request, {"key": self.workspace.key(project.dir)})

    def standing(self, request: Request) -> Response:
        project, lang = self._project(request), request.query_params.get("lang", "")
        watcher = self.workspace.watcher(project)
        stamp = f"{self.workspace.stamp(project)}-{watcher.news}"
        return _news(request, stamp, lambda: views.standing(project, watcher, lang))

    def look_up(self, request: Request) -> Response:
        return _json(request, LOOKUPS[_last_step(request)](self._project(request), request.query_params))

    def download(self, request: Request) -> Response:
        data = DOWNLOADS[_last_step(request)](self._project(request), request.query_params.get("name", ""))
        headers = {"Content-Disposition": "attachment"}
        return Response(data, media_type="application/octet-stream", headers=headers)

    def report_file(self, request: Request) -> Response:
        page = report_html(self._project(request)).encode("utf-8", "replace")
        return Response(page, media_type="text/html", headers={"Content-Disposition": "attachment"})

    def figures(self, request: Request) -> Response:
        data = figures_file(self._project(request), request.path_params["handoff"])
        return Response(data, media_type="application/pdf", headers={"Content-Disposition": "attachment"})

    async def act(self, request: Request) -> Response:
        name, form = _last_step(request), Form(await request.body())
        return _json(request, await run_in_threadpool(self._act, request, name, form))

    async def run(self, request: Request) -> Response:
        form = Form(await request.body())
        seats = {seat: text for seat, route in form.names("seats").items() if (text := route.strip())}
        caps = {"max_requests": form.count("max_requests")}
        if tokens := form.get("max_tokens", 0):
            caps["max_tokens"] = max(tokens, 0)
        await run_in_threadpool(self.workspace.run, self._project(request), seats, caps)
        return _json(request, None)

    async def keep_seat(self, request: Request) -> Response:
        form = Form(await request.body())
        await run_in_threadpool(self.workspace.keep_seat, form.need("seat"), form.need("route").strip())
        return _json(request, None)

    def dismiss(self, request: Request) -> Response:
        self.workspace.forget_messages(self._project(request))
        return _json(request, None)

    def _act(self, request: Request, name: str, form: Form) -> object:
        project = self._project(request)
        if name != "check":  # the person has moved on from what the loop last told them
            self.workspace.forget_messages(project)
        return ACTIONS[name](project, form)

    def _project(self, request: Request) -> Project:
        return self.workspace.project(request.path_params["key"])


def _file(address: str, path: Path) -> Route:
    return Route(address, lambda request: Response(path.read_bytes(), media_type=_TYPES[path.suffix]))


def _news(request: Request, stamp: str, look: Callable[[], views.Data]) -> Response:
    return _json(request, None if request.query_params.get("since") == stamp else {**look(), "stamp": stamp})


def _last_step(request: Request) -> str:
    return str(request.scope["path"].rpartition("/")[2])


def _json(request: Request, data: object, status: int = 200) -> Response:
    """A JSON response. A caller that names its language gets each message in that, and its actions."""
    if (lang := request.headers.get("Sdp-Language")) in LANGUAGES:
        data = for_page(data, lang)
    return Response(json.dumps(data), status, media_type="application/json")


def _refused(request: Request, raised: Exception) -> Response:
    error = as_sdp_error(raised)
    said = {**error_data(error), "cause": error.placed, "next_step": error.advice}
    said["stale"] = isinstance(error, Stale)
    return _json(request, {"error": said}, 400 if isinstance(error, InputError) else 409)
