"""What each seat has spent in this run, beside what was estimated for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from sdp.routes.budget import Spent
from sdp.views.results.status import Status


class SeatUsage(TypedDict):
    seat: str
    route: str
    requests: int
    tokens_in: int
    tokens_out: int
    approximate: bool  # sdp counted some of the tokens, as the route gave no figure
    estimate: int | None  # in tokens, for the stages that began in this run


class Spending:
    def __init__(self) -> None:
        self._spent: dict[tuple[str, str], Spent] = {}
        self._estimates: dict[str, Counter[str]] = {}

    def see(self, status: Status) -> None:
        if estimate := status["estimate"]:
            self._estimates[status["stage"]] = Counter({s["seat"]: s["tokens"] for s in estimate["seats"]})

    def add(self, seat: str, route: str, spent: Spent) -> None:
        self._spent.setdefault((seat, route), Spent()).add(spent)

    def usage(self) -> list[SeatUsage]:
        estimates = sum(self._estimates.values(), Counter[str]())
        return [
            SeatUsage(
                seat=seat,
                route=route,
                requests=spent.requests,
                tokens_in=spent.tokens_in,
                tokens_out=spent.tokens_out,
                approximate=spent.estimated,
                estimate=estimates.get(seat),
            )
            for (seat, route), spent in self._spent.items()
        ]


def caps_left(caps: Mapping[str, Any], usage: Sequence[SeatUsage]) -> dict[str, int]:
    """What is left of each cap that is set, under its name as an argument of `run`."""
    spent = {
        "max_requests": sum(seat["requests"] for seat in usage),
        "max_tokens": sum(seat["tokens_in"] + seat["tokens_out"] for seat in usage),
    }
    return {name: max(0, caps[name] - used) for name, used in spent.items() if caps.get(name) is not None}
