"""`sdp review --again` continues the earlier review."""

import shutil
from pathlib import Path

import pytest

import sdp
from sdp.cli.gate_screen import show_gate
from sdp.model.errors import InputError, SdpError
from tests.mcp_server.host import Reviewer
from tests.pulls.branches import (
    FINDING,
    REVIEW,
    change,
    edited_lines,
    gits_hunks,
    hunks,
    lines,
    on_main,
    start,
)
from tests.support import ANSWERS, PASS, RESOLVED, THREE, Desk, cli, edit, tree

MORE = {"b.py": lines("b", {30: "more = 1"})}
MORE_LINES = ["-b_30 = 30", "+more = 1"]
FIX = "BLOCK-1: fixed. The tax is in.\n" + edit("cost = price * count", "cost = price * count + tax", "a.py")
WHY = "Why: The invoice total is too low, so every customer is charged less than the law requires.\n"
WHY_AGAIN = "Why: Each customer is charged too little, as the invoice total lacks what the law requires.\n"
STILL = "BLOCK-1: unresolved. Still no tax.\nVERDICT: revise"


def again(*paths, **options):
    return Desk(sdp.review(*paths, again=True, **options))


def once(findings=FINDING, **options):
    return start(once=True, **options).reply(f"{findings}VERDICT: revise")


def approved(*replies):
    desk = start().reply(*replies)
    desk.project.approve("final")
    return desk


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_only_what_the_branch_changed_since_the_approval_is_under_review(branch, how):
    first = approved(PASS)
    on_main(branch, {"a.py": lines("a", {50: "theirs = 1"}), "c.py": "theirs\n"})
    branch.git(how, "main")
    assert first.status["warnings"] == []
    branch.write(MORE)
    branch.git("commit", "-am", "Add one more")
    assert "--again" in " ".join(first.status["warnings"])
    desk = again()
    assert (desk.dir, desk.handoff["kind"]) == (first.dir, "review")
    assert hunks(desk.text) == gits_hunks(branch, "HEAD^", "HEAD")
    assert "Add one more" in desk.text
    desk.reply("VERDICT: pass").project.approve("final")
    old, new = (decision["commits"]["head"] for decision in desk.project.report()["decisions"])
    assert old != new == branch.git("rev-parse", "HEAD").strip()
    assert desk.project.doctor() == []


def test_a_merge_of_main_alone_costs_no_paste_and_moves_the_commit_to_post_on(branch):
    desk = once()
    on_main(branch, {"a.py": "import os\n" + lines("a")})
    branch.git("merge", "main")
    before = tree(desk.dir)
    assert "Nothing has changed" in cli("review", "--again").stderr
    assert tree(desk.dir) == before
    review = desk.project.github_review()
    assert (review["commit_id"], review["comments"][0]["line"]) == (
        branch.git("rev-parse", "HEAD").strip(),
        11,
    )


OURS, THEIRS = "cost = price * count", "cost = price * count + fee"
CONFLICTS = {
    "one line": ({"a.py": lines("a", {10: OURS})}, {"a.py": lines("a", {10: THEIRS})}),
    "both add it": ({"new.py": f"{OURS}\n"}, {"new.py": f"{THEIRS}\n"}),
    "we delete it": ({"b.py": None}, {"b.py": lines("b", {10: THEIRS})}),
    "they delete it": ({"b.py": lines("b", {10: OURS})}, {"b.py": None}),
    "they delete the line": (
        {"b.py": lines("b", {10: OURS})},
        {"b.py": lines("b").replace("b_10 = 10\n", "")},
    ),
}


def put(repo, files):
    for name, text in files.items():
        Path(name).unlink(missing_ok=True) if text is None else repo.write({name: text})


