"""The flows: their rules and their kinds of reply. Pure, like the engine."""

from importlib import import_module

from sdp.engine.flow import Flow
from sdp.model.errors import InputError
from sdp.model.kinds import ReplyKind

# Each is a module here with a `FLOW`. A command loads only its own project's.
FLOWS = ["review", "research", "delivery", "agenda", "debate"]


def get_flow(name: str) -> Flow:
    if name not in FLOWS:
        raise InputError(
            f"this version of sdp has no flow {name!r}", f"Use `--flow` with: {', '.join(FLOWS)}."
        )
    flow: Flow = import_module(f"sdp.flows.{name}").FLOW
    return flow


def all_kinds() -> list[ReplyKind]:
    """Every kind of reply that a model can be asked for."""
    kinds = {kind.name: kind for name in FLOWS for kind in get_flow(name).kinds}
    return [kind for kind in kinds.values() if kind.by_model]
