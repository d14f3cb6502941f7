"""Findings about one fault are joined, never two faults, and the person can undo it."""

import pytest

import sdp
from tests.reviewers.table import (
    FIXED,
    LIFETIME,
    OUTAGE,
    STALE,
    STALE_THREE,
    STALE_TOO,
    Table,
    checked,
    review,
)
from tests.support import cli


def test_the_author_answers_once_and_reads_every_reviewers_words(three):
    three.say(ann=review(STALE), bob=review(STALE_TOO), cy=review(LIFETIME))
    assert three.handoff["must_answer"] == ["BLOCK-1", "BLOCK-3"]
    assert all(line in three.text for line in (STALE + "\n" + STALE_TOO).replace('"', "").splitlines())
    assert "[2 of 3]" in cli("status").output
    assert three.point("BLOCK-2")["id"] == "BLOCK-1"
    assert STALE_TOO.split("\n")[0] in three.project.sarif()["runs"][0]["results"][0]["message"]["text"]


def test_the_higher_severity_stands(two):
    two.say(ann=review(suggest=[STALE]), bob=review(STALE_TOO))
    assert two.findings == {"BLOCK-1": ["bob", "ann"]}
    assert [one["id"] for one in two.point("BLOCK-1")["joined"]] == ["SUGGEST-1"]


def test_two_faults_on_one_quoted_line_stay_apart(two):
    assert len(two.say(ann=review(STALE), bob=review(OUTAGE)).findings) == 2


LINE = '\nQuote: "delete the key, then commit"\n'
SCRIPT = """
Reproducer:
```python
import shop.cache, shop.prices, threading, traceback
try:
    store = shop.cache.open_store(host="localhost", port=6379, pool=threading.local())
    shop.prices.update(store, item="boots", amount=120, currency="EUR", region="north", retries=3)
except Exception as error:
    traceback.print_exc(); print("REPRODUCED")
```"""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            f"The wait after this step is too short{LINE}Why: Nobody measured that wait.\nFix: Measure it.",
            f"The wait after this step is too long{LINE}Why: Nobody measured that wait.\nFix: Measure it.",
        ),
        (
            f"A failed delete is never handled or logged{LINE}Why: Redis errors reach the merchant.",
            f"A failed commit is never handled or logged{LINE}Why: Database errors reach each buyer.",
        ),
        (f"Missing check{LINE}", f"Missing check for permissions of the caller{LINE}"),
        (
            f"It hangs{LINE}Why: No timeout.{SCRIPT}",
            f"Prices round wrongly{LINE}Why: Cents get lost.{SCRIPT}",
        ),
    ],
    ids=["one word exchanged", "another part of the quote", "too few words", "the same script"],
)
def test_two_faults_in_nearly_the_same_words_stay_apart(two, one, other):
    assert len(two.say(ann=review(one), bob=review(other)).findings) == 2


def test_the_same_words_about_another_place_stay_apart(two):
    elsewhere = STALE.replace(
        "On a price change we delete the key, then commit.", "Entries live for ten minutes."
    )
    assert len(two.say(ann=review(STALE), bob=review(elsewhere)).findings) == 2


def test_what_one_reviewer_raised_apart_stays_apart(two):
    two.say(ann=review(STALE, STALE_THREE), bob=review(STALE_TOO))
    assert sorted(two.findings.values()) == [["ann"], ["ann", "bob"]]


def test_chinese_findings_are_joined_by_their_complaint_too(three):
    quote = '\nQuote: "delete the key, then commit"\nWhy: '
    three.say(
        ann=review(f"先删缓存再提交会让旧价格回填{quote}删除和提交之间，并发读请求会读到旧价格并写回缓存。"),
        bob=review(f"并发读请求会把旧价格写回缓存{quote}先删缓存再提交，两步之间的读请求读到旧价格并回填。"),
        cy=review(f"没有说明缓存服务宕机时怎么办{quote}删除调用超时后，写请求会一直挂起，商家无法保存。"),
    )
    assert three.findings == {"BLOCK-1": ["ann", "bob"], "BLOCK-3": ["cy"]}


