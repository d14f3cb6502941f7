"""Sends any prompt by one of sdp's routes, so that every way and the judge reach a model alike."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sdp
from bench.review.errors import BenchError


class _Replied(Exception):
    """Ends the run with the reply, before sdp can judge it."""


class _Carrier(sdp.Project):
    """A project that hands a route `prompt` in place of its handoff, since only a project reaches a route."""

    prompt = ""

    def exchange(self, handoff: str) -> Any:
        return {**super().exchange(handoff), "text": self.prompt}

    def submit(self, reply: str | bytes, *_: Any, **__: Any) -> Any:
        raise _Replied(reply.decode() if isinstance(reply, bytes) else reply)


def send(route: str, prompt: str) -> str:
    with TemporaryDirectory() as name:
        work = Path(name, "work.md")
        work.write_text("A stand-in.\n", encoding="utf-8")
        carrier = _Carrier(sdp.review(work, once=True, dir=Path(name, "project")).dir)
        carrier.prompt = prompt
        try:
            sdp.run(carrier, seats={"reviewer": route})
        except _Replied as replied:
            return str(replied.args[0])
        except sdp.SdpError as error:
            raise BenchError(error.cause, error.next_step) from error
    raise BenchError(f"the route {route} gave no reply", "Name one that reaches a model: see docs/routes.md.")
