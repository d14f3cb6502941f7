"""Who takes part in a discussion, and on which seat."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.kinds import Word
from sdp.model.points import AUTHOR, PERSON, REVIEWER
from sdp.model.settings import SWITCH
from sdp.text.names import same_names

MANAGER, SECRETARY, ORCHESTRATOR, MEMBER = "manager", "secretary", "orchestrator", "member"
CHAIRS = {"debate": (MANAGER, SECRETARY), "agenda": (ORCHESTRATOR,)}
MOST_SPEAKERS = 12
NAME_CHARS = 40
HATS = tuple(
    Word(colour, (f"{colour} hat", chinese, f"{chinese}帽", f"{chinese}色", f"{chinese}色思考帽"))
    for colour, chinese in zip(
        ("white", "black", "yellow", "green", "red", "blue"), "白黑黄绿红蓝", strict=True
    )
)
_MEMBERS_HATS = [hat.word for hat in HATS if hat.word != "blue"]
_NAME = re.compile(r"[^\W_][\w .'&/+-]*")
_EVERY_SEAT = "all"  # where routes are named
_SEAT = re.compile(r"[a-z][a-z0-9_-]{0,29}")


class Member(TypedDict):
    name: str
    role: str
    expertise: str
    style: str
    hats: list[str]
    seat: str
    tools: list[str]
    active: bool


def default_team(flow: str) -> list[Member]:
    """The team where none is given. An agenda has only its orchestrator, who proposes the experts."""
    debaters: list[dict[str, Any]] = [
        {"name": "evidence", "hats": "white"},
        {"name": "objection", "hats": "black"},
        {"name": "inference", "hats": "yellow"},
        {"name": "invention", "hats": "green"},
        {"name": "news", "hats": "red", "active": False},
    ]
    team: list[Member] = []
    for given in debaters if flow == "debate" else ():
        team.append(make_member(flow, given, team))
    return with_chairs(flow, team)


def make_member(flow: str, given: Mapping[str, Any], others: Sequence[Member]) -> Member:
    """Builds a member from values as people write them. Those with no seat take the two models in turn."""
    if unknown := [key for key in given if key not in Member.__annotations__]:
        known = ", ".join(Member.__annotations__)
        raise InputError.of("team.member_key", unknown=str(unknown[0])[:40], known=known)
    name = unicodedata.normalize("NFC", _text(given, "name"))
    letters = "".join(char for char in name if not unicodedata.category(char).startswith("M"))
    if not _NAME.fullmatch(letters) or len(name) > NAME_CHARS:
        raise InputError(
            Message("team.bad_name", name=name[:60]) if name else Message("team.no_name"),
            Message("team.name_rule", name_chars=NAME_CHARS),
        )
    if find(others, name):
        raise InputError.of("team.name_taken", name=name)
    role = _role(flow, given, name, others)
    in_turn = (AUTHOR, REVIEWER)[sum(other["role"] == MEMBER for other in others) % 2]
    seat = _text(given, "seat").lower() or (in_turn if role == MEMBER else AUTHOR)
    if not _SEAT.fullmatch(seat) or seat == PERSON:
        raise InputError.of("team.bad_seat", seat=seat[:60])
    if seat == _EVERY_SEAT:
        raise InputError.of("team.reserved_seat", seat=seat)
    active = SWITCH.get(_text(given, "active").lower() or "on")
    if active is None:
        raise InputError.of("team.bad_active", name=name)
    if role != MEMBER and not active:
        raise InputError.of("team.chair_stays", role=role)
    return Member(
        name=name,
        role=role,
        expertise=_text(given, "expertise"),
        style=_text(given, "style"),
        hats=_hats(flow, role, _list(given, "hats")),
        seat=seat,
        tools=_list(given, "tools"),
        active=active,
    )


def with_chairs(flow: str, team: Sequence[Member]) -> list[Member]:
    """The team with a new member, named after the role, for each chair's role that nobody has."""
    missing = [role for role in CHAIRS[flow] if all(member["role"] != role for member in team)]
    return [*(make_member(flow, {"name": role}, team) for role in missing), *team]


def check_size(team: Sequence[Member], least: int = 2) -> None:
    count = len(speakers(team))
    if not least <= count <= MOST_SPEAKERS:
        raise InputError.of(
            "team.bad_size", count=count, members="member" if count == 1 else "members", most=MOST_SPEAKERS
        )


def speakers(team: Sequence[Member]) -> list[str]:
    return [member["name"] for member in team if member["role"] == MEMBER and member["active"]]


def holder(team: Sequence[Member], role: str) -> str:
    return next(member["name"] for member in team if member["role"] == role)


def seat_in(mode: str, member: Member, *, first: bool) -> str:
    """A member's seat in this mode. In Lite, the other model gives only its members' first opinions."""
    own = mode == "full" or (mode == "lite" and first and member["role"] == MEMBER)
    return member["seat"] if own else AUTHOR


def seats(team: Sequence[Member], mode: str, *roles: str, first: bool = False) -> list[str]:
    """The seat of each handoff that these roles need by paste."""
    taking_part = (member for member in team if member["role"] in roles and member["active"])
    return list(dict.fromkeys(seat_in(mode, member, first=first) for member in taking_part))


def name_key(name: str) -> str:
    return "".join(char for char in name.casefold() if char.isalnum())


def find(team: Sequence[Member], name: str) -> Member | None:
    return next((member for member in team if name_key(member["name"]) == name_key(name)), None)


def member_named(names: Sequence[str], typed: str) -> str | None:
    """The member whom a name means: exactly, or else the only fit without accents or by the first word."""
    fitting = same_names(typed, names) or [name for name in names if same_names(typed, name.split()[:1])]
    return fitting[0] if len(fitting) == 1 else None


def _role(flow: str, given: Mapping[str, Any], name: str, others: Sequence[Member]) -> str:
    role = _text(given, "role").lower() or (name.lower() if name.lower() in CHAIRS[flow] else MEMBER)
    if role in (MEMBER, "expert"):
        return MEMBER
    if role not in CHAIRS[flow]:
        raise InputError.of(
            "team.no_such_role", flow=flow, role=role[:40], chairs=", ".join(CHAIRS[flow]), member=MEMBER
        )
    if any(other["role"] == role for other in others):
        raise InputError.of("team.role_taken", role=role)
    return role


def _hats(flow: str, role: str, given: list[str]) -> list[str]:
    spellings = {spelling: hat.word for hat in HATS for spelling in (hat.word, *hat.also)}
    hats = list(dict.fromkeys(spellings.get(hat.lower(), hat) for hat in given))
    allowed = _MEMBERS_HATS if role == MEMBER else ["blue"]
    for hat in hats:
        if hat not in allowed:
            raise InputError.of("team.bad_hat", role=role, hat=hat[:40], allowed=", ".join(allowed))
    return hats or (list(allowed) if flow == "debate" else [])


def _text(given: Mapping[str, Any], key: str) -> str:
    value = given.get(key)
    if isinstance(value, list | dict):
        raise InputError.of("team.not_text", key=key)
    return "" if value is None else " ".join(str(value).split())


def _list(given: Mapping[str, Any], key: str) -> list[str]:
    value = given.get(key)
    items = value if isinstance(value, list | tuple) else re.split("[,，、]", _text(given, key))
    return [text for item in items if (text := _text({key: item}, key))]
