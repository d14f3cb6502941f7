"""Scans, checks and snapshots of the user's own files. None of them needs a project."""

import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from sdp import clock
from sdp.api.arguments import listed
from sdp.api.plain import plain
from sdp.api.term_files import gather_terms
from sdp.checks import snapshot as manifests
from sdp.checks import structure
from sdp.checks.on_disk import ByOwnName, DiskFiles
from sdp.checks.scan import ScanResult, scan_files
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.flow_data import Term
from sdp.store import disk
from sdp.system import real_path

Paths = str | Path | Sequence[str | Path]


class Scanned(ScanResult):
    left_out: dict[str, str]


class Checked(structure.CheckResult):
    left_out: dict[str, str]


class Snapshot(manifests.Manifest):
    dir: str
    left_out: dict[str, str]


class Verified(manifests.Verified):
    left_out: dict[str, str]


@plain
def scan(
    paths: Paths, terms: Sequence[str | Term] = (), *, patterns: Sequence[str] = (), terms_files: Paths = ()
) -> Scanned:
    """Looks for forbidden terms in files and folders. Plain strings are P0, and `patterns` P1."""
    wanted = gather_terms(terms, patterns, terms_files)
    files = _files(paths, "scan")
    return {**scan_files(files, wanted, files.own_names), "left_out": files.left_out}


@plain
def check_structure(paths: Paths, *, files: Sequence[str] = (), sections: Sequence[str] = ()) -> Checked:
    """Checks that the promised `files` and `sections` exist, and that all opens and holds no placeholder."""
    found = _files(paths, "check", may_be_empty=True)
    return {**structure.check_structure(found, listed(files), listed(sections)), "left_out": found.left_out}


@plain
def snapshot(paths: Paths, to: str | Path) -> Snapshot:
    """Copies files into the new folder `to`, with a manifest of hashes. It appears whole or not at all."""
    found = _files(paths, "snapshot")
    return {**write_snapshot(ByOwnName(found), to), "left_out": found.left_out}


def write_snapshot(files: Mapping[str, bytes], to: str | Path) -> Snapshot:
    target = real_path(to)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        cause = Message("scan.snapshot_exists")
        raise InputError(cause, Message("scan.new_folder"), source=str(to))
    manifest = manifests.make_manifest(files, clock.now())
    draft = target.with_name(f".sdp-snapshot-{os.urandom(4).hex()}")
    try:
        with disk.explained(target, Message("scan.no_snapshot")):
            for name in files:
                disk.make_folder((draft / name).parent)
                disk.create(draft / name, files[name])
            disk.create(draft / manifests.MANIFEST, manifests.dump_manifest(manifest))
            if changed := verify_snapshot(draft)["changed"]:
                raise InputError.of("scan.changed_meanwhile", source=changed[0])
            if target.exists():
                target.rmdir()
            disk.rename(draft, target)
            disk.sync_folders([target, target.parent])
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return {**manifest, "dir": str(target), "left_out": {}}


@plain
def verify_snapshot(dir: str | Path) -> Verified:
    """Names each file of a snapshot that is changed, missing or extra."""
    path = Path(dir, manifests.MANIFEST)
    data = disk.read(path, 20 * 2**20)
    if data is None:
        cause = Message("scan.not_a_snapshot", manifest=manifests.MANIFEST)
        raise InputError(cause, Message("scan.name_snapshot"), source=str(dir))
    manifest = manifests.parse_manifest(data, str(path))
    found = DiskFiles([dir], keep=manifest["files"])
    return {**manifests.verify_manifest(manifest, ByOwnName(found)), "left_out": found.left_out}


def _files(paths: Paths, command: str, *, may_be_empty: bool = False) -> DiskFiles:
    named = listed(paths)
    if not named or "" in named:
        raise InputError.of("scan.nothing_named", command=command)
    files = DiskFiles(named)
    if not files and not may_be_empty:
        raise InputError.of("scan.no_files", source=str(named[0]))
    return files
