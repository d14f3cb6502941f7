import shutil
from pathlib import Path

import pytest

from sdp.model.codec import text_digest
from sdp.model.reply import Block
from sdp.work.edit.changes import user_changes
from sdp.work.edit.revising import revise

EDIT = Block("edit", "d/a.md", "ONE", "one")


@pytest.fixture
def work(home):
    home.write({"d/a.md": "one\ntwo\n", "d/b.md": "b\n", "d/c.md": "c\n"})
    return home.gather("d")


def changes(work, applied=None):
    return user_changes(work, Path.cwd(), applied=applied or {})


def test_saving_again_in_another_form_is_no_change(home, work):
    home.write({"d/a.md": "one\r\ntwo\r\n".encode("utf-16"), "d/.a.md.swp": "x", "elsewhere.md": "x"})
    assert (changes(work).stamp, changes(work).names) == ("", [])


def test_the_new_version_has_the_blocks_and_what_changed_appeared_or_went(home, work):
    home.write({"d/b.md": "B\n", "d/new.md": "new\n"})
    Path("d/c.md").unlink()
    assert changes(work).names == ["d/b.md", "d/c.md", "d/new.md"]
    new, _, changed, *_ = revise(work, [EDIT], changes(work))
    assert new.files == {"d/a.md": "ONE\ntwo\n", "d/b.md": "B\n", "d/new.md": "new\n"}
    assert changed == ["d/a.md", "d/b.md", "d/c.md", "d/new.md"]
    assert changes(new).names == []


def test_the_stamp_follows_the_content(home, work):
    stamps = []
    for text in ("x", "y", "x"):
        home.write({"d/b.md": text})
        stamps.append(changes(work).stamp)
    assert stamps[0] == stamps[2] != stamps[1]


@pytest.mark.parametrize("block", [EDIT, Block("delete", "d/a.md")])
def test_a_file_that_both_sides_changed_is_a_conflict_now_or_later(home, work, block):
    unapplied = revise(work, [block]).work
    assert changes(unapplied).names == []
    home.write({"d/a.md": "one\nTWO\n"})
    for revision in (revise(work, [block], changes(work)), revise(unapplied, [], changes(unapplied))):
        assert [(problem.code, problem.part) for problem in revision.problems] == [
            ("work_conflict", "d/a.md")
        ]


def test_both_sides_making_a_file_of_one_name_is_a_conflict(home, work):
    made = revise(work, [Block("work", "d/new.md", "theirs")]).work
    home.write({"d/new.md": "mine\n"})
    assert [problem.part for problem in revise(made, [], changes(made)).problems] == ["d/new.md"]


def test_the_same_change_on_both_sides_is_no_conflict(home, work):
    home.write({"d/a.md": "ONE\ntwo\n"})
    assert revise(work, [EDIT], changes(work))[1:3] == ([], ["d/a.md"])


def test_an_edit_that_the_user_copied_by_hand_counts_as_applied(home, work):
    work = revise(work, [EDIT]).work
    home.write({"d/a.md": "ONE\ntwo\n"})
    assert changes(work).stamp == ""
    work = revise(work, [], changes(work)).work
    home.write({"d/a.md": "ONE\nTWO\n"})
    assert revise(work, [], changes(work))[1:3] == ([], ["d/a.md"])


def test_what_apply_wrote_is_no_change_and_can_be_built_on(home, work):
    work = revise(work, [EDIT, Block("work", "made.md", "m"), Block("delete", "d/c.md")]).work
    home.write(written := {"d/a.md": "ONE\ntwo\n", "made.md": "m\n"})
    Path("d/c.md").unlink()
    applied = {name: text_digest(text) for name, text in written.items()} | {"d/c.md": ""}
    later = revise(work, [Block("edit", "d/a.md", "2", "two")]).work
    assert changes(later, applied).names == []
    home.write({"d/a.md": "mine\n", "made.md": "mine\n"})
    assert revise(work, [], changes(work, applied))[1:3] == ([], ["d/a.md", "made.md"])


def test_a_project_that_finds_none_of_its_files_sees_no_changes(home, work):
    assert user_changes(work, home.root / "gone", applied={}).names == []
    shutil.rmtree("d")
    home.write({"d/stranger.md": "x"})
    assert changes(work).names == []


def test_a_file_that_cannot_be_read_any_more_keeps_its_text_and_is_named(home, work):
    home.write({"d/a.md": b"\0\0\0", "../private.md": "private"})
    Path("d/b.md").unlink()
    home.link("d/b.md", "../../private.md")
    new = revise(work, [], changes(work)).work
    assert new.files == work.files
    assert list(new.left_out) == ["d/a.md", "d/b.md"]


def test_a_new_latex_input_appears(home):
    home.write({"main.tex": "text", "more.tex": "more"})
    work = home.gather("main.tex")
    home.write({"main.tex": "text \\input{more}"})
    assert changes(work).names == ["main.tex", "more.tex"]
