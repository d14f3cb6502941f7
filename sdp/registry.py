"""The registry of flows. It is the only way from the core to a flow, and loads each by its name."""

from importlib import import_module
from typing import Any

from sdp.engine.flow import Flow, Service
from sdp.model.errors import InputError
from sdp.model.kinds import ReplyKind
from sdp.model.state import State

# Each is a package of `sdp.flows` with a `FLOW`. A command loads only its own project's.
FLOWS = ["review", "research", "delivery", "agenda", "debate"]


def get_flow(name: str) -> Flow:
    if name not in FLOWS:
        raise InputError.of("start.no_such_flow", name=name, flows=", ".join(FLOWS))
    flow: Flow = import_module(f"sdp.flows.{name}").FLOW
    return flow


def get_service(flow: Flow, service: Service) -> Any:
    """The flow's module `services/SERVICE.py`, or None. `workspace.services` says what each offers."""
    return import_module(f"sdp.flows.{flow.name}.services.{service}") if service in flow.services else None


def get_sources(flow: Flow, state: State) -> list[Any]:
    """The modules that bring something other than replies: a flow's outbox, and a recording's files."""
    recorded = import_module("sdp.demo.inputs") if "recording" in state.options else None
    return [source for source in (get_service(flow, "outbox"), recorded) if source]


def all_kinds() -> list[ReplyKind]:
    """Every kind of reply that a model can be asked for."""
    kinds = {kind.name: kind for name in FLOWS for kind in get_flow(name).kinds}
    return [kind for kind in kinds.values() if kind.by_model]
