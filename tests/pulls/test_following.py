"""The change is what git says it is, at every step."""

import random
from pathlib import Path

import pytest

import sdp
from sdp.model.errors import InputError
from tests.pulls.branches import (
    REVIEW,
    change,
    edited_lines,
    gits_hunks,
    hunks,
    lines,
    on_main,
    start,
    work_part,
)
from tests.support import PASS, RESOLVED, Desk, cli, edit, tree

FIXED = "BLOCK-1: fixed. The tax is in.\n"
TAX = edit("cost = price * count", "cost = price * count + tax", "a.py")
TAX_LINES = ["-cost = price * count", "+cost = price * count + tax"]


@pytest.mark.parametrize("how", [("merge", "main"), ("rebase", "main"), ("merge", "--no-commit", "main")])
def test_what_comes_from_main_is_no_part_of_the_change(branch, how):
    desk = start(settings={"author": "me"}).reply(REVIEW)
    on_main(branch, {"a.py": lines("a", {50: "theirs = 1"}), "b.py": "theirs\n", "new.py": "theirs\n"})
    branch.git(*how)
    change("a.py", "* count", "* count + tax")
    desk.project.answer("BLOCK-1", "fixed. The tax is in.")
    assert "theirs" not in desk.text
    assert hunks(work_part(desk.text)) == gits_hunks(branch, "main")
    assert edited_lines(desk.project.diff()["diff"]) == TAX_LINES


def test_status_notices_an_amend_and_add_takes_it_in(branch):
    desk = start()
    branch.write({"a.py": lines("a"), "b.py": lines("b", {3: "moved = 1"})})
    branch.git("commit", "-a", "--amend", "-m", "Move it to b")
    assert "new commits" in " ".join(desk.status["warnings"])
    assert cli("add").exit_code == 0
    assert hunks(desk.text) == gits_hunks(branch, "main...HEAD")
    assert "Move it to b" in desk.text
    assert "a_1 =" not in desk.text
    assert desk.status["warnings"] == []


@pytest.mark.parametrize("ref", ["HEAD", "main"])
def test_committing_the_same_text_changes_only_the_commits_that_are_named(branch, ref):
    branch.write({"b.py": lines("b", {3: "more = 1"})})
    desk = start(diff=ref).reply(PASS)
    base = branch.git("rev-parse", ref).strip()
    assert desk.project.report()["commits"]["uncommitted"]
    branch.commit({})
    assert desk.status["warnings"] == []
    desk.project.approve("final")
    head = branch.git("rev-parse", "HEAD").strip()
    report = desk.project.report()
    assert report["decisions"][0]["commits"] == {"base": base, "head": head, "uncommitted": False}
    assert report["markdown"].count(f"{base}..{head}") == 2


def test_the_change_stays_once_main_has_taken_it_in(branch):
    desk = start()
    before = hunks(desk.text)
    branch.git("branch", "-f", "main", "fix")
    with pytest.raises(InputError, match="unchanged"):
        desk.project.add()
    assert hunks(desk.reply(REVIEW).text) == before


def test_the_files_of_another_branch_are_not_the_authors_changes(branch):
    desk = start().reply(REVIEW)
    branch.git("switch", "main")
    assert "not checked out" in " ".join(desk.status["warnings"])
    desk.reply(FIXED + TAX, RESOLVED).project.approve("final")
    assert edited_lines(desk.project.diff()["diff"]) == TAX_LINES
    with pytest.raises(InputError, match="fix, which is not checked out"):
        desk.project.apply(force=True)


@pytest.mark.parametrize("by", ["reply", "person", "both"])
def test_a_fix_outside_the_first_diff_shows_as_just_that_edit(branch, by):
    desk = start().reply(REVIEW)
    if by != "reply":
        change("b.py", "b_30 = 30", "b_30 = tax")
    desk.reply(FIXED + ("" if by == "person" else edit("b_50 = 50", "b_50 = tax", "b.py")))
    wanted = ["-b_30 = 30", "+b_30 = tax"] * (by != "reply") + ["-b_50 = 50", "+b_50 = tax"] * (
        by != "person"
    )
    assert edited_lines(desk.text.partition("## What changed since")[2]) == wanted
    assert "b_1 =" not in desk.text
    check = desk.text
    desk.reply(RESOLVED).project.approve("final")
    desk.project.apply()
    assert hunks(work_part(check)) == gits_hunks(branch, "main")


def test_a_rename_shows_as_its_edit_also_when_it_comes_later(branch):
    Path("b.py").rename("untracked.py")
    change("untracked.py", "b_5 = 5", "b_5 = 6")
    desk = start()
    assert "rename from b.py\nrename to untracked.py\n" in desk.text
    assert edited_lines(desk.text)[2:] == ["-b_5 = 5", "+b_5 = 6"]
    branch.git("mv", "a.py", "cost.py")
    branch.commit({})
    desk.project.add()
    assert sorted(hunks(desk.text)) == sorted(gits_hunks(branch, "main"))
    assert desk.project.diff()["diff"] == "diff --git a/a.py b/cost.py\nrename from a.py\nrename to cost.py\n"


def test_a_filter_shapes_the_diff_and_apply_keeps_what_it_took_out(branch):
    branch.git("config", "filter.hide.clean", "sed /^local/d")
    branch.commit({".gitattributes": "a.py filter=hide\n"})
    branch.write({"a.py": lines("a", {10: "cost = price * count"}) + "local = 'private'\n"})
    desk = start("a.py")
    assert hunks(desk.text) == gits_hunks(branch, "main", "--", "a.py")
    assert "private" not in desk.text
    assert desk.status["changed_files"] == []
    desk.reply(REVIEW, FIXED + TAX, RESOLVED).project.approve("final")
    desk.project.apply()
    assert (
        Path("a.py").read_text(encoding="utf-8")
        == lines("a", {10: "cost = price * count + tax"}) + "local = 'private'\n"
    )