@pytest.mark.parametrize("winner", ["branch", "main"])
@pytest.mark.parametrize("conflict", CONFLICTS)
def test_how_a_conflict_with_main_was_resolved_is_under_review(branch, conflict, winner):
    ours, theirs = CONFLICTS[conflict]
    put(branch, ours)
    branch.commit({"c.py": lines("c", {1: "approved = 1"})})
    approved(PASS)
    branch.git("switch", "main")
    put(branch, theirs)
    branch.commit({})
    branch.git("switch", "fix")
    branch.git("merge", "main", "--strategy=ours", "--no-commit")
    put(branch, ours if winner == "branch" else theirs)
    branch.commit({})
    desk = again()
    shown = edited_lines(desk.text)
    lost = f"-{THEIRS if winner == 'branch' else OURS}"
    assert shown
    assert (lost in shown) == (lost[1:] in str(theirs if winner == "branch" else ours))
    assert "approved = 1" not in desk.text
    assert ("show a conflict" in desk.text) == ("-=======" in shown)
    desk.reply("VERDICT: pass").project.approve("final")
    assert again().status["state"] == "done"


@pytest.mark.parametrize("more", [{}, MORE])
def test_a_file_that_main_renamed_is_not_under_review_again(branch, more):
    approved(PASS)
    branch.git("switch", "main")
    branch.git("mv", "a.py", "z.py")
    branch.commit({"z.py": lines("a", {50: "theirs = 1"})})
    branch.git("switch", "fix")
    branch.git("merge", "main")
    branch.commit(more)
    desk = again()
    assert edited_lines(desk.text) == MORE_LINES if more else desk.status["state"] == "done"


@pytest.mark.parametrize("diff", ["main", "main..fix"])
@pytest.mark.parametrize("name", ["x.bin", "uv.lock", "a.py", "a.py (mode)", "b.py (mode)", "lib/"])
def test_a_later_commit_that_no_reviewer_is_shown_is_named(branch, diff, name):
    start(diff=diff).reply(PASS).project.approve("final")
    if name.endswith("(mode)"):
        branch.git("config", "core.fileMode", "false")
        branch.git("update-index", "--chmod=+x", name.split()[0])
    elif name == "lib/":
        Path(name).mkdir()
        branch.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    else:
        branch.write({name: b"\0\1\2"})
        branch.git("add", name)
    branch.git("commit", "-m", "No text")
    desk = again()
    assert (desk.status["state"], desk.status["warnings"][0].endswith(f": {name}.")) == ("done", True)
    assert name in desk.project.comment().partition("Left out")[2]
    assert name in desk.project.report()["markdown"].partition("Left out")[2]


def with_crlf(name):
    return {name: Path(name).read_bytes().replace(b"\n", b"\r\n")}


@pytest.mark.parametrize("diff", ["main", "main..fix"])
@pytest.mark.parametrize("name", ["a.py", "b.py", "new.py"])  # changed, left alone and added by the branch
def test_a_later_commit_that_changes_only_line_ends_is_named(branch, diff, name):
    branch.commit({"new.py": lines("new")})
    start(diff=diff).reply(PASS).project.approve("final")
    branch.commit(with_crlf(name))
    desk = again()
    assert (desk.status["state"], f"yourself: {name}" in desk.status["warnings"][0]) == ("done", True)
    assert name in desk.project.comment().partition("Left out")[2]


def test_new_line_ends_are_named_beside_a_change_that_is_reviewed(branch):
    approved(PASS)
    branch.commit(with_crlf("a.py") | MORE)
    assert "Left out a.py (line ends)" in cli("review", "--again").stderr
    assert edited_lines(again().text) == MORE_LINES


def test_line_ends_that_main_changed_are_not_named(branch):
    desk = approved(PASS)
    on_main(branch, {"a.py": lines("a").replace("\n", "\r\n")})
    branch.git("merge", "-s", "ours", "main")
    branch.commit(with_crlf("a.py"))
    assert again().status["warnings"] == desk.status["warnings"] == []


@pytest.mark.parametrize("folder", [".", "other"])
@pytest.mark.parametrize("work", [{"diff": "main"}, {"diff": None}])
def test_a_review_that_was_started_in_a_subfolder_is_found(branch, monkeypatch, folder, work):
    branch.commit({"src/d.py": lines("d"), "other/e.py": lines("e")})
    monkeypatch.chdir("src")
    first = start("d.py", **work).reply(PASS)
    first.project.approve("final")
    branch.commit({"src/d.py": lines("d", {5: "five = 5"})})
    monkeypatch.chdir(branch.root / folder)
    desk = again()
    assert (desk.dir, edited_lines(desk.text)) == (first.dir, ["-d_5 = 5", "+five = 5"])


