import errno
import hashlib
import json

import pytest
from click.testing import CliRunner

import sdp
from sdp.checks.snapshot import make_manifest, verify_manifest
from sdp.cli.main import main

FILES = {"report.md": b"One\r\n", "data/a.csv": b"1,2\n", "résumé.txt": b"Hi"}


def snapshot(*args):
    return CliRunner().invoke(main, ["snapshot", *args])


@pytest.fixture
def out(here):
    (here / "out" / "data").mkdir(parents=True)
    for name, data in FILES.items():
        (here / "out" / name).write_bytes(data)
    return here / "out"


def test_a_snapshot_is_an_exact_copy_with_standard_hashes(here, out):
    assert snapshot("out", "--to", "sent/v1").exit_code == 0
    listed = json.loads((here / "sent/v1/sdp-manifest.json").read_bytes())["files"]
    assert listed == {
        name: {"sha256": hashlib.sha256(d).hexdigest(), "size": len(d)} for name, d in FILES.items()
    }
    assert {name: (here / "sent/v1" / name).read_bytes() for name in FILES} == FILES
    assert snapshot("--verify", "sent/v1").exit_code == 0


def test_verify_names_each_changed_missing_and_extra_file(here, out):
    sdp.snapshot("out", "v1")
    (here / "v1/report.md").write_bytes(b"One\n")
    (here / "v1/data/a.csv").rename(here / "v1/data/b.csv")
    result = snapshot("--verify", "v1")
    assert result.exit_code == 1
    assert result.output.splitlines()[:3] == [
        "report.md: changed",
        "data/a.csv: missing",
        "data/b.csv: extra",
    ]
    assert json.loads(snapshot("--verify", "v1", "--json").stdout) == sdp.verify_snapshot("v1")
    assert sdp.verify_snapshot("v1")["files"] == sorted(FILES)


def test_beside_other_paths_a_folder_keeps_its_name(out):
    assert list(sdp.snapshot(["out/data", "cache.md"], "v1")["files"]) == ["cache.md", "data/a.csv"]


def test_a_manifest_works_on_bytes_and_whatever_form_accents_have():
    manifest = make_manifest({"é.md": b"One"}, "2026-01-01T00:00:00Z")
    assert verify_manifest(manifest, {"e\u0301.md": b"One"})["ok"]
    assert verify_manifest(manifest, {"é.md": b"Two"})["changed"] == ["é.md"]


def test_a_full_disk_leaves_no_half_snapshot(here, out, monkeypatch):
    def full(descriptor, data):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr("os.write", full)
    assert "the disk is full" in snapshot("out", "--to", "v1").stderr
    assert sorted(path.name for path in here.iterdir()) == ["cache.md", "out"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["cache.md", "--to", "out"], "overwrites nothing"),
        (["cache.md", "--to", "out"], "`--to DIR`"),
        (["cache.md", "out/cache.md", "--to", "v1"], "same name"),
        (["out/sdp-manifest.json", "--to", "v1"], "clashes"),
        (["cache.md"], "no folder was named"),
        (["--to", "v1"], "no file or folder was named"),
        (["cache.md", "--verify", "out"], "takes no PATH"),
        (["--verify", "."], "not a snapshot"),
        (["--verify", "out"], "not valid JSON"),
    ],
)
def test_wrong_use_is_refused_and_makes_nothing(here, out, args, cause):
    (out / "cache.md").write_bytes(b"Other")
    (out / "sdp-manifest.json").write_bytes(b'{"format": 1, "fi')
    result = snapshot(*args)
    assert (result.exit_code, (here / "v1").exists()) == (2, False)
    assert cause in result.stderr
