"""Whatever the person does between turns, in whatever order, a discussion can be brought to its end."""

import random
import re
from contextlib import suppress

import pytest

import sdp
from sdp.api import internal
from tests.discussion.table import ITEMS, Agenda, Debate, action, claim

SEATS = ("author", "reviewer", "third")


def meddle(table, dice, here):
    handoff = dice.choice(table.status["handoffs"])
    name = dice.choice(table.talk.team())["name"]
    document = here / f"note-{dice.randrange(999)}.md"
    moves = [
        lambda: table.talk.say("Mind the cost."),
        lambda: table.talk.skip(handoff["id"]),
        lambda: table.talk.skip(dice.choice(handoff["members"])),
        table.project.undo,
        table.project.undo,
        lambda: internal.split(table.project, handoff["id"]),
        lambda: table.project.set({"mode": dice.choice(["full", "lite", "same-model"])}),
        lambda: table.talk.change_member(name, seat=dice.choice(SEATS)),
        lambda: table.talk.add_member("Di", hats="red"),
        lambda: table.talk.remove_member(name),
        lambda: (document.write_text("Redis is cheap.", encoding="utf-8"), table.project.add(document)),
    ]
    with suppress(sdp.IllegalMove, sdp.InputError):
        dice.choice(moves)()


def own_lines(table, dice):
    handoff, own = table.handoff, {}
    for name, lines in table.skeleton(handoff).items():
        asked = [line.partition(":")[0] for line in lines if "<agree" in line]
        said = [f"{id}: disagree. Too dear. Evidence: the bill." for id in asked if dice.random() < 0.2]
        said += [
            f"{line.partition(':')[0]}: concede. Fine."
            for line in lines
            if "<hold" in line and dice.random() < 0.3
        ]
        said += [claim(f"Thought {dice.random()}")] * (handoff["kind"] == "argue")
        said += [ITEMS] * (handoff["kind"] == "agenda")
        if handoff["kind"] == "converge":
            point = re.search(r"\[(POINT-\d+)\]", table.text)[1]
            said += [f"DECISION: Go ahead\nFrom: {point}", action().replace("ACTION-1", "ACTION")]
        said += ["CONCLUSION-1: Do it\nLevel: practical\nFrom: CLAIM-1"] * (handoff["kind"] == "conclude")
        own[name] = "\n".join(said)
    return own


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("start", [lambda: Debate.start(max_rounds=3), lambda: Agenda.start(circle_rounds=1)])
def test_nothing_that_the_person_does_leaves_a_discussion_stuck(here, start, seed):
    table, dice = start(), random.Random(seed)
    for _ in range(300):
        if not table.status["handoffs"]:
            break
        if dice.random() < 0.4:
            meddle(table, dice, here)
        else:
            table.speak(**own_lines(table, dice))
    assert table.status["state"] in ("gate", "done")
    assert [point["id"] for point in table.project.report()["points"] if point["state"] == "open"] == []
    logged = [point["id"] for turn in table.talk.turns() for point in turn["raised"]]
    assert len(logged) == len(set(logged))
    assert table.project.doctor() == []
