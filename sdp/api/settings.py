"""Settings as people give them. `rubric` names a file: a venue's form, or weights that are each a setting."""

from collections.abc import Mapping

from sdp.engine.flow import Flow
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.events import Configured
from sdp.model.settings import parse_settings
from sdp.model.state import State

_WEIGHT = "weight_"


def read_settings(flow: Flow, given: Mapping[str, object], state: State | None = None) -> Configured:
    """The changes that `given` asks for, of a new project or of one in this `state`."""
    event = _read(flow, given, state.settings["lang"] if state else "en")
    if (event.rubric or (state and state.rubric)) and any(name.startswith(_WEIGHT) for name in event.changes):
        raise InputError.of("rubric.own_form")
    return event


def _read(flow: Flow, given: Mapping[str, object], lang: str) -> Configured:
    given = dict(given)
    named = given.pop("rubric", None)
    changes = parse_settings(flow.settings, given)
    if not named:
        return Configured(changes)
    if not flow.rubric_for:
        raise InputError.of("rubric.no_panel", flow=flow.name)
    from sdp.api.rubrics import RubricFile  # loads the reader's grammar

    file = RubricFile(str(named), str(changes.get("lang", lang)))
    known = {
        s.name.removeprefix(_WEIGHT): int(s.default) for s in flow.settings if s.name.startswith(_WEIGHT)
    }
    if file.is_form:
        return Configured(changes, rubric=file.form(known))
    if not known:
        advice = Message("rubric.list_criteria")
        raise InputError(Message("rubric.no_criteria"), advice, source=str(file.path))
    return Configured({_WEIGHT + name: weight for name, weight in file.weights([*known]).items()} | changes)
