"""Material that a model asks for with `NEED:` lines, and what it is given."""

from typing import Literal

from sdp.model.codec import Stored

# Why a need got less than it asked for. Each has its words in `messages/*/unserved.json`.
Shortfall = Literal[
    "",
    "cut",
    "not_found",
    "several",
    "past_end",
    "not_offered",
    "needs_person",
    "only_the_work",
    "failed",
    "unreadable",
    "too_many",
    "no_more",
]


class Excerpt(Stored):
    """Consecutive lines of one file."""

    file: str
    line: int  # of the first
    text: str
    inside: str = ""  # the line that opens the function or section around them
    from_repository: bool = False  # neither the work nor a file of `--context`

    @property
    def last_line(self) -> int:
        return self.line + self.text.count("\n")


class Supply(Stored):
    """What one need was given."""

    need: str
    excerpts: list[Excerpt] = []
    shortfall: Shortfall = ""
    rest: str = ""  # the detail of the shortfall, such as where the part that was cut stands
    withheld: list[str] = []  # files that seem to hold a secret


class Material(Stored):
    """The answer to one request. It is stored apart from the state."""

    supplies: list[Supply] = []

    @property
    def excerpts(self) -> list[Excerpt]:
        return [excerpt for supply in self.supplies for excerpt in supply.excerpts]


class Served(Stored):
    """A request that was answered. Its handoff stays open."""

    digest: str  # of the reply that asked
    needs: list[str]
    after: int = 0  # how many attempts at the handoff came before it
    via: str = ""
    unserved: list[str] = []  # those of the needs that got nothing
    at: str = ""
    moves: int = 0  # as in `Attempt`
