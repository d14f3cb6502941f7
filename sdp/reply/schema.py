"""The JSON Schema of each kind of reply, made from its description."""

from typing import Any

from sdp.model.kinds import FINDING_KINDS, VERDICT, Field, ReplyKind

Json = dict[str, Any]

_TEXT: Json = {"type": "string"}
_TEXTS: Json = {"type": "object", "additionalProperties": _TEXT}
_FLAGS: Json = {"type": "array", "items": _TEXT}
_LINE: Json = {"type": ["integer", "null"]}
# A reply's own JSON may word a value loosely. The reader judges that, and names it better.
_VALUE_RULES = ("enum", "const", "minimum", "maximum")


def schema_for(kind: ReplyKind) -> Json:
    findings = [prefix.kind for prefix in kind.raises if prefix.kind in FINDING_KINDS]
    others = [prefix.kind for prefix in kind.raises if prefix.kind not in FINDING_KINDS]
    statuses = [word.word for answers in kind.answers for word in answers.words]
    verdict = next((field for field in kind.fields if field.name == VERDICT.name), None)
    block = {
        "action": {"type": "string", "pattern": "^(work|edit|delete)$"},
        "file": _TEXT,
        "old": _TEXT,
        "text": _TEXT,
    }
    properties = {
        "handoff": _TEXT,
        "kind": {"const": kind.name},
        "member": _TEXT,
        "answers": _TEXTS,
        "statuses": {
            "type": "object",
            "additionalProperties": {"type": "string", "enum": sorted({*statuses})},
        },
        "findings": _list(_point("severity", [*findings, None]), allowed=bool(findings)),
        "points": _list(_point("kind", [*others]), allowed=bool(others)),
        "fields": _object({field.name: _value(field) for field in kind.fields if field != verdict}),
        "verdict": {
            "type": ["string", "null"],
            "enum": [*(w.word for w in verdict.words), None] if verdict else [None],
        },
        "blocks": _list(_object(block, "action", "file"), allowed=kind.takes_work),
        "loose": _TEXT,
        "flags": _FLAGS,
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"An sdp reply of the kind {kind.name}",
        "description": "The shape alone. What a reply must hold depends on its handoff, and is checked next.",
        **_object(properties),
    }


def _object(properties: Json, *required: str) -> Json:
    needs = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}


def _list(item: Json, *, allowed: bool) -> Json:
    return {"type": "array", "items": item} if allowed else {"type": "array", "maxItems": 0}


def _point(name: str, kinds: list[str | None]) -> Json:
    return _object(
        {
            "id": {"type": ["string", "null"]},
            name: {"type": ["string", "null"], "enum": kinds},
            **dict.fromkeys(("title", "text"), _TEXT),
            **{name: {"type": ["string", "null"]} for name in ("quote", "file")},
            "parts": _TEXTS,
            "line": _LINE,
            "flags": _FLAGS,
        },
        "title",
    )


def _value(field: Field) -> Json:
    if field.words:
        return {"type": "string", "enum": [word.word for word in field.words]}
    if field.bounds:
        low, high = field.bounds
        return {"type": ["integer", "string"], "pattern": "^-?[0-9]+$", "minimum": low, "maximum": high}
    return _TEXT


def shape_fault(document: Json, kind: ReplyKind) -> str | None:
    """Says where and how a model's own JSON first breaks the shape of its kind, if it does."""
    from jsonschema import Draft202012Validator

    errors = Draft202012Validator(schema_for(kind)).iter_errors(document)
    return next((f"{e.json_path}: {e.message}" for e in errors if e.validator not in _VALUE_RULES), None)
