"""What a writer leaves to be filled in later."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from sdp.checks.folding import Displayed
from sdp.checks.formats.document import PlacedText

_START, _END = "(?<![A-Za-z0-9/_])", r"(?![A-Za-z0-9_]|\.[a-z])"
_FILL = "insert|add|enter|your|placeholder|fill in|to come|to do|todo|tbd|tbc|tk|citation needed"
_FIELD = "(?:client|company|customer|project|author)(?: name)?|name|date|title|logo|amount|xx|x%"
_KINDS = (
    # In capitals only: `todo` is a Spanish word.
    rf"{_START}(?:TODO|TBD|TBC|FIXME|TKTK){_END}(?! (?:[Ll]ists?|[Aa]pps?|Bank)\b)",
    rf"(?i:{_START}(?:tbd{_END}|(?:todo|fixme)(?=:)|lorem\s+ipsum))",
    # Not a Roman numeral, a size, a masked number or part of an address.
    rf"{_START}(?<![.-])(?<!Bowl )(?<!Chapter )(?<![\dX]{{3}} )(?:X{{3,}}|x{{3,}}){_END}"
    r"(?![@/]|-\w|(?: X{3,4}){0,3} \d{3})",
    rf"{_START}(?:(?i:xx(?:\.x+)? ?%|[$€£¥]xx(?!x)|20xx{_END})|XX(?=[年月万亿]|公司))",
    rf"(?i:\[(?:(?:{_FILL})(?![\w-])[^\[\]\n]{{0,120}}|{_FIELD})\](?![(\[]|: *http))",
    r"(?i:<(?:insert|placeholder)\b[^<>\n]{0,120}>)",
    r"\{\{[^{}\n]{1,120}\}\}",
    r"(?i:\bclick (?:or tap )?(?:here |icon )?to (?:add|edit|enter) (?:master |a )?"
    r"(?:title|subtitle|text|notes|picture|date)\b)",
    # Not `有待补充`, which is ordinary prose.
    r"(?<![有尚亟等])待(?:补充|補充|填写|填寫)|[\[【(](?:待定|待确认|待完善|待填|占位符?)[\]】)]",
    r"[\[【](?:请?插入|请?填写|请输入|此处)[^\]】\n]{0,60}[\]】]|单击此处(?:添加|编辑|输入)",
    r"#(?:REF!|DIV/0!|NAME\?|VALUE!)|Error! (?:Reference source not found|Bookmark not defined)",
)
_PLACEHOLDER = re.compile("|".join(_KINDS))


def placeholders(passages: Sequence[PlacedText], limit: int) -> Iterator[tuple[int, int, int]]:
    """Finds placeholders, as passage, start and end. Templates, properties and deleted text are skipped."""
    return islice(_all(passages), limit)


def _all(passages: Sequence[PlacedText]) -> Iterator[tuple[int, int, int]]:
    for index, passage in enumerate(passages):
        if passage.role != "hidden":
            view = Displayed(passage.text)
            for found in _PLACEHOLDER.finditer(view.text):
                yield index, *view.span(*found.span())
