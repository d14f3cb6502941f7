import pytest

from sdp.model.work import Work
from sdp.work.compare.quotes import Place, QuoteIndex

DOC = """# Cache

On a write we **delete the `key`**, then
commit. It's the [usual order](https://example.com/a) — mostly.

- First step
- Second step

| TTL | 600 |

先删除缓存，
再提交。
if size > limit - 1:
    # Stale reads are
    # accept-
    # able here.
"""


@pytest.mark.parametrize(
    ("quote", "line"),
    [
        ('"delete the key, then commit."', 3),
        ("“it’s the usual order - mostly”", 4),
        ("On a write … usual order [...] mostly", 3),
        ("...then commit...", 3),
        ("\\*\\*delete&#x20;the\u00a0key\\*\\*", 3),
        ("> then\n> commit", 3),
        ("First step Second step", 6),
        ("- First step - Second step", 6),
        ("TTL 600", 9),
        ("「删除缓存,再提交」", 11),
        ("+if size > limit - 1:", 13),
        ("Stale reads are acceptable here", 14),
    ],
)
def test_a_quote_is_found_whatever_its_form(quote, line):
    assert QuoteIndex(Work({"other.md": "x", "a.md": DOC})).find(quote) == Place("a.md", line, False)


@pytest.mark.parametrize(
    "quote",
    ["", '"..."', "commit, then delete", "mostly ... On a write", "size >= limit", "limit + 1", "TTL 60 s"],
)
def test_other_words_or_operators_are_not_the_passage(quote):
    index = QuoteIndex(Work({"a.md": DOC}))
    assert (index.find(quote), index.holds(quote)) == (None, False)


def test_a_quote_from_a_diff_finds_its_side_and_prefers_a_changed_line():
    base = {"a.py": "save()\ncheck()\nx = 1\n"}
    index = QuoteIndex(Work({"a.py": "save()\nx = 2\nsave()\n"}, base=base, diff_base="abc"))
    assert index.find("save()") == Place("a.py", 3, False)
    assert index.find("@@ -1,3 +1,3 @@\n-x = 1\n+x = 2\n+save()") == Place("a.py", 2, False)
    assert index.find("-check()\n-x = 1") == Place("a.py", 2, True)
    assert not index.holds("check()")
    assert index.holds("x = 2")


TWO_FILES = {
    "src/a.py": "cost = total_cost\nx = f(total) + 1\nsave(total)\nsave(total)\n",
    "lib/b.py": "# save(total) comes last\ntotal\nsave(total)\n",
    "文档 1.md": "先保存。\nsave(total)\n",
}


@pytest.mark.parametrize(
    ("quote", "finding", "places"),
    [
        ("total", "", ["lib/b.py:2"]),
        ("total", "In a.py it is unset", ["src/a.py:2", "src/a.py:3", "src/a.py:4"]),
        ("save(total)", "", ["src/a.py:3", "src/a.py:4", "lib/b.py:3", "文档 1.md:2"]),
        ("save(total)", "b.py saves too early", ["lib/b.py:3"]),
        ("save(total)", "Unlike b.py, `src/a.py:4` saves twice", ["src/a.py:4"]),
        ("save(total)", "In src\\a.py, on lines 4-9", ["src/a.py:4"]),
        ("save(total)", "a.py#L7 saves twice", ["src/a.py:4"]),
        ("save(total)", "a.py第4行重复保存", ["src/a.py:4"]),
        ("save(total)", "见文档 1.md", ["文档 1.md:2"]),
        ("save(total)", "The comment in b.py:1 is wrong", ["lib/b.py:1"]),
        ("cost = total_cost", "b.py needs it", ["src/a.py:1"]),
    ],
)
def test_a_quote_stands_where_the_finding_says_and_else_on_a_whole_match(quote, finding, places):
    found = QuoteIndex(Work(TWO_FILES)).best_places(quote, finding)
    assert [f"{place.file}:{place.line}" for place in found] == places


def test_a_removed_line_goes_before_a_longer_one_that_took_its_place():
    work = Work(
        {"a.py": "x = 1\nreturn total_cost\n"}, base={"a.py": "return total\nx = 1\n"}, diff_base="abc"
    )
    assert QuoteIndex(work).find("return total") == Place("a.py", 1, True)


@pytest.mark.parametrize(
    ("quote", "line"),
    [
        ("Main results (EM % ± 95% CI", 2),
        ("DW-Bench beats Spider at τ=0", 3),
        (r"\textbf{DW-Bench} beats Spider at", 3),
        ("DW-Bench loses to Spider", None),
    ],
)
def test_latex_may_be_quoted_as_it_reads_in_print(quote, line):
    source = "\n".join(
        [
            r"\section{Results}",
            r"\caption{Main results (EM~\% $\pm$ 95\% CI)}",
            r"\textbf{DW-Bench} beats Spider~\cite{yu2018} at $\tau{=}0$.",
        ]
    )
    assert QuoteIndex(Work({"a.tex": source})).find(quote) == (line and Place("a.tex", line))
    assert QuoteIndex(Work({"a.md": source})).find(quote) is None


@pytest.mark.parametrize(
    ("quote", "line"),
    [
        ("Loyd took credit", 1),
        ("Loyd[1] took credit", 1),
        ("is online. It is free, they say", 2),
        ("10⁶ cells of CO2 a m² on May 31st", 3),
        ("10^6 cells", 3),
        ("10⁵ cells", None),
        ("10 cells", None),
        ("a m³ on May", None),
    ],
)
def test_a_quote_from_a_docx_may_leave_out_references_and_markup_but_no_power(quote, line):
    text = (
        "Loyd^{[1]} took credit.\nIt is online.^{7,8} It is free[footnote 2], they say.\n"
        "Some 10^{6} cells of CO_{2} a m^{2} on May 31^{st}.\n"
    )
    assert QuoteIndex(Work({"a.docx": text})).find(quote) == (line and Place("a.docx", line))