def test_a_review_that_came_into_a_subfolder_from_elsewhere_is_not_continued(branch):
    first = approved(PASS)
    shutil.copytree(first.dir, "examples/workspace/theirs")
    shutil.rmtree(first.dir)
    with pytest.raises(InputError, match="no earlier review"):
        again()


def test_a_range_whose_branch_was_renamed_names_it_and_goes_on_under_the_new_name(branch):
    first = start(diff="main..fix").reply(PASS)
    first.project.approve("final")
    branch.git("branch", "-m", "fix", "tax")
    branch.commit(MORE)
    with pytest.raises(InputError, match="branch fix, which no longer exists") as refusal:
        again()
    command = refusal.value.next_step.split("`")[1].replace("NAME", "tax")
    assert cli(*command.split()[1:]).exit_code == 0
    assert edited_lines(first.text) == MORE_LINES


def test_a_file_that_became_a_link_is_not_read_through_it(branch):
    approved(PASS)
    Path("a.py").unlink()
    branch.link("a.py", "c.py")
    branch.commit(MORE)
    text = again().text
    assert (edited_lines(text), "a.py (a link)" in text) == (MORE_LINES, True)


def test_a_file_that_the_branch_added_and_then_renamed_shows_as_its_edit_and_keeps_its_finding(branch):
    branch.commit({"new.py": lines("new")})
    once("BLOCK-1: Nine is wrong\nQuote: new_9 = 9\n")
    branch.git("mv", "new.py", "newer.py")
    branch.commit({"newer.py": "import os\n" + lines("new")})
    desk = again()
    assert hunks(desk.text) == gits_hunks(branch, "HEAD^", "HEAD")
    [comment] = desk.reply(STILL).project.github_review()["comments"]
    assert (comment["path"], comment["line"]) == ("newer.py", 10)


def test_a_branch_that_goes_on_after_main_took_it_in_brings_nothing_of_main(branch):
    approved(PASS)
    branch.git("branch", "-f", "main", "fix")
    on_main(branch, {"c.py": "theirs\n"})
    branch.git("merge", "main")
    branch.commit(MORE)
    assert edited_lines(again().text) == MORE_LINES


def test_a_standing_finding_is_carried_to_its_new_line_until_it_is_resolved(branch):
    once()
    branch.commit({"a.py": "import os\n" + lines("a", {10: "cost = price * count"})})
    desk = again()
    assert (desk.handoff["must_answer"], desk.refused("VERDICT: pass")) == (["BLOCK-1"], ["unanswered"])
    desk.reply(STILL)
    assert (desk.status["state"], desk.status["open_blocking"]) == ("gate", 1)
    assert [(one["line"], one["note"]) for one in desk.project.report()["findings"]] == [(11, "")]
    change("a.py", "* count", "* count + tax")
    desk = again()
    assert edited_lines(desk.text) == ["-cost = price * count", "+cost = price * count + tax"]
    assert desk.reply(RESOLVED).status["open_blocking"] == 0
    assert "Resolved: BLOCK-1" in desk.project.comment()


def test_a_suggestion_is_asked_about_only_when_its_file_changes(branch):
    once(FINDING.replace("BLOCK", "SUGGEST"))
    branch.commit(MORE)
    desk = again()
    assert (desk.handoff["must_answer"], "leaves out the tax" in desk.text) == ([], True)
    desk.reply("VERDICT: pass")
    change("a.py", "* count", "* count + tax")
    assert (
        again().reply("SUGGEST-1: resolved. It is in.\nVERDICT: pass").point("SUGGEST-1")["state"]
        == "resolved"
    )


