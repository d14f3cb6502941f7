"""Telling a new failure from an old one in the output of other languages' runners."""

import pytest

from sdp.proof.failures import newly_failing


@pytest.mark.parametrize(
    "line",
    [
        "    --- FAIL: {name} (0.0{n}s)",
        "test {name} ... FAILED",
        "not ok {n} - {name}",
        "  ✖ {name} (1.{n}ms)",
        "  ● mean › {name}",
        " FAIL  a.test.js > mean > {name}",
        "FAILED tests/test_a.py::{name} - assert {n} == 0",
    ],
)
def test_only_the_name_counts(line):
    before, now = line.format(name="old", n=1), [line.format(name=name, n=2) for name in ("old", "new")]
    assert newly_failing("check", before, now[0]) == []
    assert [name[-3:] for name in newly_failing("check", before, "\n".join(now))] == ["new"]
    assert newly_failing("check", "It did not compile.", "\n".join(now)) == []
