"""What a run spends, and the user's caps on it."""

import threading
from dataclasses import dataclass

from sdp.messages import Message
from sdp.routes.base import Call
from sdp.routes.errors import Capped
from sdp.text.tokens import count_tokens


@dataclass
class Spent:
    requests: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    estimated: bool = False  # some tokens were counted by sdp, as the route gave no figure

    @property
    def tokens(self) -> int:
        return self.tokens_in + self.tokens_out

    def add(self, other: "Spent") -> None:
        self.requests += other.requests
        self.tokens_in += other.tokens_in
        self.tokens_out += other.tokens_out
        self.estimated |= other.estimated


class Budget:
    """Counts requests and tokens against the caps, across threads. It never cuts a reply short."""

    def __init__(self, max_requests: int | None = None, max_tokens: int | None = None) -> None:
        self.max_requests, self.max_tokens = max_requests, max_tokens
        self.requests = self._tokens = 0
        self._lock = threading.RLock()

    def check(self, tokens: int, requests: int = 1) -> None:
        """Raises unless there is room for so many more requests, with these tokens in all."""
        with self._lock:
            if self.max_requests is not None and self.requests + requests > self.max_requests:
                raise Capped(Message("route.request_cap", max_requests=self.max_requests))
            if self.max_tokens is not None and self._tokens + tokens > self.max_tokens:
                used = Message("route.tokens_used", tokens=self._tokens, needed=tokens)
                raise Capped(Message("route.token_cap", max_tokens=self.max_tokens, used=used))

    def begin(self, call: Call) -> None:
        with self._lock:
            self.check(call.prompt_tokens)
            self.requests += 1
            self._tokens += call.prompt_tokens

    def end(self, call: Call, reply: str) -> Spent:
        """Records and returns what a request cost. One that brought no text and no counts cost no tokens."""
        spent = Spent(1, call.tokens_in or 0, call.tokens_out or 0)
        if reply and not call.tokens_in:
            spent.tokens_in, spent.estimated = call.prompt_tokens, True
        if reply and not call.tokens_out:
            spent.tokens_out, spent.estimated = count_tokens(reply), True
        with self._lock:
            self._tokens += spent.tokens - call.prompt_tokens
        return spent
