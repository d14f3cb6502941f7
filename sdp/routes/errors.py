"""How a request can end without a reply. None of these is ever a verdict."""

import os

from sdp.messages import Message
from sdp.model.errors import SdpError
from sdp.text.safe import one_line

TRY_AGAIN = Message("route.try_later")


class RouteError(SdpError):
    """A route gave no reply that could be used. The handoff stays ready to paste."""

    is_about_content = False  # it was turned down for what it holds, before any reply began


class Unusable(RouteError):
    """Every request would fail in this way: no key, no such model, no quota left."""


class RouteBusy(RouteError):
    """Worth another try, after `wait` seconds if the provider named a time."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause, TRY_AGAIN)
        self.wait = wait


class CutOff(RouteError):
    """The reply reached its cap on output tokens: `cap`, or else the provider's own."""

    def __init__(self, cap: int | None, next_step: str) -> None:
        super().__init__(Message("route.cut_off"), next_step)
        self.cap = cap


class Capped(Exception):
    """The user's cap on this run forbids the request."""


class Cancelled(Exception):
    """The run was stopped."""


def their_words(text: str, key: str = "") -> str:
    """Returns a provider's message as one short line, with any key that it echoes masked."""
    keys = [value for name, value in os.environ.items() if name.upper().endswith(("KEY", "TOKEN", "SECRET"))]
    for secret in map(str.strip, (key, *keys)):
        if len(secret) > 7:  # a shorter one is a placeholder, and may be a word
            text = text.replace(secret, "[key]")
    return one_line(text, 500) or "(no message)"
