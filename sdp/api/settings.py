"""Settings as people give them. `rubric` names a file: a venue's form, or weights that are each a setting."""

from collections.abc import Mapping

from sdp.engine.flow import Flow
from sdp.model.errors import InputError
from sdp.model.events import Configured
from sdp.model.settings import parse_settings
from sdp.model.state import State

_WEIGHT = "weight_"


def read_settings(flow: Flow, given: Mapping[str, object], state: State | None = None) -> Configured:
    """The changes that `given` asks for, of a new project or of one in this `state`."""
    event = _read(flow, given, state.settings["lang"] if state else "en")
    if (event.rubric or (state and state.rubric)) and any(name.startswith(_WEIGHT) for name in event.changes):
        raise InputError(
            "these weights are for the usual criteria, and this project has a form of its own",
            "Give the weights in that form's file, and run `sdp set rubric FILE`.",
        )
    return event


def _read(flow: Flow, given: Mapping[str, object], lang: str) -> Configured:
    given = dict(given)
    named = given.pop("rubric", None)
    changes = parse_settings(flow.settings, given)
    if not named:
        return Configured(changes)
    if not flow.rubric_for:
        raise InputError(f"the {flow.name} flow has no panel, so it takes no rubric", "Leave it out.")
    from sdp.api.rubrics import RubricFile  # loads the reader's grammar

    file = RubricFile(str(named), changes.get("lang", lang))
    known = {
        s.name.removeprefix(_WEIGHT): int(s.default) for s in flow.settings if s.name.startswith(_WEIGHT)
    }
    if file.is_form:
        return Configured(changes, rubric=file.form(known))
    if not known:
        advice = "List them under a line `criteria:`. Weights alone are for `--panel`."
        raise InputError("this rubric names no criteria", advice, source=str(file.path))
    return Configured({_WEIGHT + name: weight for name, weight in file.weights([*known]).items()} | changes)
