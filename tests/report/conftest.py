from functools import cache

import pytest

from tests.report.reading import play


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """Plays a flow's recording once. Tests only read what it gives."""
    return cache(lambda flow: play(flow, tmp_path_factory.mktemp(flow)))
