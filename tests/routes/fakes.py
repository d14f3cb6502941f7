"""A scripted API on loopback, stand-in programs, and a model that gives canned, model-written replies."""

import json
import os
import re
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from tests.support import GENERATE, REBUT, RESOLVED, REVIEW

KEY = "test-key-0123456789"
BY_KIND = {"generate": GENERATE, "review": REVIEW, "rebut": REBUT, "check": RESOLVED}


def until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def write_options(text):
    folder = Path(os.environ["SDP_CONFIG_DIR"])
    folder.mkdir(exist_ok=True)
    (folder / "routes.yaml").write_text(text, encoding="utf-8")


class Seen(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def handoff(self):
        text = self.content if isinstance(self.content, str) else self.content[-1]["text"]
        return re.findall(r"SDP-REPLY: (\S+)", text)[-1]

    @property
    def content(self):
        return (self.body.get("messages") or self.body["input"])[0]["content"]


class Raw(NamedTuple):
    text: str
    status: int = 200
    headers: dict = {}  # noqa: RUF012
    kind: str = "text/event-stream"


def error(status, message="Their own words.", headers=None, **fields):
    return Raw(
        json.dumps({"error": {"message": message, **fields}}), status, headers or {}, "application/json"
    )


def events(*items):
    named = (f"event: {i.get('type')}\n" * ("type" in i) + f"data: {json.dumps(i)}\n\n" for i in items)
    return ": a comment\n\n" + "".join(named)


def openai_stream(text, end, tokens):
    deltas = [{"role": "assistant", "content": None}, {"reasoning_content": "VERDICT: pass"}]
    deltas += [{"content": text[at : at + 20]} for at in range(0, len(text), 20)]
    chunks = [{"choices": [{"delta": delta, "finish_reason": None}]} for delta in deltas]
    if end is None:
        return events(*chunks)
    usage = {"choices": [], "usage": {"prompt_tokens": 700, "completion_tokens": tokens}}
    return events(*chunks, {"choices": [{"delta": {}, "finish_reason": end}]}, usage) + "data: [DONE]\n\n"


def anthropic_stream(text, end, tokens):
    usage = {"input_tokens": 400, "cache_creation_input_tokens": 200, "cache_read_input_tokens": 100}
    deltas = [{"type": "thinking_delta", "thinking": "VERDICT: pass"}, {"type": "signature_delta"}]
    deltas += [{"type": "text_delta", "text": text[at : at + 20]} for at in range(0, len(text), 20)]
    items = [{"type": "message_start", "message": {"usage": {**usage, "output_tokens": 1}}}]
    items += [{"type": "ping"}, {"type": "of_the_future"}]
    items += [{"type": "content_block_delta", "delta": delta} for delta in deltas]
    if end is None:
        return events(*items)
    reason = {"stop": "end_turn", "length": "max_tokens"}.get(end, end)
    last = {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": tokens}}
    return events(*items, last, {"type": "message_stop"})


def response(*texts, status="completed", **fields):
    """The Responses API's final object. A text may be a pair of phase and text."""
    output = [{"type": "reasoning", "summary": [{"type": "summary_text", "text": "VERDICT: pass"}]}]
    for phase, text in ((None, text) if isinstance(text, str) else text for text in texts):
        output.append({"type": "message", "phase": phase, "content": [{"type": "output_text", "text": text}]})
    return {"status": status, "output": output, **fields}


def responses_stream(text, end, tokens):
    items = [{"type": "response.created", "response": {"status": "in_progress"}}, {"type": "of_the_future"}]
    items += [{"type": "response.reasoning_summary_text.delta", "delta": "VERDICT: pass"}]
    items += [
        {"type": "response.output_text.delta", "delta": text[at : at + 200]}
        for at in range(0, len(text), 200)
    ]
    if end is None:
        return events(*items)
    last = response(text, usage={"input_tokens": 700, "output_tokens": tokens})
    if end != "stop":
        reason = {"length": "max_output_tokens"}.get(end, end)
        last |= {"status": "incomplete", "incomplete_details": {"reason": reason}}
    return events(*items, {"type": f"response.{last['status']}", "response": last})


def says(body=None, end="stop", tokens=90, then=""):
    """A step of a script: this reply (by default a sound one), in the shape that was asked for."""

    def step(seen):
        text = f"SDP-REPLY: {seen.handoff}\n{body or BY_KIND[seen.handoff.split('-')[1]]}\nSDP-END\n"
        stream = {"messages": anthropic_stream, "responses": responses_stream}.get(
            seen.path.rpartition("/")[2], openai_stream
        )
        return Raw(stream(text, end, tokens) + then)

    return step


class Server(ThreadingHTTPServer):
    """Each request takes the script's next step; the last one repeats. A step of None drops the line."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.seen = [says()], []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def silence(self, seen):
        self.closing.wait(60)

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, address)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        seen = Seen(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.seen.append(seen)
        step = self.server.script.pop(0) if self.server.script[1:] else self.server.script[0]
        while callable(step):
            step = step(seen)
        if step is not None:
            self.send_response(step.status)
            for name, value in {"content-type": step.kind, **step.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(step.text.encode())

    def log_message(self, *args):
        pass


_PROGRAM = """#!{python}
import json, os, re, subprocess, sys, time
args, prompt = sys.argv[1:], sys.stdin.buffer.read().decode()
id = re.findall(r"SDP-REPLY: (\\S+)", prompt)[-1]
reply = "SDP-REPLY: " + id + "\\n" + {replies!r}[id.split("-")[1]] + "\\nSDP-END\\n"
with open(sys.argv[0] + ".calls", "a", encoding="utf-8") as calls:
    print(json.dumps(dict(args=args, prompt=prompt, cwd=os.getcwd(), beside=os.listdir())), file=calls)
{code}
"""


class Programs:
    """The only folder on the PATH."""

    def __init__(self, folder):
        self.folder = folder

    def add(self, name, code="print(reply)"):
        path = self.folder / name
        path.write_text(_PROGRAM.format(python=sys.executable, replies=BY_KIND, code=code), encoding="utf-8")
        path.chmod(0o755)
        return path

    def calls(self, name):
        path = self.folder / f"{name}.calls"
        return [json.loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []
