"""A snapshot's manifest: made from files, and held against them."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, TypedDict, cast

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.text.decode import NotText, decode
from sdp.work.names import name_key

MANIFEST = "sdp-manifest.json"
FORMAT = 1


class Entry(TypedDict):
    sha256: str  # of the exact bytes, as `sha256sum` gives it
    size: int


class Manifest(TypedDict):
    format: int
    created: str
    files: dict[str, Entry]


class Verified(TypedDict):
    ok: bool
    files: list[str]  # those that the manifest lists
    changed: list[str]
    missing: list[str]
    extra: list[str]


def make_manifest(files: Mapping[str, bytes], created: str) -> Manifest:
    """Lists files with their hashes. Raises InputError for none, or for names that clash on some system."""
    if not files:
        raise InputError.of("scan.nothing_to_freeze")
    taken = {MANIFEST: MANIFEST}
    for name in files:
        if name_key(name) in taken:
            cause = Message("scan.name_clash", taken=taken[name_key(name)])
            raise InputError(cause, Message("scan.rename"), source=name)
        taken[name_key(name)] = name
    entries = {name: _entry(files[name]) for name in sorted(files)}
    return {"format": FORMAT, "created": created, "files": entries}


def verify_manifest(manifest: Manifest, files: Mapping[str, bytes]) -> Verified:
    """Compares `files`, which may hold the manifest itself, with it. No name in it is opened as a path."""
    # macOS may hand a name back with its accents decomposed.
    listed = {unicodedata.normalize("NFC", name): entry for name, entry in manifest["files"].items()}
    changed, extra, missing = [], [], set(listed)
    for name in sorted(set(files) - {MANIFEST}):
        if (key := unicodedata.normalize("NFC", name)) not in missing:
            extra.append(name)
            continue
        missing.remove(key)
        if _entry(files[name])["sha256"] != listed[key]["sha256"]:
            changed.append(name)
    ok = not (changed or missing or extra)
    return {"ok": ok, "files": [*listed], "changed": changed, "missing": sorted(missing), "extra": extra}


def dump_manifest(manifest: Manifest) -> bytes:
    return (json.dumps(manifest, indent=2, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def parse_manifest(data: bytes, source: str = MANIFEST) -> Manifest:
    fix = Message("scan.restore_manifest")
    try:
        found = json.loads(decode(data).text)
    except (NotText, ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise InputError(Message("scan.manifest_not_json"), fix, source=source, line=line) from None
    version, files = (found.get("format"), found.get("files")) if isinstance(found, dict) else (None, None)
    if isinstance(version, int) and version > FORMAT:
        cause = Message("scan.newer_manifest", version=version, format=FORMAT)
        raise InputError(cause, Message("scan.upgrade"), source=source)
    if (
        version != FORMAT
        or not isinstance(files, dict)
        or not files
        or not all(map(_is_entry, files.values()))
    ):
        raise InputError(Message("scan.damaged_manifest"), fix, source=source)
    return cast(Manifest, found)


def _is_entry(entry: Any) -> bool:
    return isinstance(entry, dict) and bool(re.fullmatch("[0-9a-f]{64}", str(entry.get("sha256"))))


def _entry(data: bytes) -> Entry:
    return {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data)}
