"""What is posted on a pull request. GITHUB_OPENAPI names a copy of GitHub's description of its API."""

import json
import os
import random
import re
from pathlib import Path

import jsonschema
import pytest
from markdown_it import MarkdownIt

import sdp
from sdp.text.markdown import block_quote, escaped
from tests.pulls.branches import FINDING, REVIEW, change, commentable, lines, start
from tests.support import RESOLVED, Desk, blocks, cli, edit

CODE = "@cache\ndef f(a):\n    # note\n    if a[0] < 1:\n\n        return a | b\n"
OPENAPI = os.environ.get("GITHUB_OPENAPI")


def reviewed(findings, **options):
    return start(once=True, **options).reply(f"{findings}\nVERDICT: revise")


def quoting(*quotes):
    return "".join(f"BLOCK-{n}: Fault {n} here\nQuote: {quote}\n" for n, quote in enumerate(quotes, 1))


def posted():
    return json.loads(cli("report", "--format", "github").stdout)


def places(review):
    return [(one["path"], one["side"], one["line"]) for one in review["comments"]]


def pieces(markdown, *types):
    blocks = MarkdownIt("js-default", {"html": True}).parse(markdown)
    tokens = [token for block in blocks for token in (block, *(block.children or ()))]
    return [token.content for token in tokens if token.type in types]


def test_a_finding_goes_on_its_line_of_the_diff_or_into_the_text(branch):
    reviewed(quoting("cost = price * count", "a_10 = 10", "a_13 = 13", "a_14 = 14", "never written"))
    review = posted()
    assert (review["commit_id"], review["event"]) == (branch.git("rev-parse", "HEAD").strip(), "COMMENT")
    assert places(review) == [("a.py", "RIGHT", 10), ("a.py", "LEFT", 10), ("a.py", "RIGHT", 13)]
    assert re.findall(r"Fault \d", review["body"]) == ["Fault 4", "Fault 5"]
    assert "`a.py:14`" in review["body"]


def test_just_the_lines_that_git_shows_get_comments(branch):
    branch.git("mv", "b.py", "d.py")
    branch.git("rm", "c.py")
    edited = lines("b", {1: "first = 1", 30: "one = 1\ntwo = 2"}).replace("b_45 = 45\n", "")
    branch.commit({"d.py": edited, "crlf.py": "x = 1\r\ny = 2\r\n"})
    reviewed(quoting(*edited.splitlines(), "b_45 = 45", "c_7 = 7", "y = 2"))
    shown = commentable(branch.git("diff", "-M", "main...fix"))
    others = {("d.py", "LEFT", 45), ("c.py", "LEFT", 7), ("crlf.py", "RIGHT", 2)}
    assert set(places(posted())) == {one for one in shown if one[:2] == ("d.py", "RIGHT")} | others
    assert others <= shown


def test_lines_are_those_of_the_commit_not_of_uncommitted_edits(branch):
    change("a.py", "a_1 = 1\n", "local = 0\n\n\na_1 = 1\n")
    reviewed(quoting("cost = price * count", "local = 0"))
    review = posted()
    assert places(review) == [("a.py", "RIGHT", 10)]
    assert "Fault 2" in review["body"]
    assert "edits that these commits lack" in review["body"]


def test_a_line_follows_new_commits_and_a_rename(branch):
    desk = reviewed(FINDING)
    branch.git("mv", "a.py", "cost.py")
    change("cost.py", "a_1 = 1\n", "import os\na_1 = 1\n")
    branch.commit({})
    desk.project.add()
    assert places(posted()) == [("cost.py", "RIGHT", 11)]


def test_whole_files_have_a_comment_and_no_review(branch):
    Desk(sdp.review("a.py", once=True)).reply(f"{FINDING}VERDICT: revise")
    assert "--format comment" in cli("report", "--format", "github").stderr
    assert "`a.py:10`" in cli("report", "--format", "comment").stdout


def test_the_comment_stays_one_screen_and_counts_what_it_omits(branch):
    text = reviewed("SUGGEST-1: Rename it\n" + blocks(1, 80)).project.comment()
    assert text.count("\n") <= 40
    assert "80 blocking, 1 other" in text
    assert f"{81 - text.count('**BLOCK-')} more" in text


def test_a_review_that_has_not_come_does_not_read_as_clean(branch):
    assert "not finished" in start().project.comment()


def test_a_waived_finding_is_named_and_gets_no_comment(branch):
    reviewed(FINDING).project.approve("final", waive=["BLOCK-1"], note="No tax here.")
    assert (posted()["comments"], "Waived: BLOCK-1" in posted()["body"]) == ([], True)


