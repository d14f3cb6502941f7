"""Decides what follows from a provider's error: another try, a failure, or an end to using the route."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx2

from sdp.messages import Message
from sdp.routes.endpoints import Endpoint
from sdp.routes.errors import TRY_AGAIN, RouteBusy, RouteError, Unusable, their_words

OTHER_ROUTE = Message("route.other_route")

# The SDKs tell errors apart by status. A spent quota shares 429 with a rate limit, and an error inside a
# stream has no status, so those are told by the words in their codes.
_SPENT = re.compile(r"insufficient_quota|credit|billing|(spend|usage)_limit")
_DENIED = re.compile(r"authentication|permission")
_LASTING = re.compile(r"invalid|not_found|too_large|context|policy")


def provider_error(endpoint: Endpoint, body: object, response: httpx2.Response | None = None) -> RouteError:
    """Returns the error for `body`, in the provider's own words. A stream may give no `response`."""
    error = _error_fields(body)
    status, headers = (response.status_code, response.headers) if response else (200, httpx2.Headers())
    words = their_words(str(error.get("message") or json.dumps(body) if body else ""), endpoint.key)
    cause = Message(
        "route.error" if status == 200 else "route.status", host=endpoint.host, status=status, words=words
    )
    details = error.get("details")
    codes = (
        f"{error.get('type')} {error.get('code')} {isinstance(details, dict) and details.get('error_code')}"
    )
    if status == 200:
        status = _status_in_stream(error.get("code"), codes)
    if status == 402 or _SPENT.search(codes):
        return Unusable(cause, Message("route.no_quota", other_route=OTHER_ROUTE))
    temporary = status in (408, 409, 429) or status >= 500
    if {"true": True, "false": False}.get(headers.get("x-should-retry", ""), temporary):
        return RouteBusy(cause, _seconds_to_wait(headers, details))
    if status in (401, 403):
        return Unusable(
            cause,
            Message(
                "route.check_key",
                key_variable=endpoint.key_variable or Message("route.the_key"),
                other_route=OTHER_ROUTE,
            ),
        )
    if endpoint.shape == "openai" and "v1/responses" in words:
        return Unusable(cause, Message("route.set_shape", endpoint=endpoint.name, other_route=OTHER_ROUTE))
    if status == 404 or status < 400:
        return Unusable(cause, Message("route.check_model", other_route=OTHER_ROUTE))
    refusal = RouteError(cause, TRY_AGAIN if temporary else Message("route.mend_it", other_route=OTHER_ROUTE))
    refusal.is_about_content = status in (400, 413, 415, 422)
    return refusal


def _error_fields(body: object) -> dict[str, Any]:
    body = body[0] if isinstance(body, list) and body else body  # Gemini wraps its error in a list
    error = body.get("error", body) if isinstance(body, dict) else body
    return error if isinstance(error, dict) else {"message": error}


def _status_in_stream(code: object, codes: str) -> int:
    if isinstance(code, int):
        return code
    return 401 if _DENIED.search(codes) else 400 if _LASTING.search(codes) else 500


def _seconds_to_wait(headers: Mapping[str, str], details: object) -> float | None:
    """Returns the wait that the provider asks for: in a header, or as Gemini does, in the error's details."""
    named = [(headers.get("retry-after-ms", ""), 0.001), (headers.get("retry-after", ""), 1)]
    if isinstance(details, list):
        named += [(str(d.get("retryDelay")).removesuffix("s"), 1) for d in details if isinstance(d, dict)]
    for text, unit in named:
        with suppress(ValueError):
            if math.isfinite(seconds := float(text) * unit):
                return max(0.0, seconds)
    date = parsedate_tz(headers.get("retry-after"))
    return max(0.0, mktime_tz(date) - time.time()) if date and date[0] < 10_000 else None
