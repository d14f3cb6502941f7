"""OpenAI's Responses API."""

from typing import Any

import openai
from openai.resources.responses import AsyncResponses
from openai.types.responses import Response, ResponseStreamEvent

from sdp.routes.sdk import images
from sdp.routes.sdk.failures import provider_error
from sdp.routes.sdk.request import Request


class SdkRequest(Request):
    sdk_error = openai.APIError
    whole_ends = ("completed",)

    async def stream(self, settings: dict[str, Any]) -> None:
        client = openai.AsyncOpenAI(**settings)
        turns = images.messages(self.call, "responses")
        effort = {"reasoning": {"effort": self.endpoint.effort}} if self.endpoint.effort else {}
        async with await AsyncResponses(client).create(
            model=self.model,
            input=turns,
            stream=True,
            store=False,
            max_output_tokens=self.cap or openai.omit,
            extra_headers=self.headers(client.default_headers, openai.omit),
            extra_body=self.extra_body(openai.omit, **effort),
        ) as events:
            if (data := await self.unstreamed(events.response)) is not None:
                self._read_whole(Response.construct(**data))
                return
            async for event in events:
                self._read_event(event)
                if self.end:
                    return

    def _read_event(self, event: ResponseStreamEvent) -> None:
        if event.type == "response.output_text.delta":
            self.call.hear(event.delta)
        elif event.type == "response.refusal.delta":
            self.refusal += event.delta
        elif event.type == "response.created" and self.call.chars:
            raise self.began_again()
        elif event.type == "error":
            raise provider_error(self.endpoint, event.to_dict(warnings=False))
        elif event.type == "response.completed":
            self._read_whole(event.response, "completed")
        elif event.type == "response.incomplete" or event.type == "response.failed":
            self._read_whole(event.response, "incomplete")

    def _read_whole(self, response: Response, status: str = "") -> None:
        """Reads the final response. Its text replaces what was streamed, which may include commentary."""
        if usage := response.usage:
            self.call.tokens_in = int(usage.input_tokens or 0)
            self.call.tokens_out = int(usage.output_tokens or 0)
        if response.error:
            raise provider_error(self.endpoint, response.error.to_dict(warnings=False))
        status = response.status or status
        answers = []
        messages = [item for item in response.output or [] if item.type == "message"]
        for item in messages:
            if item.phase != "commentary":
                answers.append("".join(part.text for part in item.content if part.type == "output_text"))
                self.refusal = self.refusal or "".join(p.refusal for p in item.content if p.type == "refusal")
                status = "incomplete" if item.status == "incomplete" else status
        if len({answer for answer in answers if answer.strip()}) > 1:
            raise self.began_again()
        if messages:
            self.call.replace_text(max(answers, key=len, default=""))
        if not status:
            raise ValueError("the response has no status")
        self.end = (response.incomplete_details and response.incomplete_details.reason) or status
