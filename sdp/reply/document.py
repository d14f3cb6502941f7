"""A reply as a JSON document, in the shape that `schema` describes."""

from typing import Any

from sdp.model.kinds import FINDING_KINDS, VERDICT
from sdp.model.reply import Raised, Reply

Json = dict[str, Any]


def to_document(reply: Reply) -> Json:
    findings = [point for point in reply.raised if point.kind in ("", *FINDING_KINDS)]
    return {
        "kind": reply.kind,
        "member": reply.member,
        "answers": {answer.point: answer.text for answer in reply.answers},
        "statuses": {answer.point: answer.status for answer in reply.answers if answer.status},
        "findings": [_point(point, "severity") for point in findings],
        "points": [_point(point, "kind") for point in reply.raised if point.kind not in ("", *FINDING_KINDS)],
        "fields": {name: value for name, value in reply.fields.items() if name != VERDICT.name},
        "verdict": reply.verdict,
        "blocks": [{"action": b.action, "file": b.file, "old": b.old, "text": b.text} for b in reply.blocks],
        "loose": reply.loose,
        "flags": list(reply.flags),
    }


def _point(point: Raised, kind: str) -> Json:
    return {
        "id": point.id,
        kind: point.kind or None,
        "title": point.title,
        "text": point.text,
        "parts": dict(point.parts),
        "quote": point.quote,
        "file": point.file,
        "line": point.line,
        "flags": list(point.flags),
    }
