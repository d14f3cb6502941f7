import hashlib
import io
import json

import pytest

from sdp import IllegalMove, InputError, StoreError
from tests.delivery.scenes import LESSON, PASS, TERM, THREE, Job, deck, finding, work
from tests.pictures import picture

pytest.importorskip("pptx")
FIXED = "BLOCK-1: fixed. It is put right."


@pytest.fixture
def execution(job):
    return job.to_execution("deck.pptx")


@pytest.fixture
def last_gate(here):
    (here / "deck.pptx").write_bytes(deck())
    job = Job.begin(inputs=["deck.pptx"], from_stage="delivery")
    assert job.at == "gate delivery"
    return job


def test_an_agents_deck_is_scanned_and_delivered_byte_for_byte(execution):
    assert "save it as `outbox/deck.pptx`" in execution.text
    execution.leave("deck.pptx", deck(notes=f"As we did for {TERM}.")).reply(THREE)
    assert "slide 2 notes" in execution.point(execution.handoff["must_answer"][0])["text"]
    clean = deck()
    execution.leave("Deck.PPTX", clean).reply(FIXED)
    assert "[speaker's note]: Pause here." in execution.text
    assert "If you can open `work/v7/deck.pptx`" in execution.text
    assert [path.name for path in (execution.dir / "outbox").iterdir()] == [".keep"]
    execution.to_delivery().reply(LESSON).approve()
    assert (execution.dir / "snapshot/deck.pptx").read_bytes() == clean
    manifest = json.loads(execution.file("snapshot/sdp-manifest.json"))
    assert manifest["files"]["deck.pptx"]["sha256"] == hashlib.sha256(clean).hexdigest()


def test_a_term_that_no_handoff_shows_is_found_in_the_bytes_and_its_removal_counts(execution):
    execution.leave("deck.pptx", deck(author=TERM)).reply(THREE)
    assert "file properties" in execution.text
    assert execution.leave("deck.pptx", deck()).reply(FIXED).at == "audit"


def test_a_term_in_a_word_header_sends_it_back(job):
    from docx import Document

    made = Document()
    made.add_heading("Summary")
    made.sections[0].header.paragraphs[0].text = TERM
    made.save(out := io.BytesIO())
    job.to_execution("memo.docx | deck.md").leave("memo.docx", out.getvalue()).write()
    assert job.at == "rebut"
    assert "header" in job.point("BLOCK-1")["text"]


def test_a_reply_that_comes_before_its_deck_waits_for_it_and_costs_no_paste(execution):
    assert execution.refused(THREE) == ["missing_part"]
    data = deck()
    execution.leave("deck.pptx", data[: len(data) // 2])
    assert "damaged, or cut short" in execution.handoff["problems"][0]["message"]
    assert execution.leave("deck.pptx", data).at == "audit"


def test_an_empty_answer_to_the_note_about_the_deck_loses_nothing(execution):
    execution.refused(THREE)
    execution.drop("The deck is saved.")
    assert execution.leave("deck.pptx", deck()).at == "audit"


def test_the_person_may_bring_the_missing_deck_with_add(execution, here):
    execution.refused(THREE)
    (here / "deck.pptx").write_bytes(deck())
    execution.project.add("deck.pptx")
    assert execution.at == "audit"


def test_fixed_needs_a_new_deck(execution):
    execution.leave("deck.pptx", deck()).reply(THREE, finding("P1") + "VERDICT: revise")
    assert execution.point("BLOCK-1")["flags"] == ["quote_ambiguous"]  # it is on both slides
    assert execution.refused(FIXED) == ["unchanged_work"]
    assert execution.leave("deck.pptx", deck("It pays back in 15 months.")).at == "audit-check"
    assert "+It pays back in 15 months." in execution.text


def test_text_under_a_decks_name_is_no_deck(execution):
    assert set(execution.refused(THREE + work("deck.pptx", "# Summary"))) == {"missing_part", "bad_edit"}


def test_a_deck_under_another_name_or_at_another_time_is_named_and_left(execution):
    assert "(wanted: deck.pptx)" in execution.leave("deck-v2.pptx", deck()).status["warnings"][0]
    execution.leave("deck.pptx", deck()).reply(THREE).leave("deck.pptx", deck(notes=TERM))
    version = execution.status["version"]
    assert execution.reply(PASS).status["version"] == version
    assert "outbox/deck.pptx is not asked for by any open task." in execution.status["warnings"]


def test_a_deck_that_was_edited_in_place_is_not_passed_over_at_the_gate(last_gate):
    view = last_gate.dir / "work/v1/deck.pptx"
    view.write_bytes(edited := deck(notes="Smile."))
    with pytest.raises(InputError, match="edited by hand"):
        last_gate.approve()
    last_gate.project.add(view)
    assert last_gate.project.doctor() == []
    assert (last_gate.approve().dir / "snapshot/deck.pptx").read_bytes() == edited


def test_a_yes_does_not_cover_other_bytes_with_the_same_text(last_gate, here):
    shown = last_gate.project.gate()["shown"]
    (here / "v2.pptx").write_bytes(deck(author="Someone else"))
    last_gate.project.add("v2.pptx", name="deck.pptx")
    with pytest.raises(IllegalMove, match="changed after they were shown"):
        last_gate.approve(shown=shown)


@pytest.mark.parametrize(
    ("name", "cause"), [("cache.md", "cannot stand for"), ("bad.pptx", "not a pptx file")]
)
def test_only_a_deck_that_opens_replaces_a_deck(last_gate, here, name, cause):
    (here / "bad.pptx").write_bytes(b"Slides")
    with pytest.raises(InputError, match=cause):
        last_gate.project.add(name, name="deck.pptx")
    assert last_gate.status["version"] == 1


def test_kept_bytes_that_were_changed_never_reach_a_snapshot(last_gate):
    (kept,) = (last_gate.dir / ".sdp/documents").iterdir()
    kept.write_bytes(deck(notes=TERM))
    with pytest.raises(StoreError, match="damaged"):
        last_gate.approve()
    assert not (last_gate.dir / "snapshot").exists()


def test_a_page_that_cannot_be_read_fails_the_scan(here):
    (here / "scan.pdf").write_bytes(picture("red", form="PDF"))
    job = Job.begin(inputs=["scan.pdf"], from_stage="delivery", settings={"send_backs": 0})
    assert job.at == "gate delivery"
    assert job.point("BLOCK-1")["title"] == "scan.pdf could not be scanned in full"
