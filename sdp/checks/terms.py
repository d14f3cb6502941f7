"""A forbidden term, and the rules for a usable one."""

import math
import re
from typing import TYPE_CHECKING

from sdp.checks.folding import fold
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.flow_data import Class, Term

if TYPE_CHECKING:
    from regex import Pattern


MAX_TERM_CHARS = 500
MAX_REPEATS = 10_000


def term(text: str, level: Class | None = None, *, pattern: bool = False) -> Term:
    """Makes a term: P0 for a name and P1 for a pattern, unless `level` says otherwise. Raises InputError."""
    if len(text) > MAX_TERM_CHARS:
        raise InputError.of("scan.long_term", most=MAX_TERM_CHARS)
    if level not in (None, "P0", "P1"):
        raise InputError.of("scan.no_such_class", level=level)
    if pattern:
        compile_pattern(text)
    elif not fold(text).strip(" \t\n-_.,") or re.search(r"[\x00-\x08]", text):
        raise InputError.of("scan.no_word", text=text)
    text = text if pattern else " ".join(text.split())
    return {"text": text, "class": level or ("P1" if pattern else "P0"), "pattern": pattern}


def compile_pattern(text: str) -> tuple["Pattern[str]", "Pattern[str]"]:
    """Compiles a pattern twice: for text as it stands, and for folded text with Chinese word edges."""
    import regex  # unlike `re`, it can be stopped

    # The time limit does not cover compiling, which writes counted repeats out.
    if math.prod(int(count) or 1 for count in re.findall(r"\{(\d+)(?:,\d*)?\}", text)) > MAX_REPEATS:
        cause = Message("scan.large_counts", text=text, most=MAX_REPEATS)
        raise InputError(cause, Message("scan.use_plus"))
    flags = regex.IGNORECASE | regex.MULTILINE
    try:
        compiled = regex.compile(text, flags), regex.compile(text, flags | regex.ASCII)
        empty = compiled[0].match("", timeout=1)
    except (regex.error, ValueError, RecursionError, MemoryError, TimeoutError) as error:
        cause = Message("scan.bad_pattern", text=text, error=error)
        raise InputError(cause, Message("scan.correct_pattern")) from None
    if empty:
        raise InputError.of("scan.empty_match", text=text)
    return compiled
