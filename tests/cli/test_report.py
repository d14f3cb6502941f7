"""Report formats, and the workflow in docs/ci.md.

SARIF_SCHEMA names a copy of the OASIS schema to hold each log to. actionlint is run if it is on the PATH.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

import sdp
from tests.mcp_server.host import Reviewer
from tests.support import (
    ANSWERS,
    BLOCK,
    DESIGN,
    FIX,
    REBUT,
    REJECT_SUGGESTION,
    RESOLVED,
    REVIEW,
    ROOT,
    THREE,
    Desk,
    cli,
    cli_json,
    edit,
)

SCHEMA = os.environ.get("SARIF_SCHEMA")


def git(*args):
    subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@t", *args], check=True)


def commit():
    git("init", "-q")
    git("add", ".")
    git("commit", "-q", "--no-gpg-sign", "-m", "Work")


def sarif_run():
    log = json.loads(cli("report", "--format", "sarif").stdout)
    if SCHEMA:
        jsonschema.validate(log, json.loads(Path(SCHEMA).read_bytes()))
    assert '""' not in json.dumps(log).replace('\\"', "'")  # GitHub takes no empty string
    return log["runs"][0]


def results():
    return {result["properties"]["id"]: result for result in sarif_run()["results"]}


def place(result):
    found = result["locations"][0]["physicalLocation"]
    return found["artifactLocation"]["uri"], found["region"]["startLine"]


def once(*paths, review, **options):
    return Desk(sdp.review(*paths, once=True, **options)).reply(review + "\nVERDICT: revise")


def test_markdown_is_the_default_and_json_has_two_spellings(desk):
    desk.reply(REVIEW)
    assert cli("report").stdout == cli("report", "--format", "md").stdout == desk.project.report()["markdown"]
    assert json.loads(cli("report", "--format", "json").stdout) == cli_json("report")
    assert cli("report", "--format", "md", "--json").exit_code == 2


def test_a_finding_stands_at_its_quote_from_the_top_of_the_repository(here, monkeypatch):
    (here / "设计 docs").mkdir()
    (here / "cache.md").rename(here / "设计 docs" / "a#b.md")
    commit()
    monkeypatch.chdir(here / "设计 docs")
    once("a#b.md", review=BLOCK)
    result = results()["BLOCK-1"]
    assert (result["level"], place(result)) == ("error", ("%E8%AE%BE%E8%AE%A1%20docs/a%23b.md", 7))
    assert result["locations"][0]["physicalLocation"]["region"]["endColumn"] == 50
    assert "Commit first." in result["message"]["text"]
    (found,) = cli_json("report")["findings"]
    assert (found["path"], found["line"], found["note"]) == ("设计 docs/a#b.md", 7, "")


def test_each_line_is_that_of_the_version_in_which_it_was_found(desk):
    longer = edit("# Price cache", "# Price cache\n\nOne more.\n\nAnd another.")
    desk.reply(REVIEW, "BLOCK-1: fixed. Explained.\n" + REJECT_SUGGESTION + longer)
    desk.reply('BLOCK-1: unresolved. Same order.\nBLOCK-2: Too long\nQuote: "ten minutes"\nVERDICT: revise')
    first, second = results().values()
    assert (place(first), first["properties"]["version"]) == (("cache.md", 7), 1)
    assert (place(second), second["properties"]["version"]) == (("cache.md", 7), 2)
    assert "differs" not in first["message"]["text"]
    assert "work/v2/cache.md, from which your file differs" in second["message"]["text"]


def test_removed_text_is_placed_where_it_was_and_a_deleted_file_is_named(here):
    old = "".join(f"step {n}\n" for n in range(10)) + "keep\ntake the lock\nwrite\n"
    (here / "cache.md").write_text(old, encoding="utf-8")
    (here / "gone.md").write_text("one\nthe only backup\n", encoding="utf-8")
    commit()
    (here / "cache.md").write_text("keep\nwrite\n", encoding="utf-8")
    (here / "gone.md").unlink()
    review = 'BLOCK-1: No lock\nQuote: "take the lock"\nBLOCK-2: No backup\nQuote: "the only backup"'
    once(diff="HEAD", review=review)
    assert [place(result) for result in results().values()] == [("cache.md", 2), ("gone.md", 1)]


def test_a_finding_with_no_place_is_still_shown_and_says_so(here):
    once("cache.md", review='BLOCK-1: Wrong\nQuote: "never written"\nSUGGEST-1: Name the metric')
    block, suggestion = results().values()
    assert (place(block), place(suggestion), suggestion["level"]) == (
        ("cache.md", 1),
        ("cache.md", 1),
        "note",
    )
    assert "quote is not in the work" in block["message"]["text"]
    assert [found["line"] for found in cli_json("report")["findings"]] == [None, None]


def test_a_file_outside_the_repository_keeps_its_own_path(here, desk):
    outside = here.parent / "notes.md"
    outside.write_text("First.\nA lone remark.\n", encoding="utf-8")
    desk.project.add(outside)
    desk.reply(ANSWERS + 'BLOCK-1: Odd\nQuote: "A lone remark"\nVERDICT: revise')
    assert place(results()["BLOCK-1"]) == (outside.as_uri(), 2)


def test_a_models_words_make_no_link_and_no_placeholder(here):
    once("cache.md", review="BLOCK-1: See [this](https://example.org) and {0}")
    assert r"See \[this\](https://example.org) and {{0}}" in results()["BLOCK-1"]["message"]["text"]


def test_settled_findings_leave_the_log_but_stay_in_json(desk):
    desk.reply(REVIEW, REBUT, RESOLVED)
    assert results() == {}
    assert [found["state"] for found in cli_json("report")["findings"]] == ["resolved", "rejected"]


def test_an_unchecked_fix_is_a_warning(here):
    Desk.start(mode="lite").reply(REVIEW, "BLOCK-1: fixed. Swapped.\n" + REJECT_SUGGESTION + FIX)
    assert results()["BLOCK-1"]["level"] == "warning"


def test_a_waived_finding_carries_the_persons_reason(here):
    once("cache.md", review=BLOCK).project.approve("final", waive=["BLOCK-1"], note="One writer only.")
    assert results()["BLOCK-1"]["suppressions"][0]["justification"] == "One writer only."


def test_for_github_a_waived_finding_is_a_notification_and_no_alert(here):
    once("cache.md", review=BLOCK).project.approve("final", waive=["BLOCK-1"], note="One writer only.")
    [run] = cli_json("report", "--format", "github-sarif")["runs"]
    [notification] = run["invocations"][0]["toolExecutionNotifications"]
    assert (run["results"], notification["message"]["text"]) == ([], "BLOCK-1 was waived: One writer only.")


def test_for_github_each_finding_stands_on_a_line_that_the_change_added(here):
    (here / "a.md").write_text("Kept.\nDropped from here.\n", encoding="utf-8")
    commit()
    (here / "a.md").write_text("Kept.\n", encoding="utf-8")
    changed = DESIGN.replace("# Price cache", "# Cache of prices").replace("## Writes", "## Each write")
    (here / "cache.md").write_text(changed, encoding="utf-8")
    more = 'BLOCK-2: Vague\nQuote: "Cache of prices"\nBLOCK-3: Lost\nQuote: "Dropped from here."\n'
    once(diff="HEAD", review=BLOCK + more + "BLOCK-4: No tests\n")
    found = cli_json("report", "--format", "github-sarif")["runs"][0]["results"]
    places = [result["locations"][0]["physicalLocation"] for result in found]
    lines = [(place["artifactLocation"]["uri"], place["region"]["startLine"]) for place in places]
    assert lines == [("cache.md", 5), ("cache.md", 1), ("cache.md", 1), ("cache.md", 1)]
    notes = [re.findall(r"own place, (\S+), is outside", result["message"]["text"]) for result in found]
    assert notes == [["cache.md:7"], [], ["a.md:1"], []]


def test_a_review_that_has_not_come_is_no_clean_run(here):
    desk = Desk(sdp.review("cache.md", once=True, **THREE))
    assert not sarif_run()["invocations"][0]["executionSuccessful"]
    desk.reply(ANSWERS + "VERDICT: pass")
    assert sarif_run()["invocations"][0]["executionSuccessful"]


@pytest.mark.skipif(not SCHEMA, reason="SARIF_SCHEMA names no schema")
def test_the_schema_takes_the_log_and_can_refuse_one(desk):
    desk.reply(REVIEW)
    run = sarif_run()
    run["results"][0]["level"] = "blocking"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"version": "2.1.0", "runs": [run]}, json.loads(Path(SCHEMA).read_bytes()))


def workflow():
    return re.search(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text("utf-8"), re.DOTALL)[1]


def test_the_workflow_leaves_out_the_pull_requests_that_get_no_secrets():
    own, person = yaml.safe_load(workflow())["jobs"]["review"]["if"].split(" && ")
    assert own.endswith("head.repo.full_name == github.repository")
    assert person == "github.actor != 'dependabot[bot]'"


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_workflow():
    def lint(text):
        return subprocess.run(["actionlint", "-"], input=text, capture_output=True, text=True)

    assert (lint(workflow()).stdout, lint(workflow()).returncode) == ("", 0)
    assert lint(workflow().replace("steps.review.", "steps.other.")).returncode == 1


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("review", "status", "lines"),
    [(BLOCK + "VERDICT: revise", 1, [7]), ("VERDICT: pass", 0, []), (None, 5, None)],
)
def test_the_workflows_step_fails_on_a_block_and_posts_only_a_real_review(here, review, status, lines):
    (here / "cache.md").write_text("# Price cache\n", encoding="utf-8")
    commit()
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    (here / "cache.md").write_text(DESIGN, encoding="utf-8")
    commit()
    temp = here.parent
    reviewer = Reviewer(temp / "reviewer")
    reviewer.says(**({"review": review} if review else {}))
    steps = yaml.safe_load(workflow())["jobs"]["review"]["steps"]
    reviewing, posting = (step["run"] for step in steps if "sdp -C" in step.get("run", ""))
    env = {name: os.environ[name] for name in ("PATH", "SDP_CONFIG_DIR")}
    env |= {"BASE": "main", "ROUTE": reviewer.route, "RUNNER_TEMP": str(temp), "PULL": "pull"}
    env |= {name: str(temp / name) for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "POSTS")}
    programs = f"""sdp() {{ {shlex.quote(sys.executable)} -m sdp "$@"; }}
        gh() {{ if [ "$2" = pull/comments ]; then cat "$POSTS"; else cp "$6" "$POSTS"; fi; }}\n"""

    def run(script):
        return subprocess.run(["bash", "-e", "-c", programs + script], env=env, capture_output=True)

    assert run(reviewing).returncode == status

    if lines is None:
        assert not (temp / "GITHUB_OUTPUT").exists()
        return
    assert (temp / "GITHUB_STEP_SUMMARY").read_bytes()
    env["PROJECT"] = (temp / "GITHUB_OUTPUT").read_text("utf-8").strip().split("=")[1]
    (temp / "POSTS").write_text("[]", encoding="utf-8")
    for new in (lines, []) if lines else [[]]:
        assert run(posting).returncode == 0
        assert [one["line"] for one in json.loads((temp / "POSTS").read_bytes())["comments"]] == new
