"""`scripts/test-offline`, with stand-ins for the set-up and for the namespace."""

import os
import shutil
import subprocess

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("flock"), reason="needs flock")

TELL_LOCK = 'flock -n "$SDP_TEST_CACHE"/* true && echo "$0 free" >&2 || echo "$0 locked" >&2'


def run_suite(tmp_path, suite, offline):
    (tmp_path / "scripts").mkdir()
    script = shutil.copy(ROOT / "scripts/test-offline", tmp_path / "scripts")
    for name, code in {f"setup-{suite}": TELL_LOCK, "offline": offline}.items():
        (tmp_path / "scripts" / name).write_text(f"#!/bin/sh\n{code}\n", encoding="utf-8")
        (tmp_path / "scripts" / name).chmod(0o755)
    env = {**os.environ, "SDP_TEST_CACHE": str(tmp_path / "cache")}
    return subprocess.run([script, suite], env=env, capture_output=True, text=True, check=True).stderr


@pytest.mark.parametrize("suite", ["windows", "real-agents"])
def test_the_cache_is_locked_during_the_set_up_and_the_tests(tmp_path, suite):
    said = run_suite(tmp_path, suite, f'[ "$1" = true ] && exit\n{TELL_LOCK}')
    assert said.splitlines() == [f"scripts/setup-{suite} locked", "scripts/offline locked"]


def test_with_no_namespace_a_suite_skips_and_installs_nothing(tmp_path):
    [said] = run_suite(tmp_path, "windows", "exit 77").splitlines()
    assert said.startswith("Skipped")
