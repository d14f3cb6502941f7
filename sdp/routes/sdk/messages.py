"""Anthropic's Messages API."""

from typing import Any

import anthropic
from anthropic.resources.messages import AsyncMessages
from anthropic.types import (
    Message,
    MessageDeltaUsage,
    RawContentBlockDeltaEvent,
    RawContentBlockStartEvent,
    RawMessageDeltaEvent,
    RawMessageStartEvent,
    Usage,
)
from anthropic.types.raw_message_delta_event import Delta

from sdp.routes.base import Call
from sdp.routes.endpoints import Endpoint
from sdp.routes.sdk import images
from sdp.routes.sdk.failures import provider_error
from sdp.routes.sdk.request import Request

_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class SdkRequest(Request):
    sdk_error = anthropic.APIError
    whole_ends = ("end_turn", "stop_sequence", "stop")
    default_cap = 16_000  # this API requires a cap

    def __init__(self, endpoint: Endpoint, model: str, call: Call) -> None:
        super().__init__(endpoint, model, call)
        self._inputs: dict[str, int] = {}

    async def stream(self, settings: dict[str, Any]) -> None:
        settings["base_url"] = settings["base_url"].rstrip("/").removesuffix("/v1")  # the SDK adds it
        client = anthropic.AsyncAnthropic(**settings, open_telemetry=False)
        messages = images.messages(self.call, "anthropic")
        effort = self.endpoint.effort
        thinking: Any = {"type": "disabled" if effort == "none" else "adaptive"} if effort else anthropic.omit
        output = {"output_config": {"effort": effort}} if effort not in ("", "none") else {}
        async with await AsyncMessages(client).create(
            model=self.model,
            messages=messages,
            stream=True,
            max_tokens=self.cap or self.default_cap,
            thinking=thinking,
            extra_headers=self.headers(client.default_headers, anthropic.omit),
            extra_body=self.extra_body(anthropic.omit, **output),
        ) as events:
            if (data := await self.unstreamed(events.response)) is not None:
                self._read_whole(Message.construct(**data))
                return
            # Iterating `events` itself would skip those without a name, which is how gateways send errors.
            async for event in events.raw_events(events.response):
                if event.event == "message_stop" or event.data == "[DONE]":
                    return
                if event.data and event.event != "ping":
                    self._read_event(event.json())

    def _read_whole(self, message: Message) -> None:
        self._count(message.usage)
        self.call.hear("".join(block.text for block in message.content if block.type == "text"))
        self._read_end(message)

    def _read_event(self, data: dict[str, Any]) -> None:
        kind = data.get("type")
        if kind == "error" or data.get("error"):
            raise provider_error(self.endpoint, data)
        if kind == "content_block_delta":
            delta = RawContentBlockDeltaEvent.construct(**data).delta
            self.call.hear(delta.text if delta.type == "text_delta" else "")
        elif kind == "content_block_start":
            block = RawContentBlockStartEvent.construct(**data).content_block
            self.call.hear(block.text or "" if block.type == "text" else "")
        elif kind == "message_start":
            if self.call.chars:
                raise self.began_again()
            self._count(RawMessageStartEvent.construct(**data).message.usage)
        elif kind == "message_delta":
            event = RawMessageDeltaEvent.construct(**data)
            self._count(event.usage)
            self._read_end(event.delta)

    def _read_end(self, ending: Message | Delta) -> None:
        if ending.stop_reason and self.end in ("", *self.whole_ends):  # a later `end_turn` hides no cut
            self.end = ending.stop_reason
        if ending.stop_reason == "refusal" and (details := ending.stop_details):
            self.refusal = ": ".join(filter(None, (details.category, details.explanation)))

    def _count(self, usage: Usage | MessageDeltaUsage | None) -> None:
        """Records the counts of tokens. Later figures replace earlier ones."""
        if usage:
            self._inputs |= {name: int(n) for name in _INPUT_COUNTS if (n := getattr(usage, name))}
            self.call.tokens_in = sum(self._inputs.values())
            self.call.tokens_out = int(usage.output_tokens or 0) or self.call.tokens_out
