import pytest

from sdp.model.errors import InputError
from sdp.work.git.merge import merge


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("A b c d", "a b c D", "A b c D"),
        ("a c d", "a b c d e", "a c d e"),
        ("a B c d", "a B c d", "a B c d"),
        ("a b c D", "a b c d e", None),
        ("A b c d", "x a b c d", None),
        ("a B c d", "a X c d", None),
        ("a c d", "a X c d", None),
        ("a b x c d", "a b y c d", None),
    ],
)
def test_changes_to_other_lines_merge_and_changes_to_the_same_lines_do_not(ours, theirs, merged):
    base, ours, theirs = (text.replace(" ", "\n") + "\n" for text in ("a b c d", ours, theirs))
    assert (
        merge(base, ours, theirs)
        == merge(base, theirs, ours)
        == (merged and merged.replace(" ", "\n") + "\n")
    )


@pytest.mark.parametrize(("ours", "theirs"), [("a B new c", "a b new c"), ("a new B c", "a new b c")])
def test_a_line_that_both_add_beside_an_edit_is_never_written_twice(ours, theirs):
    base, ours, theirs = (text.replace(" ", "\n") + "\n" for text in ("a b c", ours, theirs))
    assert merge(base, ours, theirs) in (None, ours)
    assert merge(base, theirs, ours) in (None, ours)


def test_git_is_needed_only_when_both_sides_changed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert merge("a\n", "a\n", "b\n") == merge("a\n", "b\n", "a\n") == "b\n"
    with pytest.raises(InputError, match="needs git"):
        merge("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n")
