"""The interface of a route, and the request that it is given."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from sdp.messages import Message
from sdp.model.reply import MAX_REPLY_BYTES
from sdp.routes.errors import TRY_AGAIN, Cancelled, RouteError
from sdp.text.prose import whole_characters
from sdp.text.tokens import count_tokens

TIMEOUT = 1200.0  # seconds for one request, thinking included
IMAGE_TOKENS = 1600  # about what a provider counts for one figure

_LEADS = {"assistant": "===== Your reply to that =====", "user": "===== The person answers ====="}
_REPLY_TOKENS = 1000


class Turn(NamedTuple):
    role: Literal["user", "assistant"]
    text: str


@dataclass
class Call:
    """One request. The route fills in the reply's text and the tokens spent, also when it fails."""

    turns: Sequence[Turn]
    cancel: threading.Event = field(default_factory=threading.Event)
    max_tokens: int | None = None  # a higher cap on output, after a reply was cut off
    tokens_in: int | None = None
    tokens_out: int | None = None
    pieces: list[str] = field(default_factory=list)
    chars: int = 0
    images: Sequence[bytes] = ()  # JPEGs that go with the first turn

    @property
    def prompt(self) -> str:
        """The turns as one text, for a route that takes no list of them."""
        first, *rest = self.turns
        return first.text + "".join(f"\n\n{_LEADS[turn.role]}\n\n{turn.text}" for turn in rest)

    @property
    def prompt_tokens(self) -> int:
        return sum(count_tokens(turn.text) for turn in self.turns) + IMAGE_TOKENS * len(self.images)

    @property
    def text(self) -> str:
        """The text that has come so far. An emoji whose halves came in two pieces is joined again."""
        return whole_characters("".join(self.pieces))

    def hear(self, piece: str) -> None:
        """Adds a piece to the reply. Raises `RouteError` once the reply is too long."""
        self.chars += len(piece)
        self.pieces.append(piece)
        check_size(self.chars)

    def replace_text(self, text: str) -> None:
        self.pieces, self.chars = [], 0
        self.hear(text)

    def check_cancel(self) -> None:
        if self.cancel.is_set():
            raise Cancelled


class Route(Protocol):
    def check(self) -> None:
        """Raises `RouteError` if something is missing. It runs nothing and sends nothing."""

    def send(self, call: Call) -> str:
        """Returns the whole reply, or raises `RouteError`. Several threads may call it at once."""


def check_size(size: int) -> None:
    if size > MAX_REPLY_BYTES:
        raise RouteError(Message("route.large_reply", most=MAX_REPLY_BYTES >> 20), TRY_AGAIN)


def timed_out(seconds: float) -> RouteError:
    return RouteError.of("route.timeout", seconds=seconds)


def check_fit(call: Call, context: int | None) -> None:
    """Refuses a prompt that the server would cut in silence, as Ollama does."""
    if context and (needed := call.prompt_tokens + _REPLY_TOKENS) > context:
        refusal = RouteError.of(
            "route.small_context", needed=needed, context=context, tokens=max(1000, context // 3)
        )
        refusal.is_about_content = True
        raise refusal
