"""Finds Ollama's address, and refuses a prompt that Ollama would cut with a warning only in its log."""

import os
from collections.abc import Mapping
from typing import Any

from sdp.routes.base import Call
from sdp.routes.errors import RouteError

OLLAMA_CLOUD = "ollama.com"

_DEFAULT_CONTEXT = 4096  # the least of its defaults, which depend on the server's video memory
_REPLY_TOKENS = 1000


def ollama_url() -> str:
    """Returns the base URL that OLLAMA_HOST stands for, or nothing if it is not set."""
    named = os.environ.get("OLLAMA_HOST", "").strip().strip("\"'").rstrip("/")
    if not named:
        return ""
    scheme, _, rest = named.rpartition("://")
    address, slash, path = rest.partition("/")
    if address.count(":") > 1 and "[" not in address and "@" not in address:
        address = f"[{address}]"
    host, port = address.rsplit(":", 1) if ":" in address.rpartition("]")[2] else (address, "")
    if not scheme:
        scheme, port = ("https", port) if host.lower() == OLLAMA_CLOUD else ("http", port or "11434")
    # The server reads the same variable, where these mean every interface.
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "[::]": "[::1]"}.get(host, host)
    return f"{scheme}://{host}{port and ':'}{port}{slash}{path}".removesuffix("/v1") + "/v1"


def ollama_context(given: Mapping[str, Any]) -> int:
    named = os.environ.get("OLLAMA_CONTEXT_LENGTH", "").strip()
    return int(given.get("context") or (named.isdecimal() and int(named)) or _DEFAULT_CONTEXT)


def check_fit(call: Call, context: int | None) -> None:
    if context and (needed := call.prompt_tokens + _REPLY_TOKENS) > context:
        refusal = RouteError.of(
            "route.small_context", needed=needed, context=context, tokens=max(1000, context // 3)
        )
        refusal.of_the_request = True
        raise refusal
