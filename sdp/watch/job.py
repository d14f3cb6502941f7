"""Sends one handoff by a route, on a thread of its own. It touches no project state."""

import threading
import time
from collections.abc import Callable, Sequence

from sdp.messages import Message
from sdp.routes.asking import Question
from sdp.routes.base import Turn
from sdp.routes.budget import Budget
from sdp.routes.errors import Cancelled, Capped, RouteError, their_words
from sdp.routes.table import NamedRoute
from sdp.views.results.calls import Exchange
from sdp.views.results.status import HandoffInfo
from sdp.watch.leases import Lease, Leases

PROGRESS_SECONDS = 15.0


def turns(exchange: Exchange, *, afresh: bool) -> list[Turn]:
    """Returns the turns to send. A route keeps no history, so a repair repeats the exchange."""
    handoff, refused = Turn("user", exchange["text"]), "\n\n".join(exchange["refused"]).strip()
    if afresh or not refused:
        return [handoff]
    return [handoff, Turn("assistant", refused), Turn("user", exchange["note"])]


def speaker(handoff: HandoffInfo) -> str:
    return ", ".join(handoff["members"]) or handoff["seat"]


class Job:
    def __init__(
        self,
        handoff: HandoffInfo,
        named: NamedRoute,
        asked: list[Turn],
        lease: Lease,
        budget: Budget,
        say: Callable[[str], None],
        images: Sequence[bytes] = (),
    ) -> None:
        self.handoff, self.named, self.lease, self.say = handoff, named, lease, say
        self.cancel, self.done = threading.Event(), threading.Event()
        self.question = Question(asked, budget, self.cancel, self._tell, images)
        self.reply = ""
        self.error: RouteError | Capped | Cancelled | None = None
        self.began = self._told = time.monotonic()

    def start(self, leases: Leases, wake: threading.Event, cap: int | None) -> None:
        call = self.question.call
        code = "loop.asking_to_repair" if len(call.turns) > 1 else "loop.asking"
        figures = Message("loop.with_figures", count=len(call.images)) if call.images else ""
        facts = {"label": self.named.label, "handoff": self.handoff["id"], "tokens": call.prompt_tokens}
        self.say(Message(code, seat=speaker(self.handoff), figures=figures, **facts))
        threading.Thread(target=self._work, args=[leases, wake, cap], daemon=True).start()

    def tell_progress(self) -> None:
        if (now := time.monotonic()) - self._told > PROGRESS_SECONDS:
            self._told, chars = now, self.question.call.chars
            self._tell(
                Message("loop.so_far" if chars else "loop.no_text", seconds=now - self.began, chars=chars)
            )

    def _tell(self, text: str) -> None:
        self.say(Message("loop.progress", seat=speaker(self.handoff), what=text))

    def _work(self, leases: Leases, wake: threading.Event, cap: int | None) -> None:
        try:
            self.reply = self.question.ask(self.named.route, cap)
            leases.save(self.handoff["id"], self.reply)  # in case this process is killed now
        except (RouteError, Capped, Cancelled) as error:
            self.error = error
        except Exception as error:  # a plug-in's own, or a full disk
            if not self.reply:
                cause = their_words(f"{type(error).__name__}: {error}")
                self.error = RouteError(cause, Message("route.mend_and_run"))
        finally:
            self.done.set()
            wake.set()
