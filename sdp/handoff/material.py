"""The note that brings a model the material that it asked for."""

from sdp.handoff import templates
from sdp.handoff.compose import boundary_token
from sdp.messages import Message
from sdp.messages.page import worded
from sdp.model.material import Material, Supply


def material_note(
    lang: str, handoff: str, material: Material, closing: str, reply_path: str, requests_left: int
) -> str:
    """`closing` says what to reply: the skeleton, or the repair note's demands."""
    return templates.render(
        "material.md.j2",
        w=templates.words(lang, ""),
        id=handoff,
        supplies=[
            (supply, [worded(one, lang) for one in shortfalls(supply)]) for supply in material.supplies
        ],
        token=boundary_token(handoff, [excerpt.text for excerpt in material.excerpts]),
        reply_path=reply_path,
        may_ask_again=requests_left > 0,
        closing=closing,
    )


def shortfalls(supply: Supply) -> list[Message]:
    """Says, a sentence each, what a need did not get."""
    found = [Message(f"unserved.{supply.shortfall}", rest=supply.rest)] if supply.shortfall else []
    return found + ([Message("unserved.secret", rest=", ".join(supply.withheld))] if supply.withheld else [])
