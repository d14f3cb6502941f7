import pytest

from tests.delivery.scenes import DECK, TERM, Job


@pytest.fixture
def job(here):
    return Job.begin()


@pytest.fixture
def start_audit(here):
    """Starts at the audit of the user's own deck.md."""

    def start(text=DECK, terms=(TERM,), stage="audit", **settings):
        (here / "deck.md").write_text(text, encoding="utf-8")
        return Job.begin(terms, inputs=["deck.md"], from_stage=stage, settings=settings)

    return start


@pytest.fixture
def audit(start_audit):
    return start_audit()
