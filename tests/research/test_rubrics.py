import pytest

import sdp
from sdp import IllegalMove, InputError
from tests.puppet import fill
from tests.support import cli
from tests.work.test_office import pdf

FORM = """\
name: Workshop on Sums
page limit: 2 pages, references aside
criteria:
  Rigour & proof: {weight: 75%, scale: [weak, fair, strong], ask: Is each step shown?}
  Fix: {weight: 25, scale: 0-4}
overall: -3 to 3
questions:
  - What is claimed?
"""
MARKS = {"RIGOUR-PROOF": 2, "SCORE-FIX": 4, "OVERALL": -1, "FORM-A": "That sums drift."}


@pytest.fixture
def start(lab, here):
    def start(form=FORM, paper="paper.md", **how):
        (here / "form.yaml").write_text(form, encoding="utf-8")
        return lab.wrap(sdp.review(paper, settings={"rubric": "form.yaml"}, **how))

    return start


def test_a_plain_review_fills_in_the_form_and_the_report_has_it(start):
    review = start(once=True)
    assert "RIGOUR-PROOF (1 to 3) Is each step shown? [1 = weak; 2 = fair; 3 = strong]" in review.text
    assert "2 pages, references aside" in review.text
    review.to_gate(say=MARKS)
    assert review.table("marks") == [
        ["Rigour & proof", "1 … 3", "2"],
        ["Fix", "0 … 4", "4"],
        ["weighted", "-3 … 3", "0.75"],
        ["overall", "-3 … 3", "-1"],
    ]
    assert "What is claimed?  \n> That sums drift." in review.project.report()["markdown"]
    assert review.alarms("is not checked")


@pytest.mark.parametrize("wrong", [{"OVERALL": 4}, {"RIGOUR-PROOF": "2 or 3"}, {"FORM-A": ""}])
def test_what_the_form_lacks_is_asked_for_again_alone(start, wrong):
    review = start(once=True)
    taken = review.project.submit(fill(review.text, say=MARKS | wrong))
    assert not taken["ok"]
    assert [name for name in MARKS if f"{name}: <" in review.text] == [*wrong]
    review.to_gate(say=MARKS)
    assert review.table("marks")[-1][-1] == "-1"


def test_a_score_off_the_scale_is_named_and_is_gone_once_corrected(start):
    review = start(once=True)
    review.project.submit(fill(review.text, say=MARKS | {"OVERALL": 4}))
    assert 'OVERALL was "4"' in review.text
    review.to_gate(say=MARKS)
    assert "OVERALL: 4" not in review.project.report()["markdown"]


@pytest.mark.parametrize(
    ("said", "is_kept"),
    [
        ("2 (fair)", False),
        ("2 = Fair", False),
        ("**2** – fair.", False),
        ("2 (strong)", True),
        ("2 (fair, but thin)", True),
    ],
)
def test_the_forms_own_word_beside_a_score_is_no_remark(start, said, is_kept):
    review = start(once=True)
    review.to_gate(say=MARKS | {"RIGOUR-PROOF": said})
    assert review.table("marks")[0][-1] == "2"
    assert any("RIGOUR-PROOF" in one["text"] for one in review.project.report()["remarks"]) == is_kept


def test_the_panel_scores_by_the_form_and_its_alarms_follow_the_scale(start):
    panel = start(panel=True)
    assert "NOVELTY" not in panel.text
    assert "5 borderline" not in panel.text
    panel.to_gate(say=MARKS | {"OVERALL": 0})
    assert [row[0] for row in panel.table("scores")] == ["Rigour & proof", "Fix", "weighted", "overall"]
    assert panel.table("scores")[2][1:] == ["0.75"] * 7
    assert panel.table("scales")[0] == ["Rigour & proof", "1", "3", "75%"]
    assert panel.alarms("flattery") == [
        "Possible flattery: no reviewer gave an overall score at or under -1."
    ]
    assert sum("That sums drift." in remark["text"] for remark in panel.project.gate()["remarks"]) == 6