def test_hunks_are_gits_own_where_lines_could_be_paired_in_several_ways(repo):
    dice = random.Random(17)

    def files():
        words = ["}", "", "if x {", "  y()", "  z()"]
        return {f"{n:02}.c": "".join(f"{dice.choice(words)}\n" for _ in range(40)) for n in range(20)}

    repo.commit(files())
    repo.write(files())
    assert hunks(start(diff="HEAD").text) == gits_hunks(repo, "HEAD")


def test_reading_a_change_leaves_the_repository_as_it_was(branch):
    branch.write({"new.py": "new\n", "b.py": "b\n"})
    before = tree(".git")
    start()
    assert tree(".git") == before


@pytest.mark.parametrize("words", [("--diff", "main..fix"), ("--diff", "main...fix"), ("--commit", "fix")])
def test_commits_are_reviewed_and_asked_about_without_checking_them_out(branch, words):
    on_main(branch, {"c.py": "def total():\n    return 'main'\n"})
    branch.git("switch", "main")
    branch.write({"a.py": "not committed\n"})
    assert cli("review", *words, "--risk", "r", "--question", "q", "--focus", "f").exit_code == 0
    desk = Desk(sdp.Project())
    assert hunks(desk.text) == gits_hunks(branch, "main...fix")
    assert desk.status["warnings"] == []
    desk.reply("NEED: c.py:1-2\nNEED: uses c_40")
    assert "c_1 = 1" in desk.text
    assert "c_40 = 40" in desk.text
    desk.reply(REVIEW, FIXED + edit("c_2 = 2", "c_2 = tax", "c.py"), RESOLVED).project.approve("final")
    assert edited_lines(desk.project.diff()["diff"]) == ["-c_2 = 2", "+c_2 = tax"]
    with pytest.raises(InputError, match="not checked out"):
        desk.project.apply(force=True)


def test_a_range_follows_its_branch(branch):
    desk = start(diff="main..fix")
    branch.commit({"b.py": lines("b", {3: "more = 1"})})
    branch.git("switch", "main")
    assert "new commits" in " ".join(desk.status["warnings"])
    desk.project.add()
    assert hunks(desk.text) == gits_hunks(branch, "main...fix")


def test_a_first_commit_can_be_reviewed(branch):
    assert list(start(diff="main^!").project.work()["files"]) == ["a.py", "b.py", "c.py"]


def test_a_file_that_is_added_unchanged_is_shown_whole(branch):
    desk = start()
    desk.project.add("b.py")
    assert lines("b") in desk.text


def test_a_quote_that_fits_twice_says_so(branch):
    branch.commit({"b.py": lines("b", {3: "cost = price * count"})})
    desk = start().reply(REVIEW)
    assert desk.point("BLOCK-1")["flags"] == ["quote_ambiguous"]
    assert desk.project.report()["findings"][0]["note"] == "Its quote fits several places: also b.py:3."


@pytest.mark.parametrize(
    "naming",
    [
        "Why: See b.py:9.\nQuote: {}",
        "File: b.py\nLine: 9\nQuote: {}",
        "Quote: b.py:9: {}",
        'Quote: "{}" (b.py:9)',
    ],
)
def test_a_quote_stands_where_its_finding_says(branch, naming):
    code = "cost = price * count"
    branch.commit({"b.py": lines("b", {3: code, 9: code})})
    point = (
        start(once=True).reply(f"BLOCK-1: No tax\n{naming.format(code)}\nVERDICT: revise").point("BLOCK-1")
    )
    assert (point["file"], point["line"], point["flags"]) == ("b.py", 9, [])


@pytest.mark.parametrize("diff", ["main", "origin/main", "HEAD~1", "HEAD^!"])
def test_a_shallow_checkout_is_told_what_to_fetch(branch, monkeypatch, diff):
    branch.git("clone", "--depth=1", branch.root.as_uri(), "../shallow")
    monkeypatch.chdir("../shallow")
    with pytest.raises(InputError, match="shallow") as refusal:
        start(diff=diff)
    assert "fetch" in refusal.value.next_step


def test_a_worktree_is_followed_from_a_subfolder(branch, monkeypatch):
    branch.commit({"src/é b.py": lines("s")})
    branch.git("worktree", "add", "--detach", "../tree")
    monkeypatch.chdir("../tree/src")
    desk = start()
    Path("../b.py").write_text(lines("b", {30: "more = 1"}), encoding="utf-8")
    branch.git("-C", "../tree", "commit", "-am", "More")
    assert "new commits" in " ".join(desk.status["warnings"])
    desk.project.add()
    assert hunks(desk.text) == gits_hunks(branch, "--diff-filter=M", "main", "worktrees/tree/HEAD")


def test_a_sparse_checkout_neither_hides_nor_deletes_a_file(branch):
    branch.commit({"lib/s.py": lines("s")})
    whole = start(once=True).reply("VERDICT: pass")
    branch.git("sparse-checkout", "set", "--cone", "docs")
    assert not Path("lib").exists()
    assert start(once=True, again=True).status["version"] == whole.status["version"] == 1
    assert "s_60 = 60" in start().text
