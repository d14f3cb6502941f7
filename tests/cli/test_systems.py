"""What differs on Windows and macOS, as far as any system can show it. tests/windows has the rest."""

import errno
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

import sdp
from tests.support import DESIGN, REBUT, RESOLVED, REVIEW, Desk, cli, command


@pytest.fixture
def windows(monkeypatch):
    """Tells sdp's own modules, and no library, that this is Windows."""
    for module in ("sdp.system", "sdp.store.disk"):
        monkeypatch.setattr(f"{module}.sys", SimpleNamespace(platform="win32"))


def test_words_are_never_expanded_and_paths_are(here, windows, monkeypatch):
    (here / "second.md").write_text("More.\n", encoding="utf-8")
    assert cli("review", "*.md").exit_code == 0
    assert list(sdp.Project().work()["files"]) == ["cache.md", "second.md"]

    monkeypatch.setenv("MY_KEY", "made-up")
    monkeypatch.setattr("click.core.os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr("sys.argv", ["sdp", "note", "Hide", "$MY_KEY", "*.md"])
    sdp.cli.main.main(standalone_mode=False)
    assert "Hide $MY_KEY *.md" in sdp.Project().next()["text"]


def test_a_tilde_is_the_home_folder_in_an_option_that_names_a_file_or_a_folder(desk, windows, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(desk.dir.parent / "home"))
    desk.reply(REVIEW, REBUT, RESOLVED).project.approve("final")
    assert cli("apply", "--to", "~/out").exit_code == 0
    assert (desk.dir.parent / "home/out/cache.md").is_file()


def test_a_hint_has_the_quotes_of_the_users_shell(here, windows):
    assert 'sdp -C "my review"' in cli("review", "cache.md", "--dir", "my review").output


def test_a_file_that_is_open_elsewhere_is_said_to_be(desk, windows, monkeypatch):
    def refuse(source, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(target))

    monkeypatch.setattr("os.replace", refuse)
    assert "Close the program that holds it" in cli("note", "Be brief.").stderr


def test_chinese_goes_through_a_pipe_whatever_the_locale(here):
    Desk.start().reply(REVIEW.replace("stale price", "过期价格"))
    env = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert (
        "过期价格".encode() in subprocess.run(command("show", "BLOCK-1"), env=env, capture_output=True).stdout
    )


@pytest.mark.skipif(sys.platform != "linux", reason="it plays macOS")
@pytest.mark.parametrize("supported", [True, False])
def test_macos_is_asked_to_empty_the_drives_cache_where_it_can(desk, monkeypatch, supported):
    calls = set()

    def full_sync(descriptor, order):
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        calls.add(order)

    monkeypatch.setattr("sdp.system.fcntl", SimpleNamespace(F_FULLFSYNC="full", fcntl=full_sync))
    monkeypatch.setattr("os.fsync", lambda descriptor: calls.add("plain"))
    desk.reply(REVIEW)
    assert calls == {"full" if supported else "plain"}


def test_before_the_first_commit_a_diff_from_head_is_every_file(here):
    subprocess.run(["git", "init", "-q", "-b", "trunk"], check=True)
    assert "`--diff HEAD`" in cli("review", "--diff", "main").stderr
    assert cli("review", "--diff", "HEAD").exit_code == 0
    assert sdp.Project().dir.name == "trunk"
    assert sdp.Project().work()["files"] == {"cache.md": DESIGN}
