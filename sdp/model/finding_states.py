"""Every change of a finding's state, in one table."""

from typing import Literal

from sdp.model.points import Point

Move = Literal[
    "dispute_sent_back",
    "fix_dropped",
    "withdrawn_by_other",
    "raised_again",
    "held_by_one",
    "not_given_up",
    "revision_asked",
    "fix_planned",
    "severity_changed",
    "repeated",
    "waived",
]
ANY = "*"

# For each move, the state that it leads to from each state. A finding begins `open`. An answer gives it
# its status word (`take_answer`), and each `ReplyKind` lists the words that its replies may use.
MOVES: dict[Move, dict[str, str]] = {
    "dispute_sent_back": {"disputed": "unresolved"},  # by the person, at a gate
    "fix_dropped": {"fixed": "unresolved", "resolved": "unresolved"},  # added files replace the edit
    "withdrawn_by_other": {"withdrawn": "disputed"},  # only the seat that raised it may withdraw it
    "raised_again": {"disputed": "unresolved"},  # by one more reviewer, whom the author has to answer
    "held_by_one": {ANY: "unresolved"},  # of those who raised it
    "not_given_up": {"withdrawn": "disputed", "resolved": "disputed"},  # by all who raised it
    "revision_asked": {"must-fix": "open", "nice-to-have": "open"},  # a panel's list goes to the author
    "fix_planned": {ANY: "open"},  # a plan is no answer yet
    "severity_changed": {ANY: "open"},
    "repeated": {"open": "dropped"},  # an earlier review has set the same finding aside
    "waived": {ANY: "waived"},  # by the person, with a reason
}


def move(finding: Point, name: Move) -> bool:
    """Makes the move. False, with no change, if the table has none from the finding's state."""
    to = MOVES[name].get(finding.state) or MOVES[name].get(ANY)
    if to:
        finding.state = to
    return bool(to)


def take_answer(point: Point, status: str) -> None:
    """Sets the state after an answer that was asked for."""
    point.state = status or "answered"
