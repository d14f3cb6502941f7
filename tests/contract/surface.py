"""All that a program can rely on, as one line for each promise."""

import asyncio
import inspect
import json
import re
from pathlib import Path

import click

import sdp
from sdp.cli.main import main
from sdp.flows import FLOWS, all_kinds, get_flow
from sdp.handoff.templates import words
from sdp.mcp.scope import Scope
from sdp.mcp.server import Server
from tests.contract.stored import finish, unpack
from tests.support import cli

PROMISED = Path(__file__).with_name("public.txt")
_MAPS = ("answers", "parts", "files", "changes", "settings", "marks")  # their keys are data


def commands(group=main, name="sdp"):
    context = click.Context(group)
    for place, param in enumerate(group.params):
        for option in param.opts if isinstance(param, click.Option) else [f"argument {place + 1}"]:
            yield f"command {name} {option}"
            yield from (f"command {name} {option} {choice}" for choice in getattr(param.type, "choices", ()))
    yield f"command {name} requires {sum(param.required for param in group.params)}"
    for child in group.list_commands(context) if isinstance(group, click.Group) else ():
        yield from commands(group.get_command(context, child), f"{name} {child}")


def library():
    for name in sdp.__all__:
        thing = getattr(sdp, name)
        yield f"python {name}"
        if inspect.isclass(thing):
            bases = [base.__name__ for base in thing.__mro__[1:]]
            yield from (f"python {name} is {base}" for base in bases if base in sdp.__all__)
            for method, function in vars(thing).items():
                if inspect.isfunction(function) and (method == "__init__" or not method.startswith("_")):
                    yield from _signature(f"{name}.{method}", function)
        elif callable(thing):
            yield from _signature(name, thing)


def _signature(name, function):
    params = [param for param in inspect.signature(function).parameters.values() if param.name != "self"]
    for place, param in enumerate(params):
        by_place = param.kind in (param.POSITIONAL_ONLY, param.POSITIONAL_OR_KEYWORD)
        yield f"python {name} takes {param.name}" + f" at {place + 1}" * by_place
    plain = [param for param in params if param.kind not in (param.VAR_POSITIONAL, param.VAR_KEYWORD)]
    required = [param.name for param in plain if param.default is param.empty]
    yield f"python {name} requires ({', '.join(required)})"


def protocol():
    yield from (f"setting {flow} {setting.name}" for flow in FLOWS for setting in get_flow(flow).settings)
    yield from (f"gate {flow} {gate.id}" for flow in FLOWS for gate in get_flow(flow).gates)
    yield from (f"stage {flow} {stage}" for flow in FLOWS for stage in get_flow(flow).stage_names)
    yield from (f"problem {code}" for code in words("en", "")["problems"] if "." not in code)
    for kind in all_kinds():
        yield from (f"reply {kind.name} {part.name}" for part in (*kind.raises, *kind.fields))
        yield from (f"reply {kind.name} {a.kind} {word.word}" for a in kind.answers for word in a.words)


def tools():
    for tool in asyncio.run(Server(Scope(("author",), "full")).list_tools()):
        yield f"mcp {tool.name} requires {sorted(tool.input_schema.get('required', ()))}"
        yield from (f"mcp {tool.name} takes {name}" for name in tool.input_schema["properties"])


def json_keys(archive, folder):
    """Of what the commands really print while a stored project runs to its end."""
    project, found = unpack(archive, folder), set()

    def record(name, *args):
        printed = cli("-C", project.dir, name, *args, "--json").stdout
        found.update(f"json {name} {path}" for path in _paths(json.loads(printed)))

    def look():
        status = project.status()
        record("status")
        if status["state"] == "gate":
            record("show", next(gate["id"] for gate in status["gates"] if gate["state"] == "open"))
        elif status["handoffs"]:
            record("next")
            stem = status["handoffs"][0]["id"].rpartition("-")[0]
            record("validate", min(folder.glob(f"replies/{stem}.*")), "--to", stem)

    finish(project, look)
    for name, *args in (
        ["report"],
        ["diff"],
        ["doctor"],
        ["apply"],
        ["show", project.report()["points"][0]["id"]],
    ):
        record(name, *args)
    for name in {"delivery": ["scan", "check", "forbid"], "debate": ["team"]}.get(archive.stem, ()):
        record(name)
    if archive.stem == "review":
        record("read", next(folder.glob("project/dialogue/archive/*/*-review.reply.md")))
    return found | {f"event {line['event']}" for line in project.log()}


def _paths(data, path=""):
    if isinstance(data, list):
        for item in data:
            yield from _paths(item, f"{path}[]")
    elif isinstance(data, dict) and not (path.endswith(_MAPS) and "diff" not in data):
        for key in filter(re.compile("[a-z_]+").fullmatch, data):
            yield f"{path}.{key}"
            yield from _paths(data[key], f"{path}.{key}")
