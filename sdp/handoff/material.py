"""The note that brings a model the material that it asked for."""

from collections.abc import Sequence

from sdp.handoff import templates
from sdp.handoff.compose import boundary_token
from sdp.model.material import Material, Supply


def material_note(
    lang: str, handoff: str, material: Material, closing: str, reply_path: str, requests_left: int
) -> str:
    """`closing` says what to reply: the skeleton, or the repair note's demands."""
    words = templates.words(lang, "")
    return templates.render(
        "material.md.j2",
        w=words,
        id=handoff,
        supplies=[(supply, shortfalls(supply, words)) for supply in material.supplies],
        token=boundary_token(handoff, [excerpt.text for excerpt in material.excerpts]),
        reply_path=reply_path,
        may_ask_again=requests_left > 0,
        closing=closing,
    )


def shortfalls(supply: Supply, words: templates.Words) -> Sequence[str]:
    """Says, a sentence each, what a need did not get."""
    said = words["unserved"]
    found = [said[supply.shortfall].format(supply.rest)] if supply.shortfall else []
    return found + ([said["secret"].format(", ".join(supply.withheld))] if supply.withheld else [])