def test_a_finding_too_long_for_github_is_cut_to_its_title(branch):
    reviewed(FINDING + "Why: " + "".join(f"Reason {n}.\n" for n in range(7000)))
    assert len(posted()["comments"][0]["body"]) < 200


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("opening", ["Fix:\n```python", "Fix: ```python", "~~~~python"])
def test_code_stays_code_in_every_report(branch, lang, opening):
    closing = re.search("[`~]+", opening)[0]
    title = "BLOCK-1: `a || b` and ``x`y`` fail\nQuote: cost = price * count\n"
    project = reviewed(f"{title}{opening}\n{CODE}{closing}", settings={"lang": lang}).project
    for text in (project.report()["markdown"], project.comment(), posted()["comments"][0]["body"]):
        assert pieces(text, "fence") == [CODE]
        assert {"a || b", "x`y"} <= set(pieces(text, "code_inline"))
    assert "cost = price * count" in pieces(project.comment(), "code_inline")
    assert "    if a[0] &lt; 1:\n" in cli("report", "--format", "html").stdout


def test_a_models_text_mentions_nobody_and_commands_no_runner(branch):
    words = "ask @octocat and @org/team\n::error::x\n##[error]y\n"
    words += "```\n::stop-commands::z\n##[group]g\n```\n/approve"
    reviewed(f"{FINDING}Why: {words}\nBLOCK-2: ##[error] @octocat\nWhy: {words}")
    review = posted()
    for text in (review["body"], review["comments"][0]["body"], cli("report", "--format", "comment").stdout):
        assert not re.search(r"@\w", "".join(pieces(text, "text")))
    for args in (*(("report", "--format", form) for form in ("md", "comment", "github")), ("show", "final")):
        assert not re.search(r"(?m)##\[|^\s*(::|/approve)", cli(*args).output)


def test_no_mix_of_marks_gets_a_tag_a_link_or_a_mention_through():
    dice = random.Random(17)
    marks = [*"`\n\n \\|>_*", "``", "```", "~~~", "    ", "- ", ":-:", "Fix: ", "@bob", "<b>", "![a](b)", "x"]
    for _ in range(1500):
        text = "".join(dice.choices(marks, k=14))
        cell = escaped(" ".join(text.split()), pipe="\\|")
        page = f"{block_quote(text)}\n\n| h |\n|---|\n| {cell} |\n\nend"
        assert not pieces(page, "html_inline", "html_block", "image"), text
        assert not any(re.search(r"@\w", piece) for piece in pieces(page, "text")), text
        assert pieces(page, "text")[-1] == "end"


@pytest.mark.skipif(not OPENAPI, reason="GITHUB_OPENAPI names no description")
def test_the_review_fits_githubs_description(branch):
    call = json.loads(Path(OPENAPI).read_bytes())["paths"][
        "/repos/{owner}/{repo}/pulls/{pull_number}/reviews"
    ]
    schema = call["post"]["requestBody"]["content"]["application/json"]["schema"]
    schema["additionalProperties"] = schema["properties"]["comments"]["items"]["additionalProperties"] = False
    reviewed(quoting("cost = price * count", "a_10 = 10", "never written"))
    jsonschema.validate(posted(), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(posted() | {"comments": [{"path": "a.py"}]}, schema)


def test_once_the_reviews_are_in_the_comment_gives_their_verdict(branch):
    desk = start().reply(REVIEW)
    assert desk.project.comment().startswith("### sdp review: revise so far\n")
    assert cli("ask", "gemini").exit_code == 0
    assert "not finished" in desk.project.comment()


def test_a_pass_that_rests_on_uncommitted_fixes_says_so_first(branch):
    fix = "BLOCK-1: fixed. The tax is in.\n" + edit("price * count", "price * count + tax", "a.py")
    project = start().reply(REVIEW, fix, "SUGGEST-1: Name the rate\n" + RESOLVED).project
    for text in (project.comment(), posted()["body"]):
        assert text.startswith("### sdp review: pass, but only with fixes that are not committed\n")
        assert "- **BLOCK-1** `a.py:10`: The cost leaves out the tax" in text
    project.approve("final")
    project.apply()
    branch.commit({})
    assert "not committed" not in project.comment()
    assert "commits lack" not in project.comment()
    assert "Sending it back" not in project.comment()


def test_a_line_that_was_rewritten_since_the_last_review_is_not_named(branch):
    reviewed(FINDING)
    branch.commit({"a.py": "import os\n" + lines("a", {10: "cost = price * amount"})})
    desk = Desk(sdp.review(again=True)).reply("BLOCK-1: unresolved. Still no tax.\nVERDICT: revise")
    assert "`a.py`" in desk.project.comment()


def test_an_unknown_base_is_answered_with_one_that_exists(branch):
    branch.git("branch", "-m", "main", "master")
    assert "`--diff master`" in cli("review", "--diff", "main").stderr
