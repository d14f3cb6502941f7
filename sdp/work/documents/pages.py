"""How many pages a document has, for a venue's page limit."""

import re

_PAGE = re.compile(r"^\[page (\d+)(?:: blank)?\]$", re.MULTILINE)


def of_pdf(text: str) -> int:
    """The pages of a PDF, from the marks in its text. 0 for any other text."""
    count = 0
    for number in _PAGE.findall(text) if _PAGE.match(text) else ():
        count += number == str(count + 1)
    return count


def of_docx(data: bytes) -> int:
    """The pages that the program counted when it last saved the file, or 0."""
    from sdp.work.documents.package import Package  # loads lxml

    facts = package.read("docProps/app.xml") if "docProps/app.xml" in (package := Package(data)) else b""
    found = re.search(rb"<(?:\w+:)?Pages>(\d{1,6})<", facts)
    return int(found[1]) if found else 0
