import pytest

from tests.support import cli, cli_json

REVIEW = """# Review

## Critical

1. **Stale prices** come back after a write.

## Minor

1. **The metric** has no name.

Verdict: request changes
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_read_lists_findings_and_verdict_with_no_project(here, encoding):
    (here / "review.md").write_text(REVIEW, encoding=encoding)
    read = cli_json("read", "review.md")
    assert [(f["id"], f["severity"], f["line"]) for f in read["findings"]] == [
        ("BLOCK-1", "blocking", 5),
        ("SUGGEST-1", "suggestion", 9),
    ]
    assert read["verdict"] == "revise"
    started = cli("review", "cache.md", "--import", "review.md")
    assert "2 findings" in started.stderr
    assert cli_json("status")["handoffs"][0]["must_answer"] == ["BLOCK-1", "SUGGEST-1"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0", "not text"),
        (b"a\n" * 40_000, "lines"),
        (b"a\n" * 300_000, "lines"),
        (b"a" * 6_000_000, "5 MB"),
    ],
    ids=["empty", "binary", "many lines", "more lines", "too large"],
)
def test_what_cannot_be_a_review_is_refused_by_name(here, data, cause):
    (here / "review.md").write_bytes(data)
    result = cli("read", "review.md")
    assert (result.exit_code, result.stderr.startswith("Error: review.md: ")) == (2, True)
    assert cause in result.stderr
