"""The parts of an Office file, and the links between them."""

import io
import posixpath
import re
import zipfile
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from sdp.model.errors import InputError
from sdp.work.limits import MAX_DOCUMENT_BYTES

R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
MAX_XML_BYTES = 40 * 2**20  # parsed, it takes ten times that

_STRICT = re.compile(rb'(?<==")http://purl\.oclc\.org/ooxml/(\w+)/(\w+)')


class Link(NamedTuple):
    kind: str
    target: str  # a part's name, or "" for an address outside the file


class Package:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        self._members = {member.filename.replace("\\", "/").lower(): member for member in members}
        markup = sum(member.file_size for member in members if member.filename.endswith(".xml"))
        if markup > MAX_XML_BYTES or sum(member.file_size for member in members) > 2 * MAX_DOCUMENT_BYTES:
            raise InputError.of("work.unpacks_too_large")
        self.links = cache(self._links)
        self.main = self.linked("", "officeDocument")[0]

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def read(self, part: str) -> bytes:
        member = self._members[part.lower()]
        with self._zip.open(member) as file:
            return file.read(member.file_size)

    def xml(self, part: str) -> Any:
        """A part's root. One that was saved as "Strict Open XML" gets the usual namespaces."""
        data = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/\2", self.read(part))
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(data, parser)

    def linked(self, part: str, kind: str) -> list[str]:
        """The parts of one kind that `part` links to. The package itself is the part with no name."""
        return [
            link.target for link in self.links(part).values() if link.kind == kind and link.target in self
        ]

    def first(self, part: str, kind: str) -> Any:
        """The root of the first part of that kind, or an empty element."""
        return next(map(self.xml, self.linked(part, kind)), etree.Element("none"))

    def target(self, part: str, id: str | None) -> str:
        """The part that a link of `part` leads to, or "" if the file lacks it."""
        link = self.links(part).get(id or "")
        return link.target if link and link.target in self else ""

    def _links(self, part: str) -> dict[str, Link]:
        folder, name = posixpath.split(part)
        listing, found = posixpath.join(folder, "_rels", f"{name}.rels"), {}
        for entry in self.xml(listing) if listing in self else ():
            target = posixpath.normpath(posixpath.join("/", folder, entry.get("Target", ""))).lstrip("/")
            target = target if target in self else unquote(target)
            outside = entry.get("TargetMode") == "External"
            found[entry.get("Id")] = Link(entry.get("Type", "").rpartition("/")[2], "" if outside else target)
        return found


def local(element: Any) -> str:
    """An element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def remove(elements: Any) -> None:
    for element in list(elements):
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def drop_fallbacks(root: Any) -> None:
    """Removes the second copy that Office keeps of newer content for older programs."""
    for sign in list(root.iter("{*}symEx")):  # of an emoji, only that copy is text
        if (choice := next(sign.iterancestors("{*}Choice"), None)) is not None:
            choice[:] = choice.getparent().findall("{*}Fallback/*")
    remove(root.iter("{*}Fallback"))
    etree.strip_tags(root, "{*}AlternateContent", "{*}Choice")
