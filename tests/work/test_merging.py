"""Merging the changes to a paragraph, sentence by sentence."""

import pytest

from sdp.work.edit.merging import merge_sentences

BASE = "A a. B b. C c.\n\n甲。乙。\n| 1 |\n| 2 |\n"


@pytest.mark.parametrize(
    ("ours", "theirs", "merges"),
    [
        (("A a", "A x"), ("B b", "B y"), True),
        (("A a. ", ""), ("C c", "C y"), True),
        (("甲", "丙"), ("乙", "丁"), True),
        (("1", "3"), ("2", "4"), True),
        (("B b", "B x"), ("B b", "B x"), True),
        (("B b", "X b"), ("B b", "B y"), False),
        (("A a. B b. C c.\n\n", ""), ("B b", "B y"), False),
        (("A a. B b. C c.\n\n", ""), ("A a", "New. A a"), False),
        (("B b", "One. B b"), ("B b", "Two. B b"), False),
        (("A a", "One. A a"), ("A a", "Two. A a"), False),
        (("B b", "New. B b"), ("A a", "A y"), False),
    ],
)
def test_changes_merge_unless_they_meet_in_one_sentence_or_place(ours, theirs, merges):
    sides = BASE.replace(*ours), BASE.replace(*theirs)
    wanted = sides[0].replace(*theirs) if merges else None
    assert merge_sentences(BASE, *sides) == merge_sentences(BASE, *sides[::-1]) == wanted