@pytest.mark.parametrize("panel", [False, True])
@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", ["conference-paper", "design-record", "client-report"])
def test_each_shipped_form_goes_through(lab, name, lang, panel):
    settings = {"rubric": name, "lang": lang, "mode": "lite"}
    review = lab.wrap(sdp.review("paper.md", panel=panel, once=not panel, settings=settings))
    assert ("评审表" in review.text) == (lang == "zh")
    review.to_gate()
    assert review.table("scores" if panel else "marks")[5][0] == "weighted"


def test_a_form_that_is_set_later_gives_a_new_handoff_and_then_only_its_weights_can_change(start, here):
    review = start("criteria: [clarity]", once=True)
    first = review.handoff["id"]
    (here / "form.yaml").write_text(FORM, encoding="utf-8")
    review.project.set({"rubric": "form.yaml"})
    assert review.handoff["id"] != first
    review.to_gate(say=MARKS)
    with pytest.raises(IllegalMove, match="a review is in already"):
        review.project.set({"rubric": "design-record"})
    (here / "form.yaml").write_text(FORM.replace("75%", "0"), encoding="utf-8")
    review.project.set({"rubric": "form.yaml"})
    assert review.table("marks")[2] == ["weighted", "-3 … 3", "3"]
    review.project.undo()
    review.project.set({"rubric": "design-record"})
    assert "ROLLOUT" in review.text


def test_a_form_with_no_criteria_keeps_the_panels_usual_ones(start):
    panel = start("page_limit: 8\nweights: {novelty: 100%}", panel=True)
    panel.to_gate()
    assert [row[0] for row in panel.table("scales")][4:6] == ["reproducibility", "related work"]
    assert panel.table("scales")[0] == ["novelty", "1", "10", "56%"]


def test_the_usual_weights_are_refused_beside_a_form(start):
    with pytest.raises(InputError, match="a form of its own"):
        start(panel=True).project.set({"weight_novelty": 50})


@pytest.mark.parametrize(("pages", "warned"), [(2, False), (3, True)])
def test_a_paper_past_the_page_limit_is_named_before_the_first_paste(start, here, pages, warned):
    (here / "paper.pdf").write_bytes(pdf(*["Sums drift."] * pages))
    review = start(paper="paper.pdf", once=True)
    assert f"paper.pdf has {pages} pages in all." in review.text
    assert any("the limit is 2 pages" in warning for warning in review.status["warnings"]) == warned


@pytest.mark.parametrize(
    ("form", "cause", "line"),
    [
        ("name: x\ncriterion:\n  - a\n", "no key 'criterion'", 2),
        ("criteria:\n  a: 5-1\n", "must rise", 2),
        ("criteria:\n  a: {scale: {low: poor}}\n", "not a whole number", 2),
        ("criteria:\n  a: 30\n  b: Is it good?\n", "has no weight", 3),
        ("criteria:\n  - Related work\n  - related-work\n", "given twice", 3),
        ("criteria:\n  a: {weigth: 3}\n", "no key 'weigth'", 2),
        ("overall: 5\n", "takes a scale", 1),
        ("page_limit: 8-10\n", "one whole number", 1),
        ("questions:\n  - Ethics: any harm?\n", "must be a text", 2),
        ("name:\ncriteria: [a]\n", "left empty", 1),
        ("novelty: 30\n", "names no criteria", None),
    ],
)
def test_a_bad_form_names_its_line_and_leaves_no_project(start, here, form, cause, line):
    with pytest.raises(InputError, match=cause) as caught:
        start(form)
    assert caught.value.line == line
    assert not (here / "workspace").exists()


def test_an_unknown_name_lists_the_shipped_forms(lab):
    with pytest.raises(InputError) as caught:
        sdp.review("paper.md", settings={"rubric": "conference"})
    assert "client-report, conference-paper, design-record" in caught.value.next_step


def test_the_panel_alone_shows_only_its_own_steps(lab):
    shown = cli("review", "paper.md", "--panel", "--mode", "full").output
    assert "▶ panel-review → ▶ panel-review → ○ gate verdict" in shown
    assert "novelty ─" not in shown
