import subprocess

import pytest

import sdp
from tests.support import Desk

STORE = '''"""The store."""

LIMIT = 10


class Store:
    # Reads one row.
    def get(self, key):
        if key not in self.rows:
            return None
        return self.rows[key]

    def put(self, key, row):
        self.rows[key] = row
'''
PRICES = (
    "def price(store, key):\n"
    + "".join(f"    step_{n} = {n}\n" for n in range(12))
    + "    return store.get(key)\n"
)
CHECKOUT = """from prices import price


def total(store, keys):
    return sum(price(store, key) or 0 for key in keys)
"""


def git(*args):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *args], check=True, capture_output=True)


@pytest.fixture
def repo(here):
    """A repository whose last commit changes one line of prices.py."""
    (here / "shop").mkdir()
    for name, text in {
        "shop/store.py": STORE,
        "shop/prices.py": PRICES,
        "shop/checkout.py": CHECKOUT,
    }.items():
        (here / name).write_text(text, encoding="utf-8")
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "Open the shop")
    (here / "shop/prices.py").write_text(PRICES.replace("get(key)", "get(key).amount"), encoding="utf-8")
    git("commit", "-qam", "Give the amount, not the row\n\nCallers only want the number.")
    return here


@pytest.fixture
def commit(repo):
    def commit(files, message="More"):
        for name, text in files.items():
            (repo / name).parent.mkdir(parents=True, exist_ok=True)
            (repo / name).write_text(text, encoding="utf-8")
        git("add", "-f", *files)
        git("commit", "-qm", message)

    return commit


@pytest.fixture
def change(repo):
    """A review of that commit, which waits for the reviewer."""
    return Desk(sdp.review(diff="HEAD~1", risks=["A missing row."], questions=["Cents?"], focus=["price"]))
