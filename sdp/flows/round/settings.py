"""The round's settings, and the handoffs that they make it need."""

from sdp.engine.flow import Planned
from sdp.flows.round.modes import critic
from sdp.model.points import AUTHOR
from sdp.model.settings import Setting
from sdp.model.state import State

SETTINGS = (
    Setting("author", "model", "`me` when you fix the work and answer findings yourself", ("model", "me")),
    Setting("rebuttals", 2, "rebuttals before disputes go to the gate", bounds=(1, 20)),
    Setting("min_blocking", 5, "blocking findings that a first Same-Model review must have", bounds=(0, 50)),
)


def plan(state: State, mode: str) -> list[Planned]:
    review = [Planned(critic(mode), 1500)]
    if state.options.get("once"):
        return review
    rebut = [] if state.settings["author"] == "me" else [Planned(AUTHOR, 2000)]
    if mode == "lite":
        return review + rebut
    one = [*rebut, Planned(critic(mode), 600)]
    more = [planned._replace(sure=False) for planned in one] * (state.settings["rebuttals"] - 1)
    return [*review, *one, *more]
