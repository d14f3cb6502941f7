"""The round's settings, and the handoffs that they make it need."""

from msgspec.structs import replace

from sdp.engine.flow import Planned
from sdp.flows.round.modes import critic
from sdp.flows.round.seats import first_reviews
from sdp.flows.round.stored import memo
from sdp.model.points import AUTHOR
from sdp.model.settings import Setting
from sdp.model.state import State

SETTINGS = (
    Setting("author", "model", "`me` when you fix the work and answer findings yourself", ("model", "me")),
    Setting("rebuttals", 2, "rebuttals before disputes go to the gate", bounds=(1, 20)),
    Setting("min_blocking", 5, "blocking findings that a first Same-Model review must have", bounds=(0, 50)),
)


def plan(state: State, mode: str) -> list[Planned]:
    named = [first.get("reviewer", critic(mode)) for first in first_reviews(state) if not first.get("asked")]
    seats = [critic(mode)] * bool(named) if mode == "same-model" else named
    asked = [task.data["reviewer"] for task in state.tasks if task.data.get("asked")]
    seats = list(dict.fromkeys([*seats, *memo(state).get("asked", ()), *asked]))
    review = [Planned(seat, 1500, blind=True, extent="shares") for seat in seats]
    if state.options.get("once"):
        return review
    rebut = [] if state.settings["author"] == "me" else [Planned(AUTHOR, 2000, extent="cited")]
    mend = [replace(planned, sure=False) for planned in rebut if state.tests]
    if mode == "lite":
        return review + rebut + mend
    checker = seats[0] if seats and mode != "same-model" else critic(mode)
    seats = [*seats, *(review.seat for review in state.reviews if len(state.reviews) > 1)]
    disputes = [Planned(seat, 600, sure=False, extent="cited") for seat in seats if seat != checker]
    one = [*rebut, *mend, Planned(checker, 600, extent="cited"), *disputes]
    more = [replace(planned, sure=False) for planned in one] * (state.settings["rebuttals"] - 1)
    return [*review, *one, *more]