def test_the_person_takes_one_out_or_parts_them_all_and_can_undo_that(three):
    rebut = three.say(ann=review(STALE), bob=review(STALE_TOO), cy=review(STALE_THREE)).handoff["id"]
    assert cli("unjoin", "block-3").exit_code == 0
    assert three.findings == {"BLOCK-1": ["ann", "bob"], "BLOCK-3": ["cy"]}
    three.project.undo()
    three.project.unjoin("BLOCK-1")
    assert (three.handoff["id"], three.handoff["must_answer"]) == (rebut, ["BLOCK-1", "BLOCK-2", "BLOCK-3"])
    with pytest.raises(sdp.IllegalMove, match="not a joined or dropped finding"):
        three.project.unjoin("BLOCK-1")


def test_a_finding_that_is_parted_at_the_gate_blocks_until_it_has_its_own_answer(two):
    two.say(ann=review(STALE), bob=review(STALE_TOO), author=FIXED).say(ann=checked(b1="resolved"))
    two.project.unjoin("BLOCK-2")
    gate = two.project.gate()
    assert (gate["blocking"], gate["verdict"]) == (["BLOCK-2"], "revise")
    two.project.reject(note="Answer bob.")
    assert two.handoff["must_answer"] == ["BLOCK-2"]


def test_a_suggestion_that_is_parted_during_the_check_still_reaches_the_author(two):
    two.say(ann=review(STALE), bob=review(suggest=[STALE_TOO]), author=FIXED).project.unjoin("SUGGEST-1")
    assert two.say(ann=checked(b1="resolved")).handoff["must_answer"] == ["SUGGEST-1"]


def saved(here, **texts):
    for name, text in texts.items():
        (here.parent / f"{name}.md").write_text(text, encoding="utf-8")
    return [here.parent / f"{name}.md" for name in texts]


def test_each_import_is_a_reviewer(here):
    files = saved(
        here,
        gpt=f"## Blocking\n\n### 1. {STALE}\n\n### 2. {LIFETIME}\n\nVERDICT: revise",
        gemini=f"## Blocking\n\n### 1. {STALE_TOO}",
        qwen="VERDICT: pass",
    )
    assert cli("review", "cache.md", *(word for file in files for word in ("--import", file))).exit_code == 0
    table = Table(sdp.Project())
    assert table.findings == {"BLOCK-1": ["gpt", "gemini"], "BLOCK-2": ["gpt"]}
    assert table.status["verdict"] == "revise"
    assert (
        "The review by gemini gives no verdict, which does not count as agreement."
        in table.status["warnings"]
    )


def test_imports_with_no_quote_are_joined_only_if_they_name_one_thing(here):
    def finding(name, verb):
        why = (
            f"A concurrent reader misses before the commit, loads the old row and {verb} it for ten minutes."
        )
        return f"## Blocking\n\n### 1. `{name}` lets a stale price back into the cache\n{why}"

    files = saved(
        here, a=finding("set_price", "keeps"), b=finding("set_price", "caches"), c=finding("purge", "holds")
    )
    table = Table(sdp.review("cache.md", import_review=files))
    assert table.findings == {"BLOCK-1": ["a", "b"], "BLOCK-3": ["c"]}


def test_an_import_and_a_reviewer_go_together_and_the_reviewer_is_blind(here):
    table = Table.seat(
        "bob", import_review=saved(here, bob=f"## Blocking\n\n### 1. {STALE}\n\nVERDICT: revise")
    )
    assert "stale price back" not in table.text
    assert table.say(bob=review()).findings == {"BLOCK-1": ["bob-2"]}
    assert (table.status["verdict"], table.waiting) == ("revise", [("author", "rebut")])


def test_one_review_in_two_files_is_not_two_reviewers(here):
    with pytest.raises(sdp.InputError, match="given twice"):
        sdp.review(
            "cache.md",
            import_review=saved(here, a=f"## Blocking\n\n### 1. {STALE}", b=f"## Blocking\n\n### 1. {STALE}"),
        )
