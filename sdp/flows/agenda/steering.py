"""Who speaks next, and when code steps in: for one who dominates, one who is silent, and circles."""

from collections import Counter

from sdp.engine.flow import Turn
from sdp.flows.agenda import kinds, open_points
from sdp.flows.agenda.items import memo
from sdp.flows.discussion import turn_taking
from sdp.flows.discussion.team import speakers
from sdp.model.state import State

_SITS_OUT = "dominates"


def intervene(turn: Turn) -> None:
    """As a round begins, calls on silent members, and has one who dominates sit out."""
    state, now = turn.state, memo(turn.state)
    names = speakers(now["team"])
    for name in turn_taking.silent(state, now["log"]):
        turn_taking.prompt(turn, name, "silent")
    counts = {name: open_points.turns_of(state, name) for name in names}
    most, total = max(counts, key=counts.__getitem__), sum(counts.values())
    # One of two always has half, and so has anyone before each has had a turn.
    if 2 < len(names) < total and counts[most] * 100 >= state.settings["dominant_share"] * total:
        turn_taking.prompt(turn, most, _SITS_OUT)
        now["prompted"] = dict.fromkeys(names, "invited") | now["prompted"]


def next_in_order(state: State) -> list[str]:
    """Who speaks next, each once a round: whoever was asked, a mediator, then the longest silent."""
    now = memo(state)
    last = {line["member"]: line["number"] for line in now["log"] if "absent" not in line}
    had_turn = {line["member"] for line in now["log"] if line["round"] == now["round"]}
    free = [n for n in speakers(now["team"]) if n not in had_turn and now["prompted"].get(n) != _SITS_OUT]
    free.sort(key=lambda name: last.get(name, 0))
    asked = [
        name for ask in open_points.still_open(state, kinds.ASK) for name in open_points.awaited(state, ask)
    ]
    mediators = [
        open_points.mediator_due(conflict) for conflict in open_points.still_open(state, kinds.CONFLICT)
    ]
    rest = [name for name in free if name in now["prompted"] or open_points.owed_by(state, name)]
    order = [name for name in dict.fromkeys([*asked, *mediators, *rest]) if name in free]
    return turn_taking.or_one_to_answer(state, order, free)


def count_votes(state: State) -> tuple[str, str]:
    """The choice of most, and the owner whom most named. A tie needs data; the absent have no vote."""
    now = memo(state)
    ballots = [line["fields"] for line in now["log"] if line["round"] == now["round"] and "fields" in line]
    ranked = Counter(ballot[kinds.CHOICE.name] for ballot in ballots).most_common(2)
    if not ranked or (len(ranked) == 2 and ranked[0][1] == ranked[1][1]):
        return kinds.NEEDS_DATA, ""
    if ranked[0][0] != kinds.TO_OWNER:
        return ranked[0][0], ""
    named = (ballot[kinds.NOMINEE.name] for ballot in ballots if ballot[kinds.CHOICE.name] == kinds.TO_OWNER)
    names = Counter(name for text in named for name in open_points.named_in(text, speakers(now["team"]))[:1])
    return (kinds.TO_OWNER, names.most_common(1)[0][0]) if names else (kinds.NEEDS_DATA, "")
