import pytest

from tests.pulls.branches import lines
from tests.work.conftest import home, repo  # noqa: F401


@pytest.fixture
def branch(repo):  # noqa: F811
    """The branch `fix`, which changes line 10 of a.py."""
    repo.commit({"a.py": lines("a"), "b.py": lines("b"), "c.py": lines("c")})
    repo.git("switch", "-c", "fix")
    repo.commit({"a.py": lines("a", {10: "cost = price * count"})})
    return repo