@pytest.mark.parametrize("end", ["waived", "withdrawn", "rejected"])
def test_what_was_set_aside_is_named_and_does_not_come_back(branch, end):
    prefix, why = "SUGGEST" if end == "rejected" else "BLOCK", "Prices include the tax."
    desk = start().reply(REVIEW.replace("BLOCK", prefix).replace("VERDICT", f"{WHY}VERDICT"))
    if end == "rejected":
        desk.reply(f"SUGGEST-1: rejected. {why}")
    else:
        desk.reply(f"BLOCK-1: disputed. {why}")
        desk.reply(*([f"BLOCK-1: withdrawn. {why}\nVERDICT: pass"] if end == "withdrawn" else [STILL]))
    if end == "waived":
        desk.reply(f"BLOCK-1: disputed. {why} See the contract.", STILL)
    desk.project.approve("final", waive=["BLOCK-1"] * (end == "waived"), note=why)
    for number in (2, 3):
        branch.commit({"b.py": lines("b", {30: f"more = {number}"})})
        desk = again()
        assert why in desk.text.partition("## Ruled out")[2]
        reworded = (
            f"{prefix}-{number}: No tax is added, so this leaves the cost too low\nQuote: price * count"
        )
        desk.reply(f"{reworded}\n{WHY_AGAIN}VERDICT: {'pass' if end == 'rejected' else 'revise'}")
        assert (desk.status["state"], desk.status["verdict"]) == ("gate", "pass")
        assert f"{prefix}-{number} for repeating" in " ".join(desk.project.gate()["alarms"])


@pytest.mark.parametrize(
    ("code", "finding"),
    [
        ("more = 1", "A negative count gives a refund"),
        ("cost = price * count", "The cost leaves out the tax"),
    ],
)
def test_another_fault_on_a_waived_line_or_the_same_in_new_code_blocks(branch, code, finding):
    once().project.approve("final", waive=["BLOCK-1"], note="No tax here.")
    branch.commit({"b.py": lines("b", {30: code})})
    desk = again().reply(f"BLOCK-2: {finding}\nQuote: cost = price * count\nVERDICT: revise")
    assert desk.point("BLOCK-2")["blocks"]


REWORDED = f"The tax is left out of the cost\nQuote: {{}}\n{WHY_AGAIN}"


@pytest.mark.parametrize(
    ("edits", "quote", "is_dropped"),
    [
        ({30: "more = 1"}, "a_28 = 28", True),  # another line of the same fault
        ({10: "cost = round(price * count)"}, "cost = round(price * count)", True),
        ({30: "fee = weight * rate"}, "fee = weight * rate", False),
    ],
)
def test_a_repeat_may_quote_another_line_but_not_new_code(branch, edits, quote, is_dropped):
    once(FINDING + WHY).project.approve("final", waive=["BLOCK-1"], note="No tax here.")
    branch.commit({"a.py": lines("a", {10: OURS} | edits)})
    desk = again()
    assert f"a.py: {OURS}" in desk.text.partition("## Ruled out")[2]
    desk.reply(f"BLOCK-2: {REWORDED.format(quote)}VERDICT: revise")
    assert (desk.point("BLOCK-2")["blocks"], desk.point("BLOCK-2")["flags"]) == (not is_dropped, [])
    assert ("dropped BLOCK-2" in desk.project.comment()) == is_dropped


def with_a_drop(more=""):
    desk = start().reply(f"{ANSWERS}{FINDING}{WHY}VERDICT: revise", "BLOCK-1: disputed. No tax is due here.")
    desk.reply("BLOCK-1: withdrawn. True.\nVERDICT: pass").project.approve("final")
    Path("b.py").write_text(MORE["b.py"], encoding="utf-8")
    return again().reply(f"BLOCK-2: {REWORDED.format(OURS)}{more}VERDICT: revise")


