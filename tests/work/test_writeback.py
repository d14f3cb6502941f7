from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sdp.model.codec import text_digest
from sdp.model.errors import InputError
from sdp.model.reply import Block
from sdp.model.work import Source, Work
from sdp.text.decode import decode
from sdp.work.edit.revising import revise
from sdp.work.write.writeback import plan_apply


def plan(work, *blocks, applied=None, **options):
    revision = revise(work, blocks)
    assert revision.problems == []
    changes = plan_apply(revision.work, Path.cwd(), applied=applied or {}, **options)
    return {change.name: change.data for change in changes}


def edit(name, new="new"):
    return Block("edit", name, new, "old")


def test_only_files_that_the_work_changed_are_written(home):
    home.write({"a.md": "old\n", "b.md": "b\n", "c.md": "c\n"})
    work = revise(
        home.gather("."), [edit("a.md"), Block("delete", "b.md"), Block("work", "d/e.md", "e")]
    ).work
    home.write({"c.md": "mine\n"})
    assert plan_apply(work, home.root, applied={}, force=True) == [
        ("a.md", home.root / "a.md", b"new\n", b"old\n"),
        ("d/e.md", home.root / "d/e.md", b"e\n", None),
        ("b.md", home.root / "b.md", None, b"b\n"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gbk", "cp932"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_keeps_its_encoding_mark_and_line_ends(home, encoding, end):
    text = ("問題ありません。" if encoding == "cp932" else "没有问题。") + "\nold\nlast"
    home.write({"a.md": text.replace("\n", end).encode(encoding)})
    expected = text.replace("old", "日本\n語").replace("\n", end).encode(encoding)
    assert plan(home.gather("a.md"), edit("a.md", "日本\n語")) == {"a.md": expected}


def test_lines_that_stay_keep_their_very_bytes(home):
    data = "\ufeff缓存会过期，没有问题\r\nb\n".encode() + b"stray \xff\r\nold\r\n"
    home.write({"a.md": data})
    assert plan(home.gather("a.md"), edit("a.md")) == {"a.md": data.replace(b"old", b"new")}


def test_a_file_that_was_stored_as_utf8_with_a_stray_byte_is_still_read_so(home):
    data = "缓存会过期，没有问题\n".encode() + b"stray \xff\nold\n"
    home.write({"a.md": data})
    text = data.decode(errors="replace")
    work = Work({"a.md": text}, {"a.md": Source("a.md", text_digest(text), "utf-8")})
    assert plan(work, edit("a.md")) == {"a.md": data.replace(b"old", b"new")}


def test_any_mix_of_line_ends_reads_back_as_the_work(home):
    @settings(derandomize=True, deadline=None, database=None, max_examples=300)
    @given(st.text("ab\r\n", max_size=14), st.text("ab\n", max_size=14))
    def check(old, new):
        home.write({"f": old})
        work = Work({"f": new}, {"f": Source("f", text_digest(decode(old.encode()).text))})
        assert decode(plan(work).get("f", old.encode())).text == new

    check()


def test_every_file_that_the_user_changed_too_is_named(home):
    home.write({"a.md": "old", "b.md": "old"})
    work = home.gather("a.md", "b.md")
    home.write({"a.md": "mine", "c.md": "mine"})
    Path("b.md").unlink()
    blocks = [edit("a.md"), edit("b.md"), Block("work", "c.md", "c")]
    with pytest.raises(InputError, match=r"a\.md: you changed.*b\.md: you deleted.*c\.md: a file of yours"):
        plan(work, *blocks)
    assert plan(work, *blocks, force=True) == {"a.md": b"new", "b.md": b"new", "c.md": b"c\n"}


def test_a_second_apply_builds_on_the_first_and_undoes_nothing_of_the_users(home):
    home.write({"a.md": "old"})
    work = revise(home.gather("a.md"), [edit("a.md")]).work
    home.write({"a.md": "new", "made.md": "m"})
    applied = {"a.md": text_digest("new"), "made.md": text_digest("m")}
    assert plan(work, Block("work", "a.md", "old"), applied=applied) == {"a.md": b"old", "made.md": None}
    home.write({"a.md": "mine", "made.md": "mine"})
    assert plan(work, applied=applied) == {}


def test_a_character_that_the_encoding_lacks_is_named_or_written_as_utf8(home):
    home.write({"a.md": "café\r\nold\r\n".encode("cp1252"), "b.md": "café old".encode("cp1252")})
    blocks = [edit("a.md", "→"), edit("b.md")]
    with pytest.raises(InputError, match=r"a\.md:2: its encoding, cp1252, cannot hold '→'"):
        plan(home.gather("."), *blocks)
    expected = {"a.md": "café\r\n→\r\n".encode(), "b.md": "café new".encode("cp1252")}
    assert plan(home.gather("."), *blocks, utf8=True) == expected


def test_a_link_leads_out_of_the_root_only_if_the_user_named_it(home):
    home.write({"../away/real.md": "old"})
    home.link("named.md", "../away/real.md")
    home.link("door", "../away")
    home.link("dangling.md", "../away/none.md")
    work = home.gather("named.md")
    [change] = plan_apply(revise(work, [edit("named.md")]).work, home.root, applied={})
    assert change.path == home.root.parent / "away/real.md"
    for name in ("door/new.md", "dangling.md"):
        with pytest.raises(InputError, match="leads out of the work's folder"):
            plan(work, Block("work", name, "x"), force=True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("file/x", "a file stands"), ("dir", "a folder has"), ("p/report.md", "in an sdp project")],
)
def test_not_even_force_writes_where_no_file_of_the_work_can_be(home, name, cause):
    home.write({"a.md": "x", "file": "x", "dir/x": "x", "p/PROJECT_STATE.yaml": "format: 1\nflow: review\n"})
    with pytest.raises(InputError, match=cause):
        plan(home.gather("a.md"), Block("work", name, "x"), force=True)


def test_the_root_must_exist_only_if_files_came_from_it(home):
    home.write({"a.md": "x"})
    with pytest.raises(InputError, match="is gone"):
        plan_apply(home.gather("a.md"), home.root / "out", applied={})
    [change] = plan_apply(Work({"a.md": "x"}), home.root / "out", applied={})
    assert change.path == home.root / "out/a.md"
