"""Work past a chat is reviewed in shares, whose findings come together in one rebuttal."""

import random
import re
from pathlib import Path

import pytest

import sdp
from sdp.text.tokens import count_tokens
from tests.big_work.made import NONE, code, enclosed, finding, folder, prose, shown, start, texts, write
from tests.support import Desk, cli, edit

PASS = "VERDICT: pass"


def squeezed(texts):
    return "".join("".join(texts).split())


def ids(desk):
    return [handoff["id"] for handoff in desk.status["handoffs"]]


@pytest.mark.parametrize("seed", range(6))
def test_the_shares_hold_all_of_the_work_once_and_each_fits(here, seed):
    draw = random.Random(seed)
    makers = {
        "py": lambda size: code(0, size),
        "md": prose,
        "txt": lambda size: "包裹在仓库里等待三天。" * size * 20,
        "csv": lambda size: "1,2,3\n" * size * 100,
    }
    kinds = [draw.choice([*makers]) for _ in range(8)]
    files = {f"w/{n}.{kind}": makers[kind](draw.choice([1, 3, 30])) for n, kind in enumerate(kinds)}
    limit = draw.choice([1500, 2500])
    shares = texts(start(files, chat_tokens=limit))
    assert len(shares) > 1
    assert squeezed(map(shown, shares)) == squeezed(files.values())
    assert all(count_tokens(shown(text)) <= limit for text in shares)
    assert all(name in text for name in files for text in shares)


@pytest.mark.parametrize(
    ("files", "opens"),
    [
        (folder(), "import decimal"),
        ({"all.py": code(0, 120)}, "import decimal|def price"),
        ({"book.md": prose(100)}, "#"),
        ({"book.tex": re.sub(r"#+ (.*)", r"\\section{\1}", prose(100))}, r"\\section"),
    ],
)
def test_shares_are_cut_at_files_or_sections_and_say_what_they_are(here, files, opens):
    desk = start(files, chat_tokens=8000)
    shares = texts(desk)
    assert all(re.match(opens, body) for text in shares for _, body in enclosed(text))
    assert all(f"share {n} of {len(shares)}" in text for n, text in enumerate(shares, 1))
    assert [handoff["share"][0] for handoff in desk.status["handoffs"]] == [1, 2, 3, 4][: len(shares)]
    assert f"NEW chat with the reviewer's model, for share 1 of {len(shares)}" in desk.status["next"][0]
    assert desk.status["estimate"]["seats"][0]["pastes"] == len(shares) + 1


def test_findings_and_remarks_come_together_in_one_rebuttal_in_any_order(here):
    desk = start(folder(), chat_tokens=8000)
    first, second, third = desk.status["handoffs"]
    replies = [
        (third, finding("rate_110_5 * 5")),
        (first, "The first modules repeat one another.\n\n" + finding("rate_3_5 * 5")),
        (second, PASS),
    ]
    for handoff, body in replies:
        assert desk.project.submit(desk.wrap(body, handoff))["ok"]
    assert (desk.status["verdict"], desk.handoff["must_answer"]) == ("revise", ["BLOCK-1", "BLOCK-2"])
    assert [desk.point(id)["file"] for id in ("BLOCK-1", "BLOCK-2")] == ["src/m00.py", "src/m18.py"]
    assert "repeat one another" in desk.text
    desk.reply(
        "BLOCK-1: fixed. So.\nBLOCK-2: disputed. It is meant.\n" + edit("rate_3_5 * 5", "0", "src/m00.py")
    )
    desk.reply("BLOCK-1: resolved. Yes.\nBLOCK-2: withdrawn. Right.\n" + PASS)
    assert desk.status["state"] == "gate"


def test_each_of_the_authors_points_is_put_to_the_share_that_it_is_about(here):
    points = {"risks": ["price_115 overflows."], "questions": ["Is m09.py needed?"], "focus": ["Everything."]}
    desk = start(folder(), points, chat_tokens=8000)
    assert [h["must_answer"] for h in desk.status["handoffs"]] == [["FOCUS-1"], ["QUESTION-1"], ["RISK-1"]]
    assert all("price_115 overflows" in text for text in texts(desk))


def test_a_quote_is_placed_in_the_share_that_was_read(here):
    desk = start(folder(), chat_tokens=8000).reply(PASS, PASS)
    own = [label for label, _ in enclosed(desk.text)]
    assert desk.reply(finding("import decimal")).point("BLOCK-1")["file"] in own


def test_a_share_can_ask_for_the_others(here):
    assert "rate_119_19" in start(folder(), chat_tokens=8000, requests=0).reply("NEED: def price_119").text