def test_a_drop_is_told_of_and_can_be_taken_back_even_after_a_further_push(branch):
    once(FINDING + WHY).project.approve("final", waive=["BLOCK-1"], note="No tax here.")
    branch.commit(MORE)
    again().reply(f"BLOCK-2: {REWORDED.format(OURS)}VERDICT: revise")
    branch.commit({"c.py": "other = 1\n"})
    desk = again().reply("VERDICT: pass")
    for command in ("review --again --once", "status", "show final"):
        assert "`sdp unjoin BLOCK-2`" in cli(*command.split()).output
    for post in (desk.project.comment(), desk.project.github_review()["body"]):
        assert "as a repeat `a.py:10`: The tax is left out of the cost" in post
    assert cli("unjoin", "BLOCK-2").exit_code == 0
    assert (desk.status["verdict"], desk.status["open_blocking"]) == ("revise", 1)
    assert cli("review", "--again", "--once").exit_code == 1
    assert "dropped" not in desk.project.comment().lower().partition("---")[2]
    desk.project.undo()
    desk.project.approve("final")
    assert "dropped BLOCK-2" in cli("status").output
    assert "unjoin" not in cli("status").output


@pytest.mark.parametrize("more", ["", "BLOCK-3: More is never read\nQuote: more = 1\n"])
def test_a_finding_that_is_brought_back_goes_to_the_author(branch, more):
    desk = with_a_drop(more)
    assert "dropped BLOCK-2" in " ".join(desk.status["warnings"])
    desk.project.unjoin("BLOCK-2")
    if not more:
        desk.project.reject("final", note="Mend it.")
    assert desk.handoff["kind"] == "rebut"
    assert "The tax is left out of the cost" in desk.text


def test_a_second_opinion_brings_no_waived_finding_back(branch):
    once(FINDING + WHY).project.approve("final", waive=["BLOCK-1"], note="No tax here.")
    branch.commit(MORE)
    desk = again().reply("VERDICT: pass")
    assert cli("ask", "gemini").exit_code == 0
    desk.reply(f"BLOCK-2: {REWORDED.format(OURS)}VERDICT: revise")
    assert [desk.point("BLOCK-2")[key] for key in ("state", "flags")] == ["dropped", []]
    assert (desk.status["state"], desk.status["verdict"]) == ("gate", "pass")


def test_of_two_findings_in_one_review_only_the_likest_is_a_repeat(branch):
    once(FINDING + WHY).project.approve("final", waive=["BLOCK-1"], note="No tax here.")
    branch.commit(MORE)
    both = f"BLOCK-2: {REWORDED.format(OURS)}{FINDING.replace('-1', '-3')}{WHY}"
    desk = again().reply(f"{both}VERDICT: revise")
    assert [desk.point(id)["state"] for id in ("BLOCK-2", "BLOCK-3")] == ["open", "dropped"]


def test_a_standing_finding_that_is_raised_again_counts_once_and_is_posted_once(branch):
    posted = str(once().project.github_review())
    branch.commit(MORE)
    new = "BLOCK-3: More is never read\nQuote: more = 1\n"
    desk = again().reply(FINDING.replace("BLOCK-1", "BLOCK-2") + new + STILL)
    assert desk.status["open_blocking"] == 2
    comment, review = desk.project.comment(), desk.project.github_review(posted)
    assert (comment.count("leaves out the tax"), "BLOCK-1 = BLOCK-2" in comment) == (1, True)
    assert ([one["path"] for one in review["comments"]], "Still no tax" in review["body"]) == (["b.py"], True)
    assert len(desk.project.github_review()["comments"]) == 2


def test_the_round_goes_on_and_its_fix_applies_over_an_earlier_one(branch):
    approved(REVIEW, FIX, RESOLVED).project.apply()
    change("a.py", "a_11 = 11", "a_11 = cost / 0")
    branch.commit({})
    desk = again()
    assert edited_lines(desk.text) == ["-a_11 = 11", "+a_11 = cost / 0"]
    desk.reply("BLOCK-2: It divides by zero\nQuote: cost / 0\nVERDICT: revise")
    desk.reply(
        "BLOCK-2: fixed. By two.\n" + edit("cost / 0", "cost / 2", "a.py"), RESOLVED.replace("-1", "-2")
    )
    desk.project.approve("final")
    desk.project.apply()
    assert Path("a.py").read_text("utf-8") == lines(
        "a", {10: "cost = price * count + tax", 11: "a_11 = cost / 2"}
    )


