import pytest

from tests.proof.shop import CHECKS, PRICES


@pytest.fixture
def shop(here):
    """The user's folder, with a module and its tests."""
    (here / "prices.py").write_text(PRICES, encoding="utf-8")
    (here / "checks.py").write_text(CHECKS, encoding="utf-8")
    return here
