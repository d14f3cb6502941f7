"""The text of a reply that an editor saved as RTF."""

import re

from sdp.text.decode import with_lf
from sdp.text.prose import whole_characters

_MAX_FONT_TABLE = 300
# striprtf's patterns for links and fonts backtrack badly, so it is given neither in a hard form.
_RTF_LINK = re.compile(r"\\field(?=\{)", re.IGNORECASE)
_RTF_FONT = re.compile(r"(\\f\d{1,5})(?:\\[a-z]{1,12}\d{0,5}){0,3}?(\\fcharset\d{1,3})")
_RTF_FONT_TABLE = re.compile(r"\\fonttbl(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+")


def rtf_text(rtf: str) -> str | None:
    """Gives the plain text, or None if the RTF is broken."""
    from striprtf.striprtf import rtf_to_text

    head, mark, rest = rtf.partition("\\fonttbl")
    table = _RTF_FONT_TABLE.match(mark + rest)
    if table:
        if not head.rstrip().endswith("{") or not (mark + rest).startswith("}", table.end()):
            return None
        fonts = _RTF_FONT.findall(table[0])[:_MAX_FONT_TABLE]
        rest = "".join(f"{font}{charset} x;\n" for font, charset in fonts) + (mark + rest)[table.end() :]
    rtf = _RTF_LINK.sub(lambda found: found[0] + " ", head + mark + rest)
    try:
        text: str = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError):
        return None
    return with_lf(whole_characters(text).replace("\u2028", "\n"))
