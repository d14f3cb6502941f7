"""The problems that the reader reports. `messages/en/problem.json` words each, as `CODE` or `CODE.DETAIL`."""

from sdp.messages import Message, table
from sdp.model.reply import Problem, ProblemCode
from sdp.text.prose import excerpt as shorten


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
    name = f"{code}.{detail}" if detail else code
    name = name if name in table("problem", "en") else "refused_word"  # a flow may do so under any code
    message = Message(
        f"problem.{name}",
        point=point or "",
        part=shorten(part),
        excerpt=excerpt,
        count=count,
        allowed=allowed,
    )
    return Problem(code, message, point, line or None, part=part, detail=detail, excerpt=excerpt, count=count)
