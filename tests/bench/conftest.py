import pytest

from tests.bench.scene import Scene


@pytest.fixture
def scene(tmp_path):
    """A little repository with a regression, its fix, a clean change and a document, listed as cases."""
    return Scene(tmp_path)
