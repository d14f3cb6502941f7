"""The figures that go with a handoff."""

from sdp.model.codec import Stored, digest

_CLEAR_SIGNS = "ACEFHKMNPRTWXY47"  # none looks like another


class Figures(Stored):
    """One file of figures. Handoffs with the same figures share it."""

    key: str = ""  # a digest of all that it is made from
    pages: list[str] = []  # what each shows
    missing: dict[str, str] = {}  # what it lacks, and why


def proof_code(key: str) -> str:
    """The code that is drawn on each page, and stands in no text. A reply that gives it has seen a page."""
    return "".join(_CLEAR_SIGNS[int(sign, 16)] for sign in digest(["code", key])[:5])
