import pytest

from sdp.work.write.merge import merge


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("A b c d", "a b c D", "A b c D"),
        ("a c d", "a b c d e", "a c d e"),
        ("a B c d", "a B c d", "a B c d"),
        ("a b c D", "a b c d e", "a b c D e"),
        ("A b c d", "x a b c d", "x A b c d"),
        ("a B c d", "a X c d", None),
        ("a c d", "a X c d", None),
        ("a b x c d", "a b y c d", None),
    ],
)
def test_changes_to_other_lines_merge_and_changes_to_the_same_lines_do_not(ours, theirs, merged):
    base, ours, theirs = (text.replace(" ", "\n") for text in ("a b c d", ours, theirs))
    assert (
        merge(base, ours, theirs)
        == merge(base, theirs, ours)
        == (merged and merged.replace(" ", "\n") + "\n")
    )
