"""What the command, the library and the MCP server declare, as one line for each promise."""

import asyncio
import inspect
import json
from types import NoneType

import click

import sdp
from sdp.cli.main import main
from sdp.mcp.scope import Scope
from sdp.mcp.server import Server
from sdp.watch.seating import Readiness
from sdp.watch.spending import SeatUsage
from tests.contract.shapes import declared, hints

# Typed parts of results which have no type as a whole.
_PARTS = {
    "json run": {".usage": list[SeatUsage]},
    "json seat": {".seats": list[Readiness]},
    "json doctor": {".seats": list[Readiness], ".routes": list[Readiness]},
}


def all_commands(command=main, name="sdp"):
    yield name, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from all_commands(command.get_command(context, child), f"{name} {child}")


def commands():
    for name, command in all_commands():
        arguments = [param for param in command.params if isinstance(param, click.Argument)]
        required = []
        for param in command.params:
            labels = [f"argument-{arguments.index(param) + 1}"] if param in arguments else param.opts
            required += labels[:1] if param.required else []
            for label in labels:
                yield from _parameter(f"command {name} {label}", param)
        yield f"command {name} requires ({', '.join(required)})"


def _parameter(name, param):
    yield f"{name} is a flag" if getattr(param, "is_flag", False) else f"{name} takes a value"
    yield from (f"{name} takes {choice}" for choice in getattr(param.type, "choices", ()))
    if param.multiple or param.nargs == -1:
        yield f"{name} repeats"
    if isinstance(param.default, str | int) and not getattr(param, "is_flag", False):
        yield f"{name} defaults to {param.default!r}"


def library():
    for name in sdp.__all__:
        thing = getattr(sdp, name)
        yield f"python {name}"
        if inspect.isclass(thing):
            yield from _class(name, thing)
        elif callable(thing):
            yield from _function(name, thing)
    deliverable = hints(sdp.Project.deliverable)["return"]
    yield from _class("Deliverable", deliverable)
    for field, shape in hints(deliverable).items():
        yield from declared(f"python Deliverable.{field}", shape)
    for name, parts in _PARTS.items():
        for path, shape in parts.items():
            yield from declared(name, shape, path)


def _class(name, cls):
    bases = [base.__name__ for base in cls.__mro__[1:]]
    yield from (f"python {name} is {base}" for base in bases if base in (*sdp.__all__, "Exception"))
    for method, function in inspect.getmembers(cls, inspect.isfunction):
        if method == "__init__" or not method.startswith("_"):
            yield from _function(f"{name}.{method}", function)
    if issubclass(cls, Exception):
        words = ["text"] * len(_required(inspect.signature(cls).parameters.values()))
        error = cls(*words)
        # `why` and `advice` are the coded forms of `cause` and `next_step`, for sdp's own doors.
        fields = {*vars(error), *{"code", "actions"}.intersection(dir(error))} - {"why", "advice"}
        yield from (f"python {name} has .{field}" for field in fields if field[0] != "_")


def _function(name, function):
    params = [param for param in inspect.signature(function).parameters.values() if param.name != "self"]
    for place, param in enumerate(params, 1):
        if param.kind in (param.VAR_POSITIONAL, param.VAR_KEYWORD):
            yield f"python {name} takes any {'names' if param.kind is param.VAR_KEYWORD else 'number'}"
        if param.kind in (param.POSITIONAL_ONLY, param.POSITIONAL_OR_KEYWORD):
            yield f"python {name} takes {param.name} at {place}"
        if param.kind in (param.KEYWORD_ONLY, param.POSITIONAL_OR_KEYWORD):
            yield f"python {name} takes {param.name}="
        if param.default is not param.empty and not callable(param.default):
            yield f"python {name} takes {param.name}={param.default!r}"
    yield f"python {name} requires ({', '.join(_required(params))})"
    if (result := hints(function).get("return", NoneType)) is not NoneType:
        yield from declared(f"python {name}", result)


def _required(params):
    plain = (param for param in params if param.kind not in (param.VAR_POSITIONAL, param.VAR_KEYWORD))
    return [param.name for param in plain if param.default is param.empty]


def tools():
    for tool in asyncio.run(Server(Scope()).list_tools()):
        yield from _arguments(f"tool {tool.name}", tool.input_schema, tool.input_schema.get("$defs", {}))


def _arguments(name, schema, named):
    yield f"{name} requires ({', '.join(schema.get('required', ()))})"
    for key, inner in schema["properties"].items():
        for case in inner.get("anyOf", [inner]):
            yield f"{name} takes {key} as {case.get('type', 'object')}"
            yield from (f"{name} takes {key} = {word}" for word in case.get("enum", ()))
            if link := case.get("items", case).get("$ref"):
                yield from _arguments(f"{name} {key}", named[link.rpartition("/")[2]], named)
        if "default" in inner:
            yield f"{name} {key} defaults to {json.dumps(inner['default'])}"
