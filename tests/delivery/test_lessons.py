import pytest

from sdp import InputError
from tests.delivery.scenes import LESSON, Job

NAMING = ["Do not open GlobexDeck.pptx as a template.", "Do not reuse the GlobexDeck slides."]


@pytest.mark.parametrize("lesson", NAMING)
def test_a_lesson_that_names_a_clients_file_stays_out_of_the_memory(start_audit, lesson):
    job = start_audit(terms=["Globex"]).to_delivery().reply(f"{LESSON}\nLESSON-2: {lesson}").approve()
    assert "Agree on the unit" in job.file("MEMORY.md")
    assert "Globex" not in job.file("MEMORY.md")


@pytest.mark.parametrize("lesson", NAMING)
def test_nor_is_it_carried_into_a_later_project(here, lesson):
    (here / "MEMORY.md").write_text(f"- {lesson}\n", encoding="utf-8")
    with pytest.raises(InputError, match="holds the forbidden term"):
        Job.begin(["Globex"], lessons=["MEMORY.md"])
