"""OpenAI's Chat Completions API, which most other providers also serve."""

from typing import Any

import openai
from openai.resources.chat import AsyncCompletions
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletion, ChatCompletionChunk, ChatCompletionMessage
from openai.types.chat.chat_completion_chunk import ChoiceDelta

from sdp.routes.sdk import images
from sdp.routes.sdk.failures import provider_error
from sdp.routes.sdk.request import Request


class SdkRequest(Request):
    sdk_error = openai.APIError
    whole_ends = ("stop", "eos", "eos_token", "end_turn", "stop_sequence")
    _past_opening = False  # text has come with no role, so this server names the role once in a reply
    _reopened = False

    async def stream(self, settings: dict[str, Any]) -> None:
        client = openai.AsyncOpenAI(**settings)
        messages = images.messages(self.call, "openai")
        fields: dict[str, Any] = {self.endpoint.cap_field: self.cap} if self.cap else {}
        fields |= self.extra_body(openai.omit)
        if self.endpoint.effort:
            fields["reasoning_effort"] = self.endpoint.effort
        async with await AsyncCompletions(client).create(
            model=self.model,
            messages=messages,
            stream=True,
            stream_options={"include_usage": True},
            extra_headers=self.headers(client.default_headers, openai.omit),
            extra_body=fields,
        ) as chunks:
            if (data := await self.unstreamed(chunks.response)) is not None:
                self._read_whole(ChatCompletion.construct(**data))
            else:
                async for chunk in chunks:
                    self._read_chunk(chunk)

    def _read_whole(self, completion: ChatCompletion) -> None:
        self._count(completion.usage)
        for choice in completion.choices[:1]:
            self.call.hear(_text(choice.message))
            self.refusal, self.end = choice.message.refusal or "", choice.finish_reason or ""

    def _read_chunk(self, chunk: ChatCompletionChunk) -> None:
        if not chunk.choices and getattr(chunk, "message", None):  # an error with no `error` around it
            raise provider_error(self.endpoint, chunk.to_dict(warnings=False))
        self._count(chunk.usage)
        for choice in chunk.choices or []:
            if choice.index:  # another candidate, where `body` asks for several
                continue
            delta = choice.delta or ChoiceDelta()
            text = _text(delta)
            # A gateway that retries by itself may start the reply again in the same stream.
            self._reopened |= bool(delta.role and self._past_opening)
            if text.strip() and (self._reopened or (self.end and not choice.finish_reason)):
                raise self.began_again()
            self._past_opening |= bool(text and not delta.role)
            self.call.hear(text)
            self.refusal += delta.refusal or ""
            if choice.finish_reason and self.end in ("", *self.whole_ends):  # a later `stop` hides no cut
                self.end = str(choice.finish_reason)

    def _count(self, usage: CompletionUsage | None) -> None:
        if usage:
            self.call.tokens_in = sent = int(usage.prompt_tokens or 0)
            # Gemini counts its thinking only in the total.
            self.call.tokens_out = max(int(usage.completion_tokens or 0), int(usage.total_tokens or 0) - sent)


def _text(message: ChoiceDelta | ChatCompletionMessage) -> str:
    """Returns a message's text. Some providers give a list of parts, with their reasoning among them."""
    content: str | list[Any] = message.content or ""
    if isinstance(content, str):
        return content
    return "".join(part if isinstance(part, str) else part.get("text") or "" for part in content)
