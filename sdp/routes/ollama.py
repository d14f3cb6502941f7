"""Ollama cuts a prompt that is too long and tells only its own log, so sdp refuses to send one."""

import os
from collections.abc import Mapping
from typing import Any

from sdp.routes.base import Call
from sdp.routes.errors import RouteError

_DEFAULT_CONTEXT = 4096
_REPLY_TOKENS = 1000


def ollama_context(given: Mapping[str, Any]) -> int:
    named = os.environ.get("OLLAMA_CONTEXT_LENGTH", "").strip()
    return int(given.get("context") or (named.isdecimal() and int(named)) or _DEFAULT_CONTEXT)


def check_fit(call: Call, context: int | None) -> None:
    if context and (needed := call.prompt_tokens + _REPLY_TOKENS) > context:
        raise RouteError(
            f"this needs about {needed:,} tokens, and a context of {context:,} would cut it in silence",
            "Start the server with a longer context, and tell sdp: OLLAMA_CONTEXT_LENGTH does both for "
            "Ollama, and `context` in routes.yaml tells sdp alone.",
        )
