import random
from itertools import pairwise
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from sdp.model.work import Work
from sdp.work.compare.align import shared_lines
from sdp.work.compare.diff import line_counts, patch, shown


def test_a_diff_shows_changed_new_and_deleted_files():
    old = {"a": "1\n2\n3\n4\n", "gone": "x\n", "same": "s"}
    new = {"a": "1\n2\nthree\n4\n", "made": "y", "same": "s"}
    assert patch(Work(new, base=old)) == (
        "--- a/a\n+++ b/a\n@@ -1,4 +1,4 @@\n 1\n 2\n-3\n+three\n 4\n"
        "--- a/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n"
        "--- /dev/null\n+++ b/made\n@@ -0,0 +1 @@\n+y\n\\ No newline at end of file\n"
    )
    assert line_counts(Work(new, base=old)) == {"a": (1, 1), "gone": (0, 1), "made": (1, 0)}


def test_git_turns_the_old_files_into_the_new_with_the_diff(repo):
    rng = random.Random(4)
    old, new = {}, {}
    for number in range(300):
        lines = [f"{rng.randrange(rng.choice([3, 99]))}\f\n" for _ in range(rng.randrange(1, 60))]
        old[f"f{number}"] = "".join(lines)
        for _ in range(4):
            at = rng.randrange(len(lines) + 1)
            lines[at : at + rng.randrange(3)] = rng.choices([*lines, "new\n"], k=rng.randrange(3))
        new[f"f{number}"] = "".join(lines) + rng.choice(["", "end"])
    repo.write(old)
    repo.git("apply", stdin=patch(Work(new, base=old)).encode())
    assert {name: Path(name).read_bytes().decode() for name in old} == new


@settings(derandomize=True, deadline=None, database=None, max_examples=500)
@given(st.text("abcdef", max_size=20), st.text("abcdef", max_size=20))
def test_shared_lines_are_equal_and_in_order(old, new):
    pairs = shared_lines(old, new)
    assert all(old[i] == new[j] for i, j in pairs)
    assert all(a < c and b < d for (a, b), (c, d) in pairwise(pairs))


def test_a_few_changes_in_a_long_repetitive_file_stay_a_few():
    lines = ["a\n", "b\n", "c\n"] * 20_000
    kept = [line for number, line in enumerate(lines) if number % 10_000 != 5]
    assert line_counts(Work({"f": "".join(kept)}, base={"f": "".join(lines)})) == {"f": (0, 6)}


def test_unrelated_long_files_count_as_replaced():
    rng = random.Random(5)
    old, new = ("".join(rng.choices(["0\n", "1\n"], k=50_000)) for _ in range(2))
    added, removed = line_counts(Work({"f": new}, base={"f": old}))["f"]
    assert added == removed > 49_900


def test_a_handoff_shows_hunks_only_for_files_that_the_base_has():
    text = "".join(f"line {number}\n" for number in range(1, 101))
    work = Work({"a": text.replace("line 50", "fifty"), "made": "m\n"}, base={"a": text, "gone": "x\n"})
    files = dict(shown(work))
    assert files["a"].startswith("--- a/a\n+++ b/a\n@@ -46,9 +46,9 @@\n line 46\n")
    assert (files["made"], files["gone"][-3:]) == ("m\n", "-x\n")
    assert shown(Work({"a": text})) == [("a", text)]