def test_taking_an_applied_fix_back_is_under_review(branch):
    approved(REVIEW, FIX, RESOLVED).project.apply()
    branch.git("checkout", "a.py")
    desk = again()
    assert edited_lines(desk.text) == ["-cost = price * count + tax", "+cost = price * count"]
    desk.reply("BLOCK-2: The tax is gone\nQuote: price * count + tax\nVERDICT: revise")
    assert [desk.point("BLOCK-2")[key] for key in ("file", "line", "flags")] == [
        "a.py",
        10,
        ["quote_replaced"],
    ]


def test_edits_that_were_never_applied_are_kept_or_named(branch):
    approved(REVIEW, FIX, RESOLVED)
    change("a.py", "a_40 = 40", "a_40 = 4")
    desk = again()
    assert edited_lines(desk.text) == ["-a_40 = 40", "+a_40 = 4"]
    desk.reply("VERDICT: pass").project.approve("final")
    change("a.py", "* count", "* count * rate")
    assert "replaces edits that were never applied, in: a.py" in again().text


def test_fixes_that_no_check_saw_are_reviewed_unless_a_person_approved_them(branch):
    start(settings={"mode": "lite"}).reply(REVIEW, FIX)
    desk = again()
    assert (desk.handoff["must_answer"], edited_lines(desk.text)[1]) == (
        ["BLOCK-1"],
        "+cost = price * count + tax",
    )
    assert "unchecked" not in desk.reply(RESOLVED).point("BLOCK-1")["flags"]


def test_each_reviewer_judges_its_own_findings(branch):
    desk = start(once=True, reviewers=["x", "y"])
    desk.reply("VERDICT: pass", f"{FINDING}VERDICT: revise")
    branch.commit(MORE)
    assert {one["seat"]: one["must_answer"] for one in again().status["handoffs"]} == {
        "x": [],
        "y": ["BLOCK-1"],
    }


def test_a_small_change_to_big_work_is_one_chat_and_a_big_one_is_shared_out(branch):
    branch.commit({f"{n}.py": lines(f"long_name_{n}") for n in range(12)})
    desk = start(once=True, settings={"chat_tokens": 2000})
    while desk.status["handoffs"]:
        desk.reply("VERDICT: pass")
    branch.commit(MORE)
    desk = again()
    assert (len(desk.status["handoffs"]), desk.status["estimate"]["seats"][0]["pastes"]) == (1, 1)
    desk.reply("VERDICT: pass")
    branch.commit({f"new{n}.py": lines(f"other_name_{n}") for n in range(12)})
    texts = [Path(one["path"]).read_text("utf-8") for one in again().status["handoffs"]]
    assert len(texts) > 1
    assert all("".join(texts).count(f"other_name_{n}_60 = ") == 1 for n in range(12))
    assert "long_name_1_1 = " not in "".join(texts)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_whole_files_are_reviewed_again_as_a_diff_and_the_rest_can_be_asked_for(here, lang):
    Path("a.md").write_text(lines("a"), encoding="utf-8")
    Desk(sdp.review("a.md", **THREE, settings={"lang": lang})).reply(PASS).project.approve("final")
    change("a.md", "a_30 = 30", "a_30 = 3")
    desk = again("a.md", risks=["Too few."])
    assert (edited_lines(desk.text), "a_1 = 1" in desk.text) == (["-a_30 = 30", "+a_30 = 3"], False)
    assert desk.handoff["must_answer"] == ["RISK-2"]
    assert "a_1 = 1" in desk.reply("NEED: a.md:1-2").text


def test_a_range_that_is_not_checked_out_keeps_its_purpose_context_and_requests(branch):
    branch.git("switch", "main")
    Path("rules.txt").write_text("Prices are in cents.\n", encoding="utf-8")
    once(diff="main..fix", purpose="Bill by the piece.", context=["rules.txt"])
    branch.git("switch", "fix")
    branch.write(MORE)
    branch.git("commit", "-am", "More")
    branch.git("switch", "main")
    desk = again()
    assert edited_lines(desk.text) == MORE_LINES
    assert all(text in desk.text for text in ("Bill by the piece.", "Prices are in cents."))
    assert "cost = price * count" in desk.reply("NEED: a.py:9-11").text


