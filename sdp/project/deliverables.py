"""Scans, checks and snapshots of the user's own files. None of them needs a project."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sdp.checks import snapshot as manifests
from sdp.checks import structure, term_list
from sdp.checks.on_disk import ByOwnName, DiskFiles
from sdp.checks.scan import ScanResult, scan_files
from sdp.checks.terms import Term as Term
from sdp.checks.terms import term
from sdp.model.errors import InputError
from sdp.store import disk, safe_yaml
from sdp.text.decode import NotText, decode

Paths = str | Path | Sequence[str | Path]

_YAML_START = re.compile(r"(?m)\A\s*[\[{]|^[\w -]+: *(?:\[|(?:#.*)?\n\s*(?:- |\w+:))|^- \w+: .*\n +\w+: ")


class Scanned(ScanResult):
    left_out: list[str]


class Checked(structure.CheckResult):
    left_out: list[str]


class Snapshot(manifests.Manifest):
    dir: str
    left_out: list[str]


class Verified(manifests.Verified):
    left_out: list[str]


def scan(
    paths: Paths, terms: Sequence[str | Term] = (), *, patterns: Sequence[str] = (), terms_files: Paths = ()
) -> Scanned:
    """Looks for forbidden terms in files and folders. Plain strings are P0, and `patterns` P1."""
    wanted = gather_terms(terms, patterns, terms_files)
    files = _files(paths, "scan")
    return {**scan_files(files, wanted, files.own_names), "left_out": files.left_out}


def gather_terms(
    terms: Sequence[str | Term],
    patterns: Sequence[str],
    terms_files: Paths | Sequence[os.PathLike[str] | str],
) -> list[Term]:
    wanted = [
        term(item) if isinstance(item, str) else term(item["text"], item["class"], pattern=item["pattern"])
        for item in _listed(terms)
    ]
    wanted += [term(pattern, pattern=True) for pattern in _listed(patterns)]
    return wanted + [item for path in _listed(terms_files) for item in read_terms(Path(path))]


def check_structure(paths: Paths, *, files: Sequence[str] = (), sections: Sequence[str] = ()) -> Checked:
    """Checks that the promised `files` and `sections` exist, and that all opens and holds no placeholder."""
    found = _files(paths, "check", may_be_empty=True)
    return {**structure.check_structure(found, _listed(files), _listed(sections)), "left_out": found.left_out}


def snapshot(paths: Paths, to: str | Path) -> Snapshot:
    """Copies files into the new folder `to`, with a manifest of hashes. It appears whole or not at all."""
    found = _files(paths, "snapshot")
    return {**write_snapshot(ByOwnName(found), to), "left_out": found.left_out}


def write_snapshot(files: Mapping[str, bytes], to: str | Path) -> Snapshot:
    target = Path(os.path.realpath(to))
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise InputError("it exists, and a snapshot overwrites nothing", "Name a new folder.", source=str(to))
    manifest = manifests.make_manifest(files, datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"))
    draft = target.with_name(f".sdp-snapshot-{os.urandom(4).hex()}")
    try:
        with disk.explained(target, "no snapshot was made"):
            for name in files:
                disk.make_folder((draft / name).parent)
                disk.create(draft / name, files[name])
            disk.create(draft / manifests.MANIFEST, manifests.dump_manifest(manifest))
            for name in verify_snapshot(draft)["changed"]:
                raise InputError("it changed while it was being copied", "Run this again.", source=name)
            if target.exists():
                target.rmdir()
            disk.rename(draft, target)
            disk.sync_folders([target, target.parent])
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return {**manifest, "dir": str(target), "left_out": []}


def verify_snapshot(dir: str | Path) -> Verified:
    """Names each file of a snapshot that is changed, missing or extra."""
    path = Path(dir, manifests.MANIFEST)
    data = disk.read(path, 20 * 2**20)
    if data is None:
        cause = f"this is not a snapshot: there is no {manifests.MANIFEST} in it"
        raise InputError(cause, "Name the folder that `sdp snapshot` made.", source=str(dir))
    manifest = manifests.parse_manifest(data, str(path))
    found = DiskFiles([dir], keep=manifest["files"])
    return {**manifests.verify_manifest(manifest, ByOwnName(found)), "left_out": found.left_out}


def read_terms(path: Path) -> list[Term]:
    """From YAML, or from one term a line. Raises InputError."""
    data = disk.read(path, safe_yaml.MAX_BYTES)
    if data is None:
        raise InputError("there is no such file", "Check the path.", source=str(path))
    return parse_terms(data, str(path))


def parse_terms(data: bytes, source: str) -> list[Term]:
    if len(data) > safe_yaml.MAX_BYTES:
        raise InputError(
            f"the file is larger than {safe_yaml.MAX_BYTES:,} bytes", "Shorten it.", source=source
        )
    try:
        text = decode(data).text
    except NotText:
        text = "\ufffd"
    if "\ufffd" in text or text.startswith("{\\rtf"):
        raise InputError("this is not plain text", "Save the list as plain text, in UTF-8.", source=source)
    text = safe_yaml.as_typed(text)
    named_yaml = re.search(r"(?i)\.(ya?ml|json)(\.txt)?$", source)
    has_structure = re.search(r"(?m)^\s*(?:- |[\[{])|:(?:\s|$)", re.sub(r"(?m)^\s*#.*", "", text))
    if (named_yaml and has_structure) or _YAML_START.search(text):
        terms = term_list.from_yaml(safe_yaml.parse_yaml(text.encode(), source), text, source)
    else:
        terms = term_list.from_lines(text, source)
    if not terms:
        raise InputError("it lists no term", "Write one term on each line.", source=source)
    return terms


def _files(paths: Paths, command: str, *, may_be_empty: bool = False) -> DiskFiles:
    named = _listed(paths)
    if not named or "" in named:
        raise InputError("no file or folder was named", f"Name the deliverable: `sdp {command} PATH`.")
    files = DiskFiles(named)
    if not files and not may_be_empty:
        raise InputError("there is no file in it", "Name the deliverable's folder.", source=str(named[0]))
    return files


def _listed(items: str | Path | Sequence[Any]) -> list[Any]:
    """One string must not be taken for a list of letters."""
    return [items] if isinstance(items, str | Path) else list(items)
