"""The events of the audit log, and the facts that each may carry. A flow adds its own in `Flow.events`."""

from collections.abc import Mapping

from sdp.model.state import Decision

Events = Mapping[str, tuple[str, ...]]

_HANDOFF = ("handoff", "seat", "chars", "reason")
EVENTS: Events = {
    "started": ("flow", "mode"),
    "stage_started": ("stage",),
    "finished": ("outcome",),
    "abandoned": ("by", "who", "how", "note"),
    "handoff_written": _HANDOFF,
    "handoff_rewritten": _HANDOFF,
    "handoff_held": _HANDOFF,
    "handoff_replaced": ("handoff",),
    "handoff_brought_back": ("handoff", "missed"),
    "shared_out": ("shares",),
    "route_used": ("handoff",),  # and whatever the route reports
    "reply_accepted": ("handoff", "seat", "reply", "via"),
    "reply_refused": ("handoff", "reply", "problems"),
    "material_served": ("handoff", "needs", "files", "chars", "unserved", "via"),
    "context_added": ("files",),
    "checked": ("check", "found"),
    "tests_named": ("commands",),
    "tested": ("command", "version", "result", "status"),
    "proved": ("point", "by", "version", "result"),
    "raised": ("point", "by"),
    "answered": ("point", "status", "by"),
    "undone": ("what",),
    "gate_opened": ("gate", "hard", "version"),
    "gate_passed": Decision.__struct_fields__,
    "gate_rejected": Decision.__struct_fields__,
    "gate_skipped": ("gate",),
    "gate_withdrawn": ("gate",),
    "version_added": ("version", "by", "files"),
    "applied": ("version", "files", "backup"),
    "exported": ("version", "files"),
    "settings_changed": ("changes", "by_hand"),
    "constraint_added": ("text",),
    "shelved": ("shelf", "handoffs"),
    "saved": (),
    "restored": ("from_revision", "kept"),
    "view_restored": ("file",),
}
