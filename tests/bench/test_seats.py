import json
import re

from tests.bench.scene import finding, read, sdp_reply, write

QUOTE = "\nQuote: mean = sum(xs) / len(xs)\n"
EMPTY = (
    f"An empty list divides by zero{QUOTE}Why: With no items the call raises ZeroDivisionError and crashes."
)
EMPTY_TOO = (
    f"It divides by zero on an empty list{QUOTE}Why: The call raises ZeroDivisionError when given no items."
)
OTHER = f"A generator has no length{QUOTE}Why: Lazy input fails with TypeError."


def reviewed(scene):
    scene.prompts("--way", "sdp", "--name", "again", "--case", "mean")
    said = {"sdp": f"BLOCK-1: {EMPTY}", "again": f"BLOCK-1: {OTHER}\nSUGGEST-1: {EMPTY_TOO}"}
    for prompt, reply in scene.prompts("--way", "sdp", "--way", "plain", "--case", "mean"):
        body = said.get(reply.parent.parent.name)
        plain = "## Blocking\n\n### 1. The name is unclear\nIt hides what is averaged.\n"
        write(reply, sdp_reply(prompt, f"{body}\nVERDICT: revise") if body else plain)
    assert scene.step() == []
    scene.judge_by(lambda text: [finding(names=[1], blocking="generator" not in text)] * ("zero" in text))


def seats(scene):
    ways = ("--way", "sdp", "--way", "again", "--way", "plain")
    return scene.bench("seats", scene.run, scene.cases, *ways).stdout


def test_the_table_counts_faults_and_answers_and_a_blind_judge_scores_the_joins(scene):
    reviewed(scene)

    first = seats(scene)

    assert "| known faults called blocking | 0.3 of 1 | 0.7 of 1 | 1 of 1 |" in first
    assert "| known faults named | 0.7 of 1 | 1 of 1 | 1 of 1 |" in first
    assert "| findings raised | 1.3 | 2.7 | 4 |\n| findings to answer | 1.3 | 2.3 | 3 |" in first
    assert "| joins that hide a fault | – | – | – |" in first
    prompt = read(scene.run / "_seats/mean/prompt-1.md")
    assert not re.search(r"\b(again|plain|BLOCK|SUGGEST|joined)\b", prompt)
    sides = re.findall(r"BEGIN (pair-\w+), finding \w =====\n(.*)", prompt)
    of_zero = [key for key, title in sides if "zero" in title]
    said = {key: {"same": of_zero.count(key) == 2, "hides": True, "why": "So."} for key, _ in sides}
    write(scene.run / "_seats/mean/reply-1.json", json.dumps(said))

    second = seats(scene)

    assert "| joins of two faults | – | 0 of 1 | 0 of 1 |" in second
    assert "| joins that hide a fault | – | 1 of 1 | 1 of 1 |" in second
    assert "0 of 3 are one fault" in second
    assert " -> " not in second
