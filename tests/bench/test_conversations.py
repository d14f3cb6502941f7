import shlex
import sys

import pytest

from bench.review.git import git
from tests.bench.scene import finding, read, reviews_in, sdp_reply, waiting, write

BLOCK = (
    "BLOCK-1: Empty list\nQuote: sum(xs) / len(xs)\nWhy: It divides by zero.\nFix: Guard it.\nVERDICT: revise"
)


def route_to(scene, code):
    write(scene.root / "model.py", code)
    return f"cmd:{shlex.join([sys.executable, str(scene.root / 'model.py')])}"


def test_only_the_agent_is_told_of_the_repository_and_neither_way_of_the_fault(scene):
    agent, plain = (
        read(p) for p, _ in scene.prompts("--way", "plain", "--way", "agent", "--kind", "regression")
    )

    ask = "Review this change. Say for each finding whether it blocks merging."
    assert plain == f"{ask}\n\n{git(scene.cases / 'mean', 'show')}"
    assert (str(scene.cases / "mean") in agent, "empty" in agent.lower()) == (True, False)


def test_a_review_waits_until_its_file_holds_text_and_is_not_begun_twice(scene):
    [(prompt, reply)] = scene.prompts("--way", "plain", "--case", "design")
    write(reply, "\n")
    assert scene.step() == [(prompt, reply)]

    write(reply, "Fine.")
    assert scene.step() == scene.prompts("--way", "plain", "--case", "design") == []


def test_a_request_for_more_costs_a_paste_and_is_not_shown_to_the_judge(scene):
    [(first, reply)] = scene.prompts("--way", "sdp", "--case", "mean")
    write(reply, "Let me look.\nNEED: design.md\n")
    [(second, reply)] = scene.step()
    assert (second.name, read(first) in read(second), "Let me look." in read(second)) == (
        "prompt-2.md",
        True,
        True,
    )

    write(reply, sdp_reply(first, BLOCK))
    assert scene.step() == []

    [(judging, _)] = waiting(scene.judge())
    assert reviews_in(judging) == {
        "A": "Blocking finding 1: Empty list\n> sum(xs) / len(xs)\nIt divides by zero.\nGuard it."
    }
    scene.judge_by(lambda text: [finding(names=[1])])
    score = scene.scores()["sdp", "mean"]
    assert (score["pastes"], score["first_chars"], score["given_up"]) == (2, len(read(first)), False)
    assert score["first_chars"] < score["chars"] < len(read(second))
    assert git(scene.cases / "mean", "status", "--short") == ""


def test_a_reviewer_that_never_gives_a_review_is_given_up_and_still_scored(scene, monkeypatch):
    monkeypatch.setattr("bench.review.conversation.MOST_TURNS", 2)
    scene.prompts("--way", "sdp", "--case", "design")

    assert scene.step("--route", route_to(scene, "print('Hello.')")) == []

    scene.judge_by(lambda text: [])
    score = scene.scores()["sdp", "design"]
    assert (score["given_up"], score["pastes"], score["blocked"], score["faults"]) == (True, 2, 0, 2)


def test_the_authors_step_is_a_paste_in_a_chat_of_its_own_and_is_not_judged(scene):
    [(prompt, reply)] = scene.prompts("--way", "author-first", "--case", "mean")
    write(reply, sdp_reply(prompt, "RISK-1: Rounding.\nQUESTION-1: Floats?\nFOCUS-1: The division."))
    [(second, reply)] = scene.step()
    assert ("Rounding." in read(second), "===== ASSISTANT" in read(second)) == (True, False)

    answers = "".join(
        f"{point}-1: That is as it was before the change.\n" for point in ("RISK", "QUESTION", "FOCUS")
    )
    write(reply, sdp_reply(second, answers + BLOCK))
    assert scene.step() == []

    scene.judge_by(lambda text: [finding()] * text.count("Rounding"))
    score = scene.scores()["author-first", "mean"]
    assert (score["pastes"], score["review_pastes"], score["findings"]) == (2, 1, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script")
def test_the_release_is_the_program_that_was_named_and_its_failure_is_told(scene):
    other = scene.root / "other-sdp"
    write(other, "#!/bin/sh\necho 'no such option' >&2; exit 2\n")
    other.chmod(0o755)
    scene.lay_out()
    ask = ("prompts", scene.run, scene.cases, "--way", "release", "--case", "mean")

    assert "--sdp" in scene.bench(*ask, status=2).stderr
    assert "`sdp review` failed: no such option" in scene.bench(*ask, "--sdp", other, status=1).stderr


def test_a_route_gets_the_prompt_and_nothing_else(scene):
    [(prompt, reply)] = scene.prompts("--way", "plain", "--case", "mean")

    assert scene.step("--route", route_to(scene, "import sys; print(sys.stdin.read())")) == []

    assert read(reply).strip() == read(prompt).strip()


def test_a_route_that_fails_is_told_and_leaves_the_prompt_waiting(scene):
    asked = scene.prompts("--way", "plain", "--case", "mean")

    result = scene.bench("step", scene.run, "--route", route_to(scene, "exit('out of quota')"), status=1)

    assert ("out of quota" in result.stderr, waiting(result)) == (True, asked)


def test_the_audit_is_tried_on_documents_alone(scene):
    [(prompt, _)] = scene.prompts("--way", "audit", "--kind", "prose")
    assert "kind: audit" in read(prompt)
    refused = scene.bench("prompts", scene.run, scene.cases, "--way", "audit", "--case", "mean", status=1)
    assert "--kind prose" in refused.output
