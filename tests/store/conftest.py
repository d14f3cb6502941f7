import pytest

from tests.store.samples import started


@pytest.fixture
def store(tmp_path):
    return started(tmp_path / "cache")
