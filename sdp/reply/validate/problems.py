"""Every problem that the reader reports, by code and detail, in English."""

from sdp.model.reply import Problem, ProblemCode
from sdp.text.prose import excerpt as shorten

MESSAGES: dict[tuple[ProblemCode, str], str] = {
    ("unanswered", ""): "{point} has no answer",
    ("unknown_point", ""): "{point} is answered, but the handoff has no such point",
    ("missing_part", "points"): "the reply needs {count} more {part}-n",
    ("missing_part", "field"): "the reply has no {part} line",
    ("missing_part", "point_field"): "{point} has no valid {part} line",
    ("missing_part", "member"): "the reply has no section `SDP-MEMBER: {part}` with just that member's words",
    ("missing_part", "finding"): "the reply speaks of {point}, but raises no such finding",
    ("no_severity", ""): 'the finding "{excerpt}" is neither blocking nor a suggestion',
    ("ambiguous", "status"): 'the answer to {point} must open with just one of {allowed}, not "{excerpt}"',
    ("ambiguous", "value"): '{part} must be {allowed}, not "{excerpt}"',
    ("ambiguous", "conflict"): "{point}{part} is given twice, and the two disagree",
    ("ambiguous", "member"): "it is not plain which member says what",
    ("ambiguous", "name"): '"{excerpt}" is not the name of one member of this handoff',
    ("too_few_blocking", ""): "a first Same-Model review needs {count} more blocking findings",
    ("verdict_conflict", ""): "the verdict is `pass`, but this still blocks: {excerpt}",
    ("blocking_rejected", ""): "{point} is blocking, so it cannot be rejected; answer {allowed}",
    ("no_reason", ""): "{point} is `{excerpt}` with no reason",
    ("bad_edit", "malformed"): "a block's markers are missing, repeated or not on lines of their own",
    ("bad_edit", "blank"): "a block for {part} still holds a blank of the skeleton",
    ("cut_off", "no_end"): "the reply stops before `SDP-END`, so it may be cut off",
    ("cut_off", "block"): "the block for {part} is never closed",
    ("wrong_handoff", ""): "this answers the handoff {excerpt}",
    ("not_a_reply", "empty"): "the file is empty",
    ("not_a_reply", "binary"): "the file is not text",
    ("not_a_reply", "echo"): "this is the handoff or its repair note, not the reply",
    ("not_a_reply", "no_id"): "the text has no `SDP-REPLY` line with the handoff's id",
    ("not_a_reply", "no_points"): "the text holds no point and no verdict",
    ("not_a_reply", "reasoning"): "the text is only reasoning, which stops before the reply",
    ("not_a_reply", "json"): "the JSON is no reply document: {excerpt}",
    ("too_large", "bytes"): "the reply is larger than 5 MB",
    ("too_large", "lines"): "the reply has more than 200,000 lines",
    ("too_large", "points"): (
        "the reply has more than 500 points or blocks, or 30,000 lines outside them, "
        "or stands over 20 times in the file"
    ),
    ("too_large", "nesting"): "the JSON is nested more than 8 deep",
}


def problem(
    code: ProblemCode,
    detail: str = "",
    *,
    point: str | None = None,
    line: int | None = None,
    part: str = "",
    excerpt: str = "",
    count: int = 0,
    allowed: str = "",
) -> Problem:
    excerpt = shorten(excerpt)
    # A flow may refuse a word under a code of its own.
    template = MESSAGES.get((code, detail), '{point}{part} cannot be "{excerpt}"; give {allowed}')
    message = template.format(
        point=point or "", part=shorten(part), excerpt=excerpt, count=count, allowed=allowed
    )
    return Problem(code, message, point, line or None, part=part, detail=detail, excerpt=excerpt, count=count)
