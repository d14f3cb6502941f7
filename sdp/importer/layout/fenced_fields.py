"""Findings that a review sets in code fences, as `severity: ...` and `issue: ...` lines."""

import re

from sdp.importer.ratings.severity import Scale
from sdp.importer.text.labels import label
from sdp.importer.text.lines import Form, Line

_OPENS = re.compile(r"```(?:text|ya?ml)?")
_KEY = re.compile(r"\w[\w ]{0,20}[:：]")


def unfence_records(lines: list[Line], scale: Scale) -> None:
    start = None
    for index, line in enumerate(lines):
        if line.form is not Form.OPAQUE or not line.raw.startswith("```"):
            continue
        if start is None:
            start = index
            continue
        if _OPENS.fullmatch(lines[start].raw.strip()):
            fields = [one for one in lines[start + 1 : index] if _KEY.match(one.raw)]
            if _is_finding(fields, scale):
                lines[start].form = line.form = Form.RULE
                for one in fields:
                    one.form, one.text = Form.TEXT, one.raw.strip()
        start = None


def _is_finding(fields: list[Line], scale: Scale) -> bool:
    """Whether the fields name a problem and one severity, unlike a template or a sample of settings."""
    values = dict(label(line.raw) for line in fields)
    severity = values.get("SEVERITY", "").strip()
    return "PROBLEM" in values and severity.isalnum() and bool(scale.tag(severity))
