import pytest

from tests.offline import installed
from tests.windows.wine import Wine, bridged_git


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    found = Wine(installed("WINDOWS_DIR", "--windows"), tmp_path_factory.mktemp("programs"))
    with found.booted(), bridged_git(found):
        yield found
