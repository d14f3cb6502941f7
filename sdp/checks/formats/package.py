"""A zip archive, and the parts of an Office file in one. Every part is read, whatever refers to it.

Unlike `work.documents.package`, it keeps XML comments and refuses whatever could hide text from a scan.
"""

import io
import posixpath
import zipfile
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote

from sdp.checks.formats.document import Document, Unsupported
from sdp.messages import Message, term
from sdp.model.errors import InputError

MAX_MEMBERS = 20_000


class Link(NamedTuple):
    id: str
    kind: str
    target: str  # a part's name, or an address
    external: bool


class Package:
    def __init__(self, document: Document, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = [member for member in self._zip.infolist() if not member.is_dir()]
        if len(members) > MAX_MEMBERS:
            raise InputError(Message("scan.many_members", most=MAX_MEMBERS), Message("advice.split"))
        document.unpack(sum(member.file_size for member in members))
        if any(member.flag_bits & 1 for member in members):
            raise InputError.of("scan.encrypted_package")
        # Other methods cannot be stopped at the size that a member claims to have.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise Unsupported.of("scan.odd_packing")
        self.members = {member.filename: member for member in members}
        if len(self.members) < len(members):
            raise InputError.of("scan.twin_members")
        self._by_lower_case = {name.lower(): name for name in self.members}
        self._links: dict[str, list[Link]] = {}
        document.add(term("archive comment"), self._zip.comment.decode("utf-8", "replace").replace("\0", " "))

    def read(self, name: str) -> bytes:
        with self._zip.open(self.members[name]) as file:
            return file.read(self.members[name].file_size + 1)

    @cached_property
    def _parser(self) -> Any:
        from lxml import etree

        return etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)

    def xml(self, name: str) -> Any:
        from lxml import etree

        root = etree.fromstring(self.read(name), self._parser)
        # Office writes no DTD, and text could hide in one.
        if root.getroottree().docinfo.internalDTD is not None:
            raise InputError.of("scan.dtd", name=name)
        return root

    def links(self, part: str) -> list[Link]:
        """What a part refers to. The package itself is the part with no name."""
        if part not in self._links:
            folder, name = posixpath.split(part)
            listing = posixpath.join(folder, "_rels", name + ".rels")
            entries = self.xml(listing).iterfind("*") if listing in self.members else ()
            self._links[part] = [self._link(folder, entry) for entry in entries]
        return self._links[part]

    def _link(self, folder: str, entry: Any) -> Link:
        target, external = entry.get("Target", ""), entry.get("TargetMode") == "External"
        if not external:
            target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
            known = self._by_lower_case
            target = known.get(target.lower()) or known.get(unquote(target).lower(), target)
        return Link(entry.get("Id", ""), entry.get("Type", "").rpartition("/")[2], target, external)
