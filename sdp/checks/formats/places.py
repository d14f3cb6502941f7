"""Names for the places in a file. They are messages, so that a page can word them in its language."""

from sdp.messages import Message, term
from sdp.text.safe import one_line

LINE = "\0"  # in a place, for the line on which a hit turns out to be


def part_of(whole: str, name: str) -> str:
    """The part that is called `name`, such as the notes of a slide."""
    return Message("place.part", whole=whole, part=term(name)) if whole else term(name)


def whole_of(place: str, name: str) -> str:
    """The reverse of `part_of`. Any other place stays as it is."""
    is_part = isinstance(place, Message) and place.code == "place.part" and place.facts["part"] == name
    return place.facts["whole"] if isinstance(place, Message) and is_part else place


def inside(whole: str, part: str) -> str:
    return Message("place.inside", whole=whole, part=part)


def remarked(place: str, remark: str) -> str:
    return Message("place.remarked", whole=place, remark=term(remark)) if remark else place


def shown(place: str, line: int) -> str:
    """A place with its line filled in, and with the file's own names made safe to print."""
    if not isinstance(place, Message):
        return Message("place.line", number=line) if place == LINE else one_line(place)
    facts = {name: shown(fact, line) if isinstance(fact, str) else fact for name, fact in place.facts.items()}
    return Message(place.code, **facts)
