"""A small module with a fault, its tests, and model-written replies about it."""

import sys

import sdp
from sdp.system import shell_words
from tests.support import ANSWERS, THREE, Desk, edit

PYTHON = shell_words([sys.executable])
TESTS = f"{PYTHON} -S checks.py"
PRICES = "def mean(prices):\n    return sum(prices) / len(prices)\n"
CHECKS = 'from prices import mean\n\nif mean([1, 2]) != 1.5:\n    raise SystemExit("halves are lost")\n'
FINDING = 'BLOCK-1: An empty list crashes mean\nQuote: "sum(prices) / len(prices)"\nFix: Give 0.\n'
SIGNED = """from prices import mean

try:
    mean([])
except ZeroDivisionError:
    print("REPRODUCED")
"""
FIXED = "BLOCK-1: fixed. It gives 0.\n"
GOOD_FIX = FIXED + edit("/ len(prices)", "/ max(1, len(prices))", "prices.py")
BAD_FIX = FIXED + edit("/ len(prices)", "// max(1, len(prices))", "prices.py")
MEND = "BLOCK-2: fixed. True division again.\n" + edit("//", "/", "prices.py")
RESOLVED = "BLOCK-1: resolved. It gives 0.\nVERDICT: pass"


def review_with(code=SIGNED, language="python"):
    return f"{ANSWERS}{FINDING}Reproducer:\n```{language}\n{code.rstrip()}\n```\nVERDICT: revise"


def start(*paths, tests=(TESTS,), diff=None, **settings):
    paths = paths or (() if diff else ("prices.py",))
    return Desk(sdp.review(*paths, **THREE, diff=diff, tests=tests, settings=settings))


def fixed(fix, *paths, review=None, **options):
    """A review whose author has just answered."""
    return start(*paths, **options).reply(review or review_with(), fix)


def results(desk, *commands):
    return [test["result"] for test in desk.project.test(*commands)]


def prove(desk, id="BLOCK-1"):
    """Says yes to the reproducers, and gives what each shows."""
    thread = desk.project.prove(id, shown=desk.project.reproducers(id)["shown"])
    return [proof["result"] for proof in thread["proofs"]]
