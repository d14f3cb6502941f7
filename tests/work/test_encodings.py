"""Files and replies that are not UTF-8, as a user meets them."""

from pathlib import Path

import pytest

import sdp
from sdp.model.errors import InputError
from tests.support import ANSWERS, DESIGN, PASS, REBUT, RESOLVED, REVIEW, THREE, Desk, cli, edit

CZECH = "Příliš žluťoučký kůň úpěl ďábelské ódy, šťastně.\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cache.md").write_text(DESIGN, encoding="utf-8")


def save(name, text, encoding):
    Path(name).write_bytes(text.encode(encoding))


@pytest.mark.parametrize(
    ("words", "saved", "named"),
    [
        ("Исправить кэш", "cp1251", "cp1251"),
        ("Pamięć podręczna jest czyszczona przed zapisem.", "cp1250", "cp1250"),
        ("問題ありません。", "cp932", "cp932"),
        ("缓存没有问题。", "gbk", "gbk"),
        ("缓存 🔴", "utf-16", "utf-16-le"),
    ],
)
def test_a_file_is_named_with_its_encoding_and_written_back_in_it(words, saved, named):
    text = f"{words}\n{DESIGN}".replace("\n", "\r\n")
    save("cache.md", text, saved)
    started = cli("review", "cache.md", "--risk", "Stale.", "--question", "One?", "--focus", "Order.")
    assert f"Read cache.md as {named}," in started.stderr
    desk = Desk(sdp.Project("workspace/cache"))
    assert words in desk.text
    desk.reply(REVIEW, REBUT + edit("ten minutes.", words), RESOLVED)
    desk.project.approve("final")
    desk.project.apply()
    fixed = text.replace("delete the key, then commit", "commit, then delete the key")
    assert Path("cache.md").read_bytes() == fixed.replace("ten minutes.", words).encode(saved)


def test_a_given_encoding_is_remembered_and_leaves_utf8_files_alone():
    save("a.md", CZECH, "iso-8859-2")
    save("b.md", CZECH, "utf-8")
    project = sdp.review("a.md", "b.md", encoding="Latin2", **THREE)
    save("a.md", CZECH * 2, "iso-8859-2")
    project.add("a.md")
    assert project.work()["files"] == {"a.md": CZECH * 2, "b.md": CZECH}
    assert project.work()["encodings"] == {"a.md": "iso8859-2"}
    save("a.md", CZECH * 3, "utf-8")
    project.add("a.md")
    assert (project.work()["files"]["a.md"], project.work()["encodings"]) == (CZECH * 3, {})


def test_add_names_its_guess_and_takes_a_correction():
    project = Desk.start().project
    save("a.md", CZECH, "cp852")
    assert "sdp add FILE --encoding NAME" in cli("add", "a.md").stderr
    assert "Read a.md as cp852" in cli("add", "a.md", "--encoding", "cp852").stderr
    assert project.work()["files"]["a.md"] == CZECH


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("klingon", "not the name of an encoding"),
        ("base64", "not the name of an encoding"),
        ("utf-8", r"a\.md:2: has bytes that are not utf-8"),
        ("ascii", r"a\.md:2: has bytes that are not ascii"),
    ],
)
def test_a_wrong_encoding_is_refused_and_starts_nothing(encoding, cause):
    save("a.md", "Title\n" + CZECH, "cp1250")
    with pytest.raises(InputError, match=cause):
        sdp.review("a.md", encoding=encoding)
    assert not Path("workspace").exists()


def test_a_reply_is_named_with_its_encoding_and_can_be_read_again():
    desk = Desk.start()
    save("reply.md", desk.wrap(PASS.replace(ANSWERS, ANSWERS.replace("Real,", CZECH.strip()))), "cp852")
    assert "The reply is not UTF-8, and was read as" in cli("submit", "reply.md").output
    desk.project.undo()
    assert cli("submit", "reply.md", "--encoding", "cp852").exit_code == 0
    assert CZECH.strip() in str(desk.point("RISK-1"))


def test_the_scan_names_a_file_that_is_not_utf8():
    save("a.txt", "Исправить кэш", "cp1251")
    shown = cli("scan", "a.txt", "--term", "кэш").output
    assert "a.txt: read as cp1251" in shown
    assert "1 hit" in shown
