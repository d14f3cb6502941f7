"""One server on loopback that speaks for OpenAI, Anthropic and Google, and keeps every request."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from uuid import uuid4

from tests.support import REVIEW

TOKENS_IN, TOKENS_OUT = 321, 45


class Answer(NamedTuple):
    """`{id}` in the text stands for the handoff's id. `end` is stop, length, filter or broken."""

    text: str = f"SDP-REPLY: {{id}}\n{REVIEW}\nSDP-END\n"
    end: str = "stop"
    tool: str = ""  # to call, with `arguments`
    arguments: object = None
    status: int = 200  # with any other, `text` is the error's message


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def texts(self):
        """Every string in the body."""
        return list(_strings(self.body))

    def has(self, text):
        return any(text in found for found in self.texts)

    @property
    def key(self):
        named = [self.headers.get(name, "") for name in ("x-api-key", "x-goog-api-key", "authorization")]
        return next(filter(None, named), "").removeprefix("Bearer ")

    @property
    def tools(self):
        """The names of the tools that are offered, whichever maker's shape this has."""
        holders = [self.body, *(item for item in self.body.get("input", ()) if isinstance(item, dict))]
        return sorted(name for holder in holders for name in _tool_names(holder.get("tools") or ()))


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def _tool_names(tools):
    for tool in tools:
        inner = tool.get("tools", tool.get("functionDeclarations"))
        yield from _tool_names(inner) if inner is not None else [tool.get("name") or tool["type"]]


def _responses_events(answer, model):
    response = {"id": "resp_1", "object": "response", "created_at": 1, "model": model, "output": []}
    yield {"type": "response.created", "response": response}
    items = []
    if answer.text:
        item = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": []}
        yield {"type": "response.output_item.added", "output_index": 0, "item": item}
        place = {"item_id": "msg_1", "output_index": 0, "content_index": 0}
        yield {"type": "response.output_text.delta", **place, "delta": answer.text}
        items.append({**item, "content": [{"type": "output_text", "text": answer.text, "annotations": []}]})
    if answer.tool:
        call = {"call_id": f"call_{uuid4().hex}", "name": answer.tool}
        if isinstance(answer.arguments, str):
            items.append({**call, "type": "custom_tool_call", "input": answer.arguments})
        else:
            items.append({**call, "type": "function_call", "arguments": json.dumps(answer.arguments)})
    if answer.end == "broken":
        return
    for index, item in enumerate(items):
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    usage = {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT, "total_tokens": TOKENS_IN + TOKENS_OUT}
    response = {**response, "output": items, "usage": usage, "status": "completed"}
    if reason := {"length": "max_output_tokens", "filter": "content_filter"}.get(answer.end):
        response |= {"status": "incomplete", "incomplete_details": {"reason": reason}}
    yield {"type": f"response.{response['status']}", "response": response}


def _chat_events(answer, model):
    chunk = {"id": "chat_1", "object": "chat.completion.chunk", "created": 1, "model": model}
    yield {**chunk, "choices": [{"index": 0, "delta": {"role": "assistant", "content": answer.text}}]}
    if answer.end != "broken":
        reason = answer.end.replace("filter", "content_filter")
        yield {**chunk, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}
        usage = {"prompt_tokens": TOKENS_IN, "completion_tokens": TOKENS_OUT}
        yield {**chunk, "choices": [], "usage": {**usage, "total_tokens": TOKENS_IN + TOKENS_OUT}}


def _messages_events(answer, model):
    message = {
        "id": f"msg_{uuid4().hex}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": [],
    }
    usage = {"input_tokens": TOKENS_IN, "output_tokens": 1}
    yield {"type": "message_start", "message": {**message, "usage": usage}}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": answer.text}
    if answer.tool:
        block = {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": answer.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(answer.arguments)}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    if answer.end != "broken":
        yield {"type": "content_block_stop", "index": 0}
        reason = {"stop": "end_turn", "length": "max_tokens", "filter": "refusal"}[answer.end]
        delta = {"stop_reason": "tool_use" if answer.tool else reason}
        yield {"type": "message_delta", "delta": delta, "usage": {"output_tokens": TOKENS_OUT}}
        yield {"type": "message_stop"}


def _gemini_events(answer, model):
    parts = [{"text": answer.text}] if answer.text else []
    if answer.tool:
        parts.append({"functionCall": {"name": answer.tool, "args": answer.arguments}})
    yield {"candidates": [{"content": {"role": "model", "parts": parts}}]}
    if answer.end != "broken":
        reason = {"stop": "STOP", "length": "MAX_TOKENS", "filter": "SAFETY"}[answer.end]
        last = {"content": {"role": "model", "parts": [{"text": ""}]}, "finishReason": reason}
        usage = {"promptTokenCount": TOKENS_IN, "candidatesTokenCount": TOKENS_OUT}
        yield {"candidates": [last], "usageMetadata": usage}


_SHAPES = {
    "/responses": _responses_events,
    "/chat/completions": _chat_events,
    "/messages": _messages_events,
    ":streamGenerateContent": _gemini_events,
}
# Gemini CLI first asks a small model which model to use.
_ROUTING = {"complexity_reasoning": "-", "complexity_score": 90, "reasoning": "-", "model_choice": "pro"}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self._send_json(426 if "upgrade" in self.headers else 404, {})  # 426 turns Codex from WebSockets

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        path = self.path.partition("?")[0]
        request = Request(path, {name.lower(): value for name, value in self.headers.items()}, body)
        shape = next((events for end, events in _SHAPES.items() if path.endswith(end)), None)
        if shape is None:
            self.server.side_requests.append(request)
            content = {"role": "model", "parts": [{"text": json.dumps(_ROUTING)}]}
            self._send_json(200, {"totalTokens": 1, "candidates": [{"content": content}]})
            return
        answer = self.server.answer(request)
        if answer.status != 200:
            self._send_json(answer.status, {"error": {"code": answer.status, "message": answer.text}})
            return
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.send_header("connection", "close")
        self.end_headers()
        for event in shape(answer, body.get("model")):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def _send_json(self, status, data):
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(text := json.dumps(data))))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


class Mock(ThreadingHTTPServer):
    """`script` has an `Answer`, or a function from the request to one, for each request. The last repeats."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests, self.side_requests = [Answer()], [], []

    def answer(self, request):
        step = self.script[min(len(self.requests), len(self.script) - 1)]
        self.requests.append(request)
        if request.body.get("tools") == [{"functionDeclarations": []}]:  # as Google is reported to
            return Answer("tools[0] must have one initialized field", status=400)
        answer = step(request) if callable(step) else step
        ids = re.findall(r"SDP-REPLY: (\d[\w-]+)", "\n".join(request.texts))
        return answer._replace(text=answer.text.replace("{id}", ids[-1] if ids else ""))


@contextmanager
def serving():
    with Mock() as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield mock
        finally:
            mock.shutdown()
