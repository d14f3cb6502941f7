import json

import pytest

from tests.bench.scene import finding, read, reviews_in, waiting, write


def review(scene, *options):
    """Each review's text is the name of its way."""
    for _, reply in scene.prompts(*options):
        write(reply, f"By {reply.parent.parent.name}.")
    scene.step()


def test_the_judge_sees_the_fix_or_the_plantings_and_the_repository(scene):
    review(scene, "--way", "plain")

    mean, total, design = (read(prompt) for prompt, _ in waiting(scene.judge()))

    assert all(
        text in mean for text in ("divides by zero", "+mean = guarded_mean", str(scene.cases / "mean"))
    )
    assert all(text in design for text in ("fault 2: Reads miss writes.", "Writes clear the entry."))
    assert "no known fault" in total


def test_letters_are_shuffled_and_each_score_finds_its_way_back(scene):
    scene.entries = [scene.entries[0] | {"id": f"case-{n}"} for n in range(6)]
    review(scene, "--way", "plain", "--way", "agent")
    assert {reviews_in(prompt)["A"] for prompt, _ in waiting(scene.judge())} == {"By plain.", "By agent."}

    scene.judge_by(lambda text: [finding(names=[1], blocking=text == "By agent.")])

    assert {(way, row["named"], row["blocked"]) for (way, _), row in scene.scores().items()} == {
        ("agent", 1, 1),
        ("plain", 1, 0),
    }


def test_a_case_is_judged_when_all_its_reviews_are_in_and_a_later_way_alone(scene):
    review(scene, "--way", "plain", "--case", "mean")
    scene.prompts("--way", "agent", "--case", "mean")
    assert waiting(scene.judge()) == []
    review(scene, "--way", "agent", "--case", "mean")
    scene.judge_by(lambda text: [])

    review(scene, "--way", "plain", "--name", "again", "--case", "mean")

    [(prompt, _)] = waiting(scene.judge())
    assert (prompt.name, reviews_in(prompt)) == ("prompt-2.md", {"A": "By again."})


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ('{\n"A": [,]}', "reply-1.json:2: not JSON"),
        ("{}", "'A' is a required property"),
        ('{"A": [], "B": []}', "'B' was unexpected"),
        (json.dumps({"A": [finding(names=[2])]}), "$.A[0].names[0]"),
        (json.dumps({"A": [finding(wrong=None)]}), "$.A[0].wrong"),
        (json.dumps({"A": [finding(blocking="yes")]}), "$.A[0].blocking"),
    ],
)
def test_a_bad_judgement_is_refused_with_its_place_and_can_be_mended(scene, reply, said):
    scene.entries = scene.entries[:1]
    review(scene, "--way", "plain")
    [(_, path)] = waiting(scene.judge())
    write(path, reply)
    assert said in scene.judge(status=1).stderr

    write(path, f"\ufeff```json\r\n{json.dumps({'A': [finding(blocking=False, wrong=None)]})}\r\n```\r\n")

    assert "1 of 1 reviews are judged" in scene.judge().stderr


def test_the_saved_scores_hold_no_text_and_give_the_same_table(scene):
    review(scene, "--way", "plain")
    scene.judge_by(lambda text: [finding(wrong=True, guesses=True), finding(blocking=False, wrong=True)])

    table, saved = scene.table(), scene.root / "scores/run.json"

    assert "| blocking findings that are wrong | 3/3 (100%) |" in table
    assert 'say "go and check" | 3/6 (50%) |' in table
    assert scene.bench("table", saved).stdout == table
    texts = {key for row in json.loads(read(saved)) for key, value in row.items() if isinstance(value, str)}
    assert texts == {"way", "case", "kind"}
