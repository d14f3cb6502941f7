"""What a start saves time on is still done."""

import os
from pathlib import Path

import pytest

import sdp
from sdp.checks.secrets import find_secrets
from tests.support import THREE


def test_each_of_many_new_files_is_flushed(here, monkeypatch):
    Path("many").mkdir()
    for number in range(130):
        Path(f"many/{number}.txt").write_text(f"{number}\n", encoding="utf-8")
    flushed = set()
    monkeypatch.setattr("sdp.store.disk.flush_to_drive", lambda file: flushed.add(os.fstat(file).st_ino))
    copies = list((sdp.review("many", **THREE).dir / "work/v1/many").iterdir())
    assert len(copies) == 130
    assert {copy.stat().st_ino for copy in copies} <= flushed


@pytest.mark.parametrize("label", ["API_KEY = ", "Token: ", "密码：", "Authorization: Basic ", "BEARER "])
def test_a_secret_is_found_on_its_line_each_time(label):
    files = {"a": "İ" * 200 + f"\nkey\n{label}q7Zt2Lm9Xc4Vb8Nr1Ks6Wd3\nlast"}
    assert [[hit.line for hit in find_secrets(files)] for _ in range(2)] == [[3], [3]]


def test_a_handoff_larger_than_any_reply_is_no_stray(here):
    Path("big.txt").write_text("One more line of it.\n" * 260_000, encoding="utf-8")
    status = sdp.review(
        "big.txt", **THREE, settings={"max_chars": 9_000_000, "chat_tokens": 2_000_000}
    ).status()
    assert (status["handoffs"][0]["chars"] > 5_400_000, status["strays"]) == (True, [])
