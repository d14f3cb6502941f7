"""Getting one whole reply out of a route: the retries, and the second try after a cut."""

import random
import re
import threading
from collections.abc import Callable, Sequence

from sdp.messages import Message
from sdp.routes.base import Call, Route, Turn
from sdp.routes.budget import Budget, Spent
from sdp.routes.errors import TRY_AGAIN, Cancelled, CutOff, RouteBusy, RouteError

RETRIES = 2
RAISES = 2  # of the cap on output tokens, which doubles each time
FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0


class Question:
    """One handoff put to one route, over as many requests as that takes.

    After `ask`, however it ended, `spent` holds the cost and `longest` the most text that came.
    """

    def __init__(
        self,
        turns: Sequence[Turn],
        budget: Budget,
        cancel: threading.Event,
        say: Callable[[str], None],
        images: Sequence[bytes] = (),
    ) -> None:
        self.call = Call(turns, cancel, images=images)
        self.budget, self.say = budget, say
        self.spent = Spent()
        self.longest = ""

    def ask(self, route: Route, cap: int | None = None) -> str:
        """Returns a whole reply, or raises. `cap` on output tokens goes over the route's own."""
        retries = raises = 0
        while True:
            self.call = Call(self.call.turns, self.call.cancel, cap, images=self.call.images)
            try:
                return self._send_or_drop_images(route)
            except RouteBusy as error:
                self._wait_to_retry(error, retries)
                retries += 1
            except CutOff as error:
                # Asked for again and never continued: a seam inside an edit would be misread.
                cap, raises = self._higher_cap(error, raises), raises + 1
                self.say(Message("route.again_with_cap", cause=error.why, cap=cap))

    def _send_or_drop_images(self, route: Route) -> str:
        """Sends the request, and again without its images if the model does not take them."""
        try:
            return self._send(route)
        except RouteError as error:
            names_them = re.search(r"(?i)image|vision|multi-?modal", error.cause)  # under any status
            if not self.call.images or self.call.chars or not (error.is_about_content or names_them):
                raise
            self.say(Message("route.again_without_figures", cause=error.why))
        self.call = Call(self.call.turns, self.call.cancel, self.call.max_tokens)
        return self._send(route)

    def _send(self, route: Route) -> str:
        self.call.check_cancel()
        self.budget.begin(self.call)
        reply = ""
        try:
            reply = route.send(self.call)
        finally:
            heard = reply or self.call.text
            self.spent.add(self.budget.end(self.call, heard))
            self.longest = max(self.longest, heard, key=len)
        if not reply.strip():
            raise RouteError(Message("route.empty_reply"), TRY_AGAIN)
        return reply

    def _wait_to_retry(self, error: RouteBusy, retries: int) -> None:
        if retries == RETRIES:
            raise RouteError(
                Message("route.tried", cause=error.why, retries=RETRIES + 1), error.advice
            ) from None
        wait = FIRST_WAIT * 2**retries * random.uniform(0.75, 1) if error.wait is None else error.wait
        if wait > LONGEST_WAIT:
            raise RouteError(error.why, Message("route.asks_to_wait", wait=wait))
        self.say(Message("route.again_soon", cause=error.why, wait=wait))
        if self.call.cancel.wait(wait):
            raise Cancelled

    def _higher_cap(self, error: CutOff, raises: int) -> int:
        used = self.call.tokens_out
        if error.cap and used and used < error.cap * 0.9 and raises:
            raise RouteError.of("route.context_full", used=used)
        if raises == RAISES:
            raise error
        return 2 * (error.cap or used or 8192)