def test_one_command_serves_every_run_in_ci_with_the_project_restored_from_a_cache(branch, tmp_path_factory):
    temp = tmp_path_factory.mktemp("runner")
    reviewer, project = Reviewer(temp / "reviewer"), temp / "sdp"

    def run():
        branch.git("switch", "--detach")
        base = branch.git("rev-parse", "main").strip()
        seat = f"reviewer={reviewer.route}"
        status = cli(
            "review", "--diff", base, "--again", "--once", "--seat", seat, "--dir", project
        ).exit_code
        project.rename(temp / "cache")
        shutil.copytree(temp / "cache", project)
        shutil.rmtree(temp / "cache")
        return status

    reviewer.says(**{"review": f"{FINDING}VERDICT: revise", "re-review": RESOLVED})
    assert (run(), run()) == (1, 1)
    branch.write({"a.py": lines("a", {10: "cost = price * count + tax"})})
    branch.git("commit", "-a", "--amend", "-m", "With tax")
    assert run() == 0


def test_the_review_of_the_present_branch_is_the_one_that_goes_on(branch):
    first = approved(PASS)
    branch.git("switch", "-c", "other", "main")
    branch.commit(MORE)
    with pytest.raises(InputError, match="no earlier review"):
        again()
    other = again(diff="main", **THREE).reply(ANSWERS + "VERDICT: pass")
    branch.git("switch", "fix")
    assert again().dir == first.dir != other.dir


def test_a_refused_call_changes_nothing(branch):
    desk = approved(PASS)
    before = tree(desk.dir)
    branch.commit({"b.py": 'API_KEY = "q7Zt2Lm9Xc4Vb8Nr1Ks6Wd3"\n'})
    for paths, options, cause in (
        ((), {}, "secret"),
        (("c.py",), {}, "was of"),
        ((), {"panel": True}, "go with"),
    ):
        with pytest.raises(SdpError, match=cause):
            again(*paths, dir=desk.dir, **options)
    assert tree(desk.dir) == before


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_rebuttal_and_the_check_show_what_changed_since_and_what_is_cited(branch, lang):
    branch.write({"old.py": lines("old")})
    branch.git("add", "old.py")
    branch.git("commit", "-m", "Add the old part")
    start(settings={"lang": lang}).reply(REVIEW.replace("revise", "reject"))
    branch.write(MORE)
    branch.git("commit", "-am", "Add one more")
    desk = again().reply(STILL)
    for kind, reply in (("rebut", FIX), ("check", RESOLVED)):
        text = desk.text
        assert desk.handoff["kind"] == kind
        assert all(part in text for part in ("+more = 1", "a_9 = 9", "Add one more", "old.py"))
        assert not any(part in text for part in ("old_30 = 30", "Add the old part"))
        desk.reply("NEED: old.py:29-31")
        assert "old_30 = 30" in desk.text
        desk.reply(reply)
    assert desk.status["open_blocking"] == 0


@pytest.mark.parametrize("order", [("a.py", "b.py"), ("b.py", "a.py")])
def test_the_message_of_a_commit_that_holds_only_approved_fixes_is_not_shown(branch, order):
    approved(REVIEW, FIX, RESOLVED).project.apply()
    branch.write(MORE)
    for name in order:
        branch.git("commit", name, "-m", f"Work on {name}")
    desk = again()
    assert ("Work on a.py" in desk.text, "Work on b.py" in desk.text) == (False, True)
    branch.write({"c.py": lines("c", {5: "late = 1"})})
    branch.git("commit", "-am", "Work on c.py")
    text = again().text
    assert [f"Work on {name}.py" in text for name in "abc"] == [False, True, True]


def test_the_message_of_a_commit_with_approved_fixes_and_more_is_shown(branch):
    approved(REVIEW, FIX, RESOLVED).project.apply()
    branch.write(MORE)
    branch.git("commit", "-am", "Tax and more")
    assert "Tax and more" in again().text


def test_the_gate_says_that_it_is_the_review_which_changed_nothing(branch, capsys):
    show_gate(start().reply(PASS).project.gate())
    assert "Changed: nothing (the review made no edits)" in capsys.readouterr().out
