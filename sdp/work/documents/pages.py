"""How many pages a document has, for a venue's page limit."""

import re

_PAGE = re.compile(r"^\[page (\d+)(?:: blank)?\]$", re.MULTILINE)


def of_pdf(text: str) -> int:
    """The pages of a PDF, from the marks in its text. 0 for any other text."""
    count = 0
    for number in _PAGE.findall(text) if _PAGE.match(text) else ():
        count += number == str(count + 1)
    return count
