"""The route `api:PROVIDER/MODEL`: sends one request, and drops it on a timeout or Ctrl-C."""

import asyncio
import threading
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from sdp.messages import Message
from sdp.model.errors import missing_extra
from sdp.routes.base import Call, check_fit, timed_out
from sdp.routes.endpoints import Endpoint
from sdp.routes.errors import Unusable

if TYPE_CHECKING:
    from sdp.routes.sdk.request import Request

# For each shape: the SDK that it needs, and its module in `sdp.routes.sdk`.
_SHAPES = {
    "openai": ("openai", "chat"),
    "responses": ("openai", "responses"),
    "anthropic": ("anthropic", "messages"),
}
_IMPORTING = threading.Lock()  # two threads that import parts of one SDK can deadlock


class ApiRoute:
    def __init__(self, endpoint: Endpoint, model: str) -> None:
        self.endpoint, self.model = endpoint, model
        self._sdk, self._module = _SHAPES[endpoint.shape]

    def check(self) -> None:
        if not (find_spec("httpx2") and find_spec(self._sdk)):
            missing = missing_extra("api", Message("route.this_route"))
            raise Unusable(missing.why, missing.advice)
        self.endpoint.check()

    def send(self, call: Call) -> str:
        check_fit(call, self.endpoint.context)
        with _IMPORTING:
            module = import_module(f"sdp.routes.sdk.{self._module}")
        call.check_cancel()
        request: Request = module.SdkRequest(self.endpoint, self.model, call)
        asyncio.run(self._send_in_time(request, call))
        request.check_whole()
        return call.text

    async def _send_in_time(self, request: "Request", call: Call) -> None:
        """Sends the request as a task. Unlike a blocking read, that can be dropped at any time."""
        task, clock = asyncio.ensure_future(request.send()), asyncio.get_running_loop().time
        deadline = clock() + self.endpoint.timeout
        while not task.done() and not call.cancel.is_set() and clock() < deadline:
            await asyncio.wait([task], timeout=0.1)
        if task.done():
            task.result()
        elif not request.end:
            call.check_cancel()
            raise timed_out(self.endpoint.timeout)
