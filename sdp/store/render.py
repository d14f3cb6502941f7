"""Writes the state as YAML that is easy to read and gives back any text exactly."""

import re
from typing import Any

import yaml

from sdp.model.state import FORMAT
from sdp.store.layout import TITLE
from sdp.store.record import state_digest

_HEADER = (
    f"{TITLE} Edit only the values under `settings:`.\n# After any other edit, run `sdp doctor --restore`.\n"
)
# Line ends other than LF would be rewritten by editors and git; a leading blank needs a fixed indent.
_NEEDS_ESCAPES = re.compile(r"[\r\x85\u2028\u2029\ufeff]|\A\s")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_ASTRAL = re.compile(r"[\U00010000-\U0010fffd]")
_STAND_IN = re.compile(r"[\ue000-\uf8ff]")


def render(state: dict[str, Any], edits: dict[str, tuple[str, int]] | None = None) -> bytes:
    """The state as YAML. `edits` are settings that were changed by hand and are still to be taken in."""
    top: dict[str, Any] = {"format": FORMAT, "settings": {}, **state, "digest": state_digest(state)}
    top["settings"] = top["settings"] | {name: text for name, (text, _) in (edits or {}).items()}
    every_text = "".join(_texts(top))
    if _SURROGATE.search(every_text) or not yaml.__with_libyaml__:
        return (_HEADER + _dump(top, yaml.SafeDumper, {})).encode()
    # libyaml is many times faster but escapes emoji, so unused private characters stand in for them.
    used = set(_STAND_IN.findall(every_text))
    unused = (chr(code) for code in range(0xE000, 0xF900) if chr(code) not in used)
    swap = dict(zip(sorted(set(_ASTRAL.findall(every_text))), unused, strict=False))
    back = {stand_in: real for real, stand_in in swap.items()}
    text = _STAND_IN.sub(lambda found: back.get(found[0], found[0]), _dump(top, yaml.CSafeDumper, swap))
    return (_HEADER + text).encode()


def _texts(data: Any) -> list[str]:
    found, rest = [], [data]
    for item in rest:
        if isinstance(item, str):
            found.append(item)
        elif isinstance(item, dict):
            rest += [*item, *item.values()]
        elif isinstance(item, list):
            rest += item
    return found


def _dump(data: dict[str, Any], base: Any, swap: dict[str, str]) -> str:
    def represent_text(dumper: Any, text: str) -> Any:
        if swap and not text.isascii():
            text = _ASTRAL.sub(lambda found: swap.get(found[0], found[0]), text)
        style = '"' if _NEEDS_ESCAPES.search(text) else "|" if "\n" in text else None
        return yaml.ScalarNode("tag:yaml.org,2002:str", text, style=style)

    dumper: Any = type("StateDumper", (base,), {"ignore_aliases": lambda self, data: True})
    dumper.add_representer(str, represent_text)
    return str(yaml.dump(data, Dumper=dumper, allow_unicode=True, sort_keys=False, width=2**30))
