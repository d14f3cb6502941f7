"""Several reviewers together with shares, a second review, and projects that the first release stored."""

import sdp
from tests.contract.stored import HERE, unpack
from tests.puppet import fill
from tests.reviewers.table import ANSWERS, STALE, STALE_TOO, Table, review
from tests.support import DESIGN


def test_each_seat_reviews_every_share_and_counts_once(here):
    for name in ("a", "b", "c"):
        text = "".join(f"Rule {n} of part {name} holds for each order.\n" for n in range(150))
        (here / f"{name}.md").write_text(text, encoding="utf-8")
    table = Table(sdp.review(".", once=True, reviewers=["ann", "bob", "cy"], settings={"chat_tokens": 4000}))
    shares = table.waiting.count(("ann", "review"))
    assert shares > 1
    assert len(table.waiting) == 3 * shares

    table.project.submit(fill(table.project.next(to=table.of("cy")["id"])["text"], counts={"BLOCK": 1}))
    table.project.skip("cy")
    assert len(table.waiting) == 2 * shares
    while table.waiting:
        assert table.project.submit(fill(table.text))["ok"]

    assert [(one["seat"], one["state"]) for one in table.status["reviewers"]] == [
        ("ann", "reviewed"),
        ("bob", "reviewed"),
        ("cy", "absent"),
    ]
    assert (table.status["verdict"], table.findings) == ("revise", {"BLOCK-1": ["cy"]})


def test_in_a_second_review_one_seat_cannot_withdraw_what_another_raised_too(here):
    table = Table(sdp.review("cache.md", once=True, reviewers=["ann", "bob"]))
    table.say(ann=review(STALE).removeprefix(ANSWERS), bob=review(STALE_TOO).removeprefix(ANSWERS))
    (here / "cache.md").write_text(f"{DESIGN}\nReads take the row lock.\n", encoding="utf-8")
    sdp.review("cache.md", again=True)
    table.say(ann="BLOCK-1: withdrawn. The lock settles it.\nVERDICT: pass", bob="VERDICT: pass")
    assert (table.project.gate()["blocking"], table.status["verdict"]) == (["BLOCK-1"], "revise")


def test_a_stored_review_takes_a_second_opinion(here):
    table = Table(unpack(HERE / "format-1/long-review.zip", here / "stored"))
    before = table.findings
    table.project.ask("bob")
    assert table.project.submit(fill(table.text_of("bob"), counts={"BLOCK": 1}))["ok"]
    assert table.findings == {**before, "BLOCK-2": ["bob"]}
    assert [one["seat"] for one in table.status["reviewers"]] == ["reviewer", "bob"]
    assert table.waiting == [("reviewer", "check")]