def test_a_change_midway_keeps_the_shares_that_it_leaves_alone(here):
    desk = start(folder(), chat_tokens=8000).reply(finding("rate_3_5 * 5"))
    second, third = ids(desk)
    write({"src/m01.py": code(500, 2), "src/m19.py": code(600, 6), "src/new.py": code(700, 1)})
    desk.project.add("src")
    assert ids(desk)[0] == second
    assert third not in ids(desk)
    rest = "".join(map(shown, texts(desk)))
    assert [rest.count(f"def price_{n}(") for n in (3, 500, 60, 100, 600, 114, 700)] == [0, 1, 1, 1, 1, 0, 1]
    desk.reply(*[PASS] * len(ids(desk)))
    assert desk.handoff["must_answer"] == ["BLOCK-1"]


def test_a_new_limit_cuts_only_what_is_not_reviewed_yet(here):
    desk = start(folder())
    desk.project.set({"chat_tokens": 8000})
    read = shown(desk.text)
    desk.reply(PASS)
    for limit, count in [(3000, 5), (100_000, 1)]:
        desk.project.set({"chat_tokens": limit})
        assert len(ids(desk)) == count
        assert squeezed([read, *map(shown, texts(desk))]) == squeezed(folder().values())


def test_a_higher_limit_makes_the_review_whole_again(here):
    desk = start(folder(), chat_tokens=8000)
    desk.project.set({"chat_tokens": 100_000})
    assert [handoff["share"] for handoff in desk.status["handoffs"]] == [[]]
    assert "outline" not in desk.text


def test_a_note_an_undo_or_a_mode_switched_back_wastes_no_share(here):
    desk = start(folder(), chat_tokens=8000)
    before = ids(desk)
    desk.reply(PASS).project.undo()
    desk.project.note("Prices are in cents.")
    desk.project.set({"mode": "same-model"})
    assert all("at least 2 BLOCK" in text for text in texts(desk))
    desk.project.set({"mode": "full"})
    assert ids(desk) == before


def test_each_of_several_reviewers_reads_every_share(here):
    write(folder())
    desk = Desk(sdp.review("src", **NONE, reviewers=["one", "two"], settings={"chat_tokens": 8000}))
    seats = [(handoff["seat"], handoff["share"][0]) for handoff in desk.status["handoffs"]]
    assert sorted(seats) == [(seat, n) for seat in ("one", "two") for n in (1, 2, 3)]
    desk.reply(*[PASS] * 6)
    assert (desk.status["state"], desk.status["verdict"]) == ("gate", "pass")


def test_a_second_opinion_comes_in_shares_and_a_missed_share_makes_its_seat_absent(here):
    desk = start(folder(), chat_tokens=8000).reply(PASS, PASS, PASS)
    desk.project.ask("other")
    assert [handoff["share"] for handoff in desk.status["handoffs"]] == [[1, 3], [2, 3], [3, 3]]
    desk.reply(PASS)
    while desk.status["handoffs"]:
        assert cli("skip", desk.handoff["id"]).exit_code == 0
    assert [one["state"] for one in desk.status["reviewers"] if one["seat"] == "other"] == ["absent"]


def test_the_author_names_its_risks_from_openings_that_fit_one_chat(here):
    desk = start(folder(), {}, chat_tokens=8000)
    assert desk.handoff["kind"] == "generate"
    assert count_tokens(desk.text) < 8000
    assert len(enclosed(desk.text)) > 2


def test_too_many_shares_are_refused_before_anything_is_made(here):
    with pytest.raises(sdp.InputError, match="the most is 200"):
        start({"rows.csv": "1,2,3\n" * 150_000}, chat_tokens=1000)
    assert not list(here.glob("workspace/*/dialogue"))


def test_a_huge_source_file_is_cut_above_a_definitions_comment(here):
    parts = (f"# About {n}\ndef step_{n}(row):\n" + "    row = row.next_one()\n\n" * 40 for n in range(1100))
    (here / "steps.py").write_text("\n".join(parts), encoding="utf-8")
    shares = sdp.review("steps.py", once=True).status()["handoffs"]
    texts = [Path(share["path"]).read_text("utf-8") for share in shares]
    assert len(texts) > 1
    assert all(re.search(r"BEGIN \w+ steps\.py:\d+-\d+\n# About \d+\ndef step_", text) for text in texts)
    assert all(re.search(r"\n  \d+-\d+ def step_\d+\n", text) for text in texts)


def test_each_share_outlines_the_sections_that_other_shares_hold(here):
    chapters = {f"Chapter {name}": f"The {name} parcel waits. " * 600 for name in ("red", "green", "blue")}
    book = "".join(f"# {title}\n\n{text}\n\n" for title, text in chapters.items())
    shares = texts(start({"book.md": book}, chat_tokens=8000))
    assert len(shares) > 1
    for text in shares:
        assert any(title not in shown(text) for title in chapters)
        assert all(title in text for title in chapters)
