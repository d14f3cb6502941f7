"""What the shapes of API share: the connection, the headers, and the rule for a whole reply."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, TypeVar
from urllib.parse import parse_qsl, urlsplit

import httpx2

from sdp.messages import Message
from sdp.model.errors import missing_extra
from sdp.routes.base import Call, check_size
from sdp.routes.endpoints import Endpoint
from sdp.routes.errors import TRY_AGAIN, CutOff, RouteBusy, RouteError, Unusable, their_words
from sdp.routes.sdk.failures import OTHER_ROUTE, provider_error

Omit = TypeVar("Omit")

# Given to an SDK so that it looks for no key of its own. `Request.headers` keeps it from being sent.
NO_KEY = "unused"
_TIMEOUT = httpx2.Timeout(None, connect=10)  # the route has one deadline for the rest
_HARMLESS_HEADERS = ("accept", "content-type", "user-agent", "anthropic-version")


class Request(ABC):
    """One request. `end` stays empty until the provider says why the reply ended."""

    sdk_error: ClassVar[type[Exception]]
    whole_ends: ClassVar[tuple[str, ...]]
    default_cap: ClassVar[int | None] = None

    def __init__(self, endpoint: Endpoint, model: str, call: Call) -> None:
        self.endpoint, self.model, self.call = endpoint, model, call
        self.cap = call.max_tokens or endpoint.max_tokens or self.default_cap
        self.end = self.refusal = self._unstreamed = ""

    @abstractmethod
    async def stream(self, settings: dict[str, Any]) -> None:
        """Makes an SDK client with `settings`, sends the request, and reads the reply into `call`."""

    async def send(self) -> None:
        """Sends the request once. Each failure becomes a `RouteError`."""
        url = urlsplit(self.endpoint.base_url)
        async with _http_client(self.endpoint) as http:
            settings = {
                "api_key": NO_KEY,
                "base_url": url._replace(query="", fragment="").geturl(),
                "default_query": dict(parse_qsl(url.query)),
                "http_client": http,
                "timeout": _TIMEOUT,
                "max_retries": 0,  # the caller retries, and counts each try against the user's caps
            }
            try:
                await self.stream(settings)
            except (self.sdk_error, httpx2.RequestError) as error:
                self._raise_for(error)
            except json.JSONDecodeError as error:
                if self.call.chars:
                    words = their_words(error.doc, self.endpoint.key)
                    raise RouteBusy(
                        Message("route.stream_broke", host=self.endpoint.host, words=words)
                    ) from None
                raise self._not_understood(error.doc) from None
            except (ValueError, TypeError, AttributeError) as error:  # the SDKs validate no event
                raise self._not_understood(self._unstreamed or str(error)) from None

    def headers(self, of_sdk: Iterable[str], omit: Omit) -> dict[str, str | Omit]:
        """Returns the headers for this endpoint, and omits those that the SDK took from the environment.

        Variables such as OPENAI_CUSTOM_HEADERS may hold secrets, and were not set for this address.
        """
        names = {"authorization", *map(str.lower, of_sdk)}.difference(_HARMLESS_HEADERS)
        return {**dict.fromkeys(names, omit), **self.endpoint.all_headers}

    def extra_body(self, omit: object, **effort: Mapping[str, str]) -> dict[str, Any]:
        """Returns the user's `body` option for the SDK, with the fields for `effort` merged into it."""
        body = dict(self.endpoint.body)
        for name, fields in effort.items():
            body[name] = {**(body.get(name) or {}), **fields}
        return {name: omit if value is None else value for name, value in body.items()}

    async def unstreamed(self, response: httpx2.Response) -> dict[str, Any] | None:
        """Returns the JSON of a server that answered in one piece, or None if it streams."""
        if "text/event-stream" in response.headers.get("content-type", ""):
            return None
        body = bytearray()
        async for chunk in response.aiter_bytes():
            body += chunk
            check_size(len(body))
        self._unstreamed = body.decode("utf-8", "replace")
        data: dict[str, Any] = json.loads(self._unstreamed)
        if data.get("error"):
            raise provider_error(self.endpoint, data)
        return data

    def began_again(self) -> RouteError:
        return RouteBusy(Message("route.several_replies", host=self.endpoint.host))

    def check_whole(self) -> None:
        """Raises `RouteError` unless the provider said that the reply is complete."""
        if self.refusal or self.end in ("content_filter", "refusal"):
            cause = Message("route.declined", refusal=their_words(self.refusal or self.end))
            raise RouteError(cause, Message("route.say_purpose", other_route=OTHER_ROUTE))
        if self.end in ("length", "max_tokens", "max_output_tokens"):
            option = f"api.{self.endpoint.name}.max_tokens"
            raise CutOff(self.cap, Message("route.raise_cap", option=option, other_route=OTHER_ROUTE))
        if self.end == "model_context_window_exceeded":
            cause = Message("route.no_room")
            raise RouteError(cause, Message("route.fewer_or_route", other_route=OTHER_ROUTE))
        if self.end in ("", "insufficient_system_resource", "aborted"):
            raise RouteBusy(Message("route.stream_ended", end=self.end or Message("route.no_finish_reason")))
        if self.end not in self.whole_ends:
            raise RouteError(Message("route.not_whole", end=their_words(self.end)), TRY_AGAIN)

    def _not_understood(self, text: str) -> RouteError:
        words = their_words(text, self.endpoint.key)
        cause = Message("route.other_shape", host=self.endpoint.host, shape=self.endpoint.shape, words=words)
        return Unusable(cause, Message("route.check_shape"))

    def _raise_for(self, error: Exception) -> None:
        body, response = getattr(error, "body", None), getattr(error, "response", None)
        if body is not None or response is not None:
            raise provider_error(self.endpoint, body, response) from None
        if not self.end:  # after the end, a broken connection loses only the count of tokens
            reason = error.__cause__ or error
            words = their_words(str(reason) or type(reason).__name__, self.endpoint.key)
            raise RouteBusy(Message("route.no_connection", host=self.endpoint.host, words=words)) from None


def _http_client(endpoint: Endpoint) -> httpx2.AsyncClient:
    """Returns a client that follows no redirect, and uses no proxy to reach this machine."""
    try:
        transport = httpx2.AsyncHTTPTransport() if endpoint.is_local else None
        return httpx2.AsyncClient(transport=transport, follow_redirects=False)
    except ImportError:
        missing = missing_extra("api", Message("route.socks"))
        raise Unusable(missing.why, missing.advice) from None
    except (ValueError, httpx2.InvalidURL):  # its text may hold the proxy's password
        raise Unusable.of("route.bad_proxy") from None
