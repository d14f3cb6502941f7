"""Settings as people give them. `rubric` names a file of weights, and stands for a setting for each."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sdp.engine.flow import Flow
from sdp.model.errors import InputError
from sdp.model.settings import parse_settings
from sdp.store.safe_yaml import Node, read_yaml

_WEIGHT = "weight_"
_LONG_NAMES = {"ethics_and_limits": "ethics", "ethics_and_limitations": "ethics"}
_EXAMPLE = "Give one criterion a line, such as `novelty: 30`."


def read_settings(flow: Flow, given: Mapping[str, object]) -> dict[str, Any]:
    given = dict(given)
    rubric = given.pop("rubric", None)
    weights = _rubric(flow, Path(str(rubric))) if rubric else {}
    return parse_settings(flow.settings, {**weights, **given})


def _rubric(flow: Flow, path: Path) -> dict[str, int]:
    """The weights that a rubric file sets. A criterion that it leaves out keeps its weight."""
    known = [s.name.removeprefix(_WEIGHT) for s in flow.settings if s.name.startswith(_WEIGHT)]
    if not known:
        raise InputError(f"the {flow.name} flow has no panel, so it takes no rubric", "Leave it out.")
    top = read_yaml(path).value
    entries = top["weights"].value if isinstance(top, dict) and "weights" in top else top
    if not isinstance(entries, dict) or not entries:
        raise InputError("this rubric has no weights", _EXAMPLE, source=str(path))
    weights = {}
    for key, node in entries.items():
        name = "_".join(key.lower().replace("-", " ").replace("&", " and ").split())
        name = _LONG_NAMES.get(name, name)
        if name not in known or _WEIGHT + name in weights:
            cause = f"{key[:40]!r} is given twice" if name in known else f"there is no criterion {key[:40]!r}"
            raise InputError(
                cause, f"Use each once, of: {', '.join(known)}.", source=str(path), line=node.line
            )
        weights[_WEIGHT + name] = _per_cent(node, path)
    if len(weights) == len(known) and not any(weights.values()):
        raise InputError("every weight is 0", _EXAMPLE, source=str(path))
    return weights


def _per_cent(node: Node, path: Path) -> int:
    """A weight in per cent, from `30`, `30%` or `0.3`."""
    text = node.value.strip().replace(",", ".") if isinstance(node.value, str) else ""
    try:
        number = float(text.rstrip("% "))
    except ValueError:
        number = -1
    number *= 100 if "." in text and "%" not in text and number <= 1 else 1
    if not 0 <= number <= 100 or abs(number - round(number)) > 1e-6:
        cause = f"the weight {text[:40]!r} is no whole per cent from 0 to 100"
        raise InputError(cause, _EXAMPLE, source=str(path), line=node.line)
    return round(number)
