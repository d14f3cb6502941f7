"""The words of the protocol: settings, stages, gates, replies, problem codes and events."""

from typing import get_args

from sdp.model.log_events import EVENTS
from sdp.model.reply import ProblemCode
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
    return [f"problem {code}" for code in get_args(ProblemCode)]


def events():
    for table in (EVENTS, *(get_flow(name).events for name in FLOWS)):
        for event, facts in table.items():
            yield f"event {event}"
            yield from (f"event {event} logs .{key}" for key in ("at", "event", *facts))
