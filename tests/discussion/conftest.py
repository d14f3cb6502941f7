import pytest

from tests.discussion.table import Debate


@pytest.fixture
def debate(here):
    """The default team's, waiting for first opinions."""
    return Debate.start()
