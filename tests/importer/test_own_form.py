"""A review in sdp's own form is read by the reply reader, and what that leaves is put to the author."""

import pytest

import sdp
from tests.importer.test_passages import imported, passages
from tests.reply.forms import FORMS
from tests.reply.samples import CLEAN

FINDINGS = """BLOCK-1: A reader can put a stale price back
Quote: delete the key
Why: A read caches the old row.
Fix: Commit first.
SUGGEST-3: Name the metric
"""


def wrapped(body, id="001-review-9887"):
    return f"````\nSDP-REPLY: {id}\n{body}\nSDP-END\n````\n"


def listed(text):
    return [(one["id"], one["severity"], one["quote"]) for one in sdp.read_review(text)["findings"]]


@pytest.mark.parametrize(
    "text",
    [
        wrapped(FINDINGS + "VERDICT: revise"),
        wrapped(FINDINGS + "VERDICT: revise") * 2,
        wrapped(FINDINGS + "VERDICT: revise").replace("\n", "\r\n").encode("utf-16"),
        FINDINGS + "VERDICT: revise",
        FINDINGS.replace(": ", "：").replace("Quote", "引用").replace("Why", "原因") + "结论：修改",
        "## Findings\n\n" + FINDINGS.replace("BLOCK-1:", "### BLOCK-1:") + "\n**VERDICT:** revise",
    ],
)
def test_its_findings_keep_their_ids_severities_and_quotes(text):
    assert listed(text) == [("BLOCK-1", "blocking", "delete the key"), ("SUGGEST-3", "suggestion", "")]
    assert (sdp.read_review(text)["verdict"], passages(text)) == ("revise", [])


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_it_may_come_in_any_form_that_a_reply_may(form):
    assert [id for id, _, _ in listed(form(CLEAN[1][1]))] == ["BLOCK-1", "SUGGEST-1"]


def test_what_is_in_no_finding_is_a_passage():
    text = wrapped(f"RISK-1: Real, and the key leaks.\n{FINDINGS}VERDICT: revise") + "Das Log verrät Tokens."
    assert passages(text) == ["RISK-1: Real, and the key leaks.", "Das Log verrät Tokens."]


def test_an_answer_to_an_old_finding_raises_none():
    text = wrapped("BLOCK-1: resolved. It is safe.\nBLOCK-2: A crash loses it\nVERDICT: revise")
    assert (listed(text), passages(text)) == (
        [("BLOCK-2", "blocking", "")],
        ["BLOCK-1: resolved. It is safe."],
    )


def test_replies_to_two_handoffs_lose_no_finding_and_share_no_id():
    text = wrapped("BLOCK-1: One\nVERDICT: revise") + wrapped(
        "BLOCK-1: Two\nVERDICT: pass", "002-review-aaaa"
    )
    review = sdp.read_review(text)
    assert [(one["id"], one["title"]) for one in review["findings"]] == [
        ("BLOCK-1", "One"),
        ("BLOCK-2", "Two"),
    ]
    assert review["verdict"] == "revise"


@pytest.mark.parametrize(
    ("said", "verdict"), [("pass", "pass"), ("❌ pass", None), ("pass, teilweise", None)]
)
def test_only_a_plain_yes_passes(said, verdict):
    assert sdp.read_review(wrapped(f"BLOCK-1: None\nVERDICT: {said}"))["verdict"] == verdict


def test_on_import_the_author_is_asked_about_just_those_findings(here):
    desk = imported(here, wrapped(FINDINGS + "VERDICT: revise"))
    assert (desk.status["open_blocking"], len(desk.handoff["must_answer"])) == (1, 2)
    assert "A read caches the old row." in desk.text
