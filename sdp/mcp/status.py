"""A project's status for an agent: short, and with the next step named as a tool."""

import re
from collections.abc import Sequence
from typing import Any

from sdp.mcp.scope import Scope
from sdp.system import shell_words
from sdp.views.results.status import Status

_PLAIN = ("flow", "mode", "stage", "state", "verdict", "open_blocking", "version", "gates")
_OF_HANDOFF = ("id", "kind", "seat", "share", "members", "must_answer", "problems", "held")
_TITLE_CHARS = 120


def short_status(scope: Scope, status: Status) -> dict[str, Any]:
    whole: dict[str, Any] = {**status}
    own, blind = scope.own_handoffs(status), scope.is_blind(status)
    # A refusal's problems quote the reply.
    of_others = [key for key in _OF_HANDOFF if not (blind and key == "problems")]
    return {
        "project": scope.project_name(status["dir"]),
        **{key: whole[key] for key in _PLAIN},
        "next": _next_step(scope, status),
        "for_the_person": []
        if _ids_to_answer(scope, status)
        else commands_for_person(scope, status["dir"], status["next"]),
        "warnings": status["warnings"],
        **(
            {"tests": [test["summary"] for test in status["tests"] if test["summary"]]}
            if status["tests"]
            else {}
        ),
        **({"reviewers": status["reviewers"]} if status["reviewers"] and not blind else {}),
        "handoffs": [
            {
                **{
                    key: handoff[key]
                    for key in (_OF_HANDOFF if handoff in own else of_others)
                    if handoff[key]
                },
                "yours": handoff in own,
            }
            for handoff in whole["handoffs"]
        ],
        "open_points": {
            point["id"]: f"({point['state']}) " + point["text"].partition("\n")[0][:_TITLE_CHARS]
            for point in status["points"]
            if not blind and (point["blocks"] or point["state"] == "open")
        },
    }


def commands_for_person(scope: Scope, dir: str, steps: Sequence[str]) -> list[str]:
    """Adds `-C PROJECT` to each command, so that it works as typed in the server's folder."""
    quoted = shell_words([scope.project_name(dir)])
    return [re.sub("`sdp ", lambda _: f"`sdp -C {quoted} ", step) for step in steps]


def _ids_to_answer(scope: Scope, status: Status) -> list[str]:
    return [handoff["id"] for handoff in scope.own_handoffs(status) if not handoff["held"]]


def _next_step(scope: Scope, status: Status) -> str:
    if own := _ids_to_answer(scope, status):
        return f"Read {own[0]} with `next_handoff`, and answer it with `submit`."
    if status["state"] == "needs_input" and any(test["result"] == "due" for test in status["tests"]):
        return "The person's tests are due, and no tool runs them. Tell the person, and stop."
    return {
        "waiting": "Another model is to answer. Call `run_seat`; with no route, the person pastes it.",
        "needs_input": "Use `answer` or `add_files` if it is the author's to do. Else tell the person.",
        "gate": "Only a person decides. Call `gate`, tell them what it shows, and stop.",
    }.get(status["state"], "It is over. `report` has the result.")
