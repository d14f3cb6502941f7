"""The guard of the opt-in suites, which start programs that would call out if they could."""

import os
from pathlib import Path

import pytest


def installed(variable, flag):
    """The folder that `variable` names. Skips without it, and wherever more than loopback is up."""
    if not os.environ.get(variable):
        pytest.skip(f"run `scripts/test {flag}`")
    routes = Path("/proc/net/route").read_text("utf-8").splitlines()[1:]
    addresses = Path("/proc/net/if_inet6")
    lines = addresses.read_text("utf-8").splitlines() if addresses.exists() else []
    if routes or any(line.split()[-1] != "lo" for line in lines):
        pytest.skip(f"there is a network here; run `scripts/test {flag}`")
    return Path(os.environ[variable])
