"""The risks, questions and places to look that a person types."""

import re

from sdp.model.reply import Raised

_NOTHING = re.compile(
    r"(?i)\W*(?:(?:(?:i have |there (?:is|are) )?"
    r"(?:none|no|nope|nil|n/?a|nothing|no (?:known |open )?(?:risk|question|doubt|focus|concern|idea)s?)"
    r"(?: (?:yet|known|so far|for now|here|really|in particular|special|(?:that )?i (?:know|can think) of))?"
    r"|(?:暂时?)?(?:无|没有)(?:风险|问题|疑问|重点)?|不适用)\W*|[-–—./]+\s*)"
)


def own_point(kind: str, text: str) -> Raised:
    """The point as typed. One that only says "none" is noted, and put to nobody."""
    raised = Raised.typed(kind, text)
    if len(text) < 60 and _NOTHING.fullmatch(text):
        raised.flags.append("says_none")
    return raised
