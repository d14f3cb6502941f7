"""Ollama's address and the size of its context, from the environment."""

import os
from collections.abc import Mapping
from typing import Any

OLLAMA_CLOUD = "ollama.com"

_DEFAULT_CONTEXT = 4096  # the least of its defaults, which depend on the server's video memory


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
