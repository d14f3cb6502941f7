import pytest

from tests.reviewers.table import Table


@pytest.fixture
def three(here):
    """A review of cache.md that waits for ann, bob and cy."""
    return Table.seat("ann", "bob", "cy")


@pytest.fixture
def two(here):
    return Table.seat("ann", "bob")
