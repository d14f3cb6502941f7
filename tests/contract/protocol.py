"""The words of the protocol: settings, stages, gates, replies, problem codes and events."""

import ast
from functools import cache
from pathlib import Path

import sdp
from sdp.registry import FLOWS, all_kinds, get_flow
from sdp.reply.clean.markers import marker

_MARKERS = ("REPLY: 001-review-7f3a", "MEMBER: ada", "WORK: a.md", "EDIT: a.md", "DELETE: a.md")
_MARKERS += ("WITH", "WORK-END", "EDIT-END", "END")


def flows():
    for flow in map(get_flow, FLOWS):
        yield from (f"gate {flow.name} {gate.id}" for gate in flow.gates)
        yield from (f"stage {flow.name} {stage}" for stage in flow.stage_names)
        for setting in flow.settings:
            name = f"setting {flow.name} {setting.name}"
            yield f"{name} is {type(setting.default).__name__}, by default {setting.default!r}"
            yield from (f"{name} takes {choice}" for choice in setting.choices)
            if type(setting.default) is int:
                yield f"{name} ranges ({setting.bounds[0]}, {setting.bounds[1]})"


def replies():
    for line in _MARKERS:
        if (read := marker(f"SDP-{line}")) and read.name == line.partition(":")[0]:
            yield f"marker SDP-{read.name}"
    for kind in all_kinds():
        name = f"reply {kind.name}"
        for prefix in kind.raises:
            yield f"{name} {prefix.name}-n raises {prefix.kind}"
            yield from _fields(f"{name} {prefix.name}-n", prefix.parts)
        yield from _fields(name, kind.fields)
        for answers in kind.answers:
            words = (word.word for word in answers.words if not word.refused_as)
            yield from (f"{name} answers {answers.kind} with {word}" for word in words)


def _fields(name, fields):
    for field in fields:
        yield f"{name} {field.name}:"
        yield from (f"{name} {field.name}: {word.word}" for word in field.words)
        if field.bounds:
            yield f"{name} {field.name}: ranges ({field.bounds[0]}, {field.bounds[1]})"


def problems():
    """From the calls that make them, since a list could keep a code that nothing gives any more."""
    for module, node in _nodes():
        if _calls(node, "Problem", "problem", "Unreadable"):
            yield from (f"problem {code}" for code in _texts(node.args[0], module))
        elif isinstance(node, ast.keyword) and node.arg == "refused_as":
            yield from (f"problem {code}" for code in _texts(node.value, module))


def events():
    """Likewise, so that rare ones count too."""
    for module, node in _nodes():
        if _calls(node, "turn.log", "self.log", "txn.note", "effects.Log"):
            for event in _texts(node.args[0], module):
                yield f"event {event}"
                yield from (f"event {event} logs .{fact.arg}" for fact in node.keywords if fact.arg)
        elif isinstance(node, ast.Dict):
            facts = {getattr(key, "value", ""): v for key, v in zip(node.keys, node.values, strict=True)}
            if isinstance(event := facts.get("event"), ast.Constant):
                yield f"event {event.value}"
                yield from (f"event {event.value} logs .{fact}" for fact in facts if fact)


@cache
def _nodes():
    modules = [ast.parse(path.read_bytes()) for path in Path(sdp.__file__).parent.rglob("*.py")]
    wanted = (ast.Call, ast.keyword, ast.Dict)
    return [(module, node) for module in modules for node in ast.walk(module) if isinstance(node, wanted)]


def _calls(node, *names):
    return isinstance(node, ast.Call) and node.args and ast.unparse(node.func) in names


def _texts(node, module):
    """The strings that an expression can be."""
    if isinstance(node, ast.IfExp):
        return _texts(node.body, module) + _texts(node.orelse, module)
    if isinstance(node, ast.Name):
        sets = (one for one in ast.walk(module) if isinstance(one, ast.Assign))
        values = (one.value for one in sets if ast.unparse(one.targets[0]) == node.id)
        return [text for value in values if not isinstance(value, ast.Name) for text in _texts(value, module)]
    return [node.value] if isinstance(node, ast.Constant) and node.value else []
