"""The two shapes of API: what to post, and how to read what comes back."""

from typing import Any, Protocol

from sdp.routes.base import Call
from sdp.routes.endpoints import Endpoint


class Shape(Protocol):
    """Made for one request. `end` stays empty until the provider says why the reply ended."""

    path: str
    headers: dict[str, str]
    body: dict[str, Any]
    cap: int | None
    end: str
    refusal: str

    def read(self, data: dict[str, Any]) -> None:
        """One event of the stream, or the whole answer of a server that does not stream."""


class OpenAI:
    def __init__(self, endpoint: Endpoint, call: Call) -> None:
        self.call, self.end, self.refusal = call, "", ""
        self.cap: int | None = call.max_tokens or endpoint.max_tokens
        self.path = "/chat/completions"
        self.headers: dict[str, str] = {}
        self.body: dict[str, Any] = {"stream_options": {"include_usage": True}}
        if self.cap:
            self.body[endpoint.cap_field] = self.cap

    def read(self, data: dict[str, Any]) -> None:
        if usage := data.get("usage"):
            self.call.tokens_in = int(usage.get("prompt_tokens") or 0)
            self.call.tokens_out = int(usage.get("completion_tokens") or 0)
        for choice in (data.get("choices") or [])[:1]:
            delta = choice.get("delta") or choice.get("message") or {}
            content = delta.get("content") or ""
            for part in [content] if isinstance(content, str) else content:
                self.call.hear(part if isinstance(part, str) else part.get("text") or "")
            self.refusal += delta.get("refusal") or ""
            self.end = str(choice.get("finish_reason") or self.end)


class Anthropic:
    _INPUT = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")

    def __init__(self, endpoint: Endpoint, call: Call) -> None:
        self.call, self.end, self.refusal = call, "", ""
        self.cap: int | None = call.max_tokens or endpoint.max_tokens or 16_000
        self.path = "/messages" if endpoint.base_url.rstrip("/").endswith("/v1") else "/v1/messages"
        self.headers = {"anthropic-version": "2026-10-21"}
        self.body: dict[str, Any] = {"max_tokens": self.cap}
        self._usage: dict[str, int] = {}

    def read(self, data: dict[str, Any]) -> None:
        kind = data.get("type")
        if kind == "content_block_delta" and data["delta"].get("type") == "text_delta":
            self.call.hear(str(data["delta"]["text"]))
        elif kind == "content_block_start":
            self._blocks([data.get("content_block") or {}])
        elif kind == "message_start":
            self._count(data["message"])
        elif kind in ("message_delta", "message"):
            self._count(data)
            self._blocks(data.get("content") or [])
            ending = data.get("delta") or data
            self.end = str(ending.get("stop_reason") or self.end)
            if self.end == "refusal":
                details = ending.get("stop_details") or {}
                self.refusal = ": ".join(filter(None, map(details.get, ("category", "explanation"))))

    def _blocks(self, blocks: list[dict[str, Any]]) -> None:
        for block in blocks:
            if block.get("type") == "text":
                self.call.hear(str(block.get("text") or ""))

    def _count(self, message: dict[str, Any]) -> None:
        """Later figures replace earlier ones."""
        self._usage |= {name: n for name, n in (message.get("usage") or {}).items() if isinstance(n, int)}
        self.call.tokens_in = sum(self._usage.get(name, 0) for name in self._INPUT)
        self.call.tokens_out = self._usage.get("output_tokens")


SHAPES: dict[str, type[OpenAI | Anthropic]] = {"openai": OpenAI, "anthropic": Anthropic}
