"""What the person is told while their branch moves on."""

import pytest

import sdp
from tests.pulls.branches import REVIEW, change, lines, start
from tests.support import ANSWERS, RESOLVED, cli, edit

FIX = "BLOCK-1: fixed. The tax is in.\n" + edit("* count", "* count + tax", "a.py")


def next_codes(desk):
    return [step["code"] for step in desk.status["coded"]["next"]]


def test_the_next_step_follows_the_branch_after_the_approval(branch):
    desk = start().reply(REVIEW, FIX, RESOLVED)
    desk.project.approve("final")
    assert "Next: Commit the approved edits" in cli("apply").output
    branch.commit({})
    assert next_codes(desk) == ["step.done"]
    branch.commit({"b.py": lines("b", {3: "more = 1"})})
    assert next_codes(desk) == ["step.again"]


def test_an_approval_is_not_posted_as_if_it_covered_later_commits(branch):
    desk = start().reply(REVIEW, FIX, RESOLVED)
    desk.project.approve("final")
    desk.project.apply()
    branch.commit({})
    assert desk.project.comment().startswith("### sdp review: approved\n")
    branch.commit({"b.py": lines("b", {3: "more = 1"})})
    head = branch.git("rev-parse", "HEAD")[:7]
    for post in (desk.project.comment(), desk.project.github_review()["body"]):
        assert post.startswith("### sdp review: approved, but not for the latest commits\n")
        assert "lack the fixes" not in post
        assert f"new commits, up to {head}" in post
    assert f"new commits, up to {head}" in desk.project.report()["markdown"]


def test_a_fix_that_the_person_commits_needs_no_paste_to_the_author(branch):
    desk = start().reply(REVIEW)
    assert "step.own_fix" not in next_codes(desk)
    change("a.py", "* count", "* count + tax")
    branch.commit({})
    assert "which this review does not cover" in desk.project.comment()
    assert 'sdp answer BLOCK-1 fixed "how"' in cli("review", "--again").output
    assert cli("answer", "BLOCK-1", "fixed", "The tax is in.").exit_code == 0
    assert desk.handoff["kind"] == "check"


def test_a_name_that_the_change_removed_is_not_said_to_be_missing_from_the_diff(branch):
    desk = start()
    desk.project.submit(desk.wrap("NEED: uses a_10"))
    assert "Not found in the work as it is now" in desk.text


def test_the_gate_says_what_a_flag_means(branch):
    start().reply(
        f"{ANSWERS}SUGGEST-1: Keep it\nQuote: a_10 = 10\nVERDICT: pass", "SUGGEST-1: rejected. Unused."
    )
    assert "quote_removed: SUGGEST-1 (the quote is from removed lines)" in cli("show", "final").output


def test_finished_reviews_are_not_offered_for_abandoning(branch):
    desks = [start(dir=f"workspace/{name}") for name in ("one", "two")]
    assert "--abandon" in cli("report").output
    for desk in desks:
        desk.reply(f"{ANSWERS}VERDICT: pass").project.approve("final")
    said = cli("report").output
    assert "sdp -C workspace/two" in said
    assert "--abandon" not in said


def approve_own_fix():
    desk = start(settings={"author": "me"}).reply(REVIEW)
    change("a.py", "* count", "* count + tax")
    desk.project.answer("BLOCK-1", "fixed. The tax is in.")
    desk.reply(RESOLVED).project.approve("final")
    return desk


@pytest.mark.parametrize("then", ["stray file", "more commits", "other branch", "merged"])
def test_an_own_fix_is_to_be_committed_and_then_its_commit_is_named(branch, then):
    desk = approve_own_fix()
    assert next_codes(desk) == ["step.commit"]
    base = branch.git("rev-parse", "main").strip()
    branch.git("commit", "-am", "Add the tax")
    head = branch.git("rev-parse", "HEAD").strip()
    if then == "stray file":
        branch.write({"notes.md": "To do\n"})
    elif then == "more commits":
        branch.commit({"b.py": lines("b", {3: "more = 1"})})
    else:
        branch.git("switch", "main")
    if then == "merged":
        branch.git("merge", "fix")
    comment, goes_on = desk.project.comment(), then == "more commits"
    assert f"`{base}..{head}`\n" in comment
    assert comment.startswith("### sdp review: approved" + (", but not for the latest" if goes_on else "\n"))
    assert next_codes(desk) == ["step.again" if goes_on else "step.done"]


def test_a_commit_with_more_than_the_fix_is_not_named_as_approved(branch):
    desk, head = approve_own_fix(), branch.git("rev-parse", "HEAD").strip()
    branch.commit({"b.py": lines("b", {3: "more = 1"})})
    comment = desk.project.comment()
    assert f"..{head}`, with edits that these commits lack" in comment
    assert "lack the fixes" not in comment


def test_of_equal_reviews_that_of_the_present_branch_is_found(branch):
    first = start().reply(f"{ANSWERS}VERDICT: pass")
    first.project.approve("final")
    branch.git("switch", "-c", "next")
    branch.commit({"b.py": lines("b", {3: "more = 1"})})
    second = start().reply(f"{ANSWERS}VERDICT: pass")
    branch.git("switch", "fix")
    assert sdp.Project().dir == second.dir  # an unfinished one still goes first
    second.project.approve("final")
    for name, desk in (("fix", first), ("next", second)):
        branch.git("switch", name)
        assert sdp.Project().dir == desk.dir
    branch.git("switch", "main")
    assert "sdp -C workspace/next" in cli("status").output
