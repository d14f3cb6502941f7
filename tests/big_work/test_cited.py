"""Rebut and check carry what is cited or edited, list the rest, and can ask for it."""

import re
import subprocess

import pytest

import sdp
from tests.big_work.made import (
    NONE,
    code,
    enclosed,
    finding,
    folder,
    function,
    prose,
    section,
    shown,
    start,
    write,
)
from tests.support import ANSWERS, THREE, Desk, edit

LINE = "total += rate_70_5 * 5"
RULE = "Rule 70-5 says that a parcel waits 5 days."
FIXED = "BLOCK-1: fixed. It is right now.\n"
PLAIN = prose(100).replace("## ", "").replace("# ", "")
WORKS = {
    "folder": (folder(), "src/m11.py", LINE, function(70)),
    "source file": ({"all.py": code(0, 120)}, "all.py", LINE, function(70)),
    "markdown": ({"book.md": prose(100)}, "book.md", RULE, section(70)),
    "plain text": ({"book.txt": PLAIN}, "book.txt", RULE, section(70)[3:]),
    "one long line": ({"book.txt": " ".join(PLAIN.split())}, "book.txt", RULE, RULE),
}


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(("files", "name", "quote", "around"), WORKS.values(), ids=WORKS)
def test_rebut_and_check_carry_the_cited_section_and_little_else(here, files, name, quote, around, lang):
    desk = start(files, lang=lang)
    assert len(desk.text) > sum(map(len, files.values()))
    desk.reply(finding(quote))
    assert around.strip() in shown(desk.text)
    assert len(shown(desk.text)) < 8000
    assert all(other in desk.text for other in files)
    new = quote.replace(" 5", " 6")
    desk.reply(FIXED + edit(quote, new, enclosed(desk.text)[-1][0]))
    assert around.strip().replace(quote, new) in shown(desk.text)
    assert len(desk.text) < 20_000
    assert desk.project.work()["files"] == files | {name: files[name].replace(quote, new)}


@pytest.mark.parametrize(("files", "settings"), [(folder(8, 6), {}), (folder(), {"whole_chars": 100_000})])
def test_small_work_goes_whole(here, files, settings):
    desk = start(files, **settings).reply(finding("total += rate_7_5 * 5"))
    assert dict(enclosed(desk.text)) == {name: text[:-1] for name, text in files.items()}
    assert "outline" not in desk.text


@pytest.mark.parametrize(
    ("files", "quote", "why", "wanted"),
    [
        (folder(), LINE, "But `price_31` rounds first.", "rate_31_9"),
        (folder(), LINE, "See m03.py:30 and m17.py.", "rate_19_3 rate_104_2"),
        ({"all.py": code(0, 120)}, LINE, "price_20() needs decimal.", "rate_20_19 decimal"),
        ({"book.md": prose(100)}, RULE, "Section 12 says otherwise.", "12-19"),
        ({"book.md": prose(100)}, RULE, 'Yet "Rule 33-2 says that a parcel".', "33-19"),
        ({"book.md": prose(100) + "Zeppelins moor at dawn.\n"}, "not there", "No zeppelins by day.", "dawn"),
    ],
)
def test_what_a_finding_only_speaks_of_comes_too(here, files, quote, why, wanted):
    text = shown(start(files).reply(finding(quote, why)).text)
    assert all(word in text for word in wanted.split())
    assert len(text) < 16_000


def test_the_check_follows_a_quote_that_moved_and_sees_an_edit_elsewhere(here):
    desk = start({"all.py": code(0, 120)}).reply(finding(LINE))
    added = "".join(f"LIMIT_{n} = {n}\n" for n in range(300))
    desk.reply(FIXED + edit("    return total  # end of 9\n", f"    return total\n\n\n{added}", "all.py"))
    assert all(part in shown(desk.text) for part in (function(70).strip(), "rate_9_0", "LIMIT_299"))
    desk.reply("BLOCK-1: unresolved. The line is as it was.\nVERDICT: revise")
    assert all(part in shown(desk.text) for part in (LINE, "LIMIT_299"))


def test_every_range_of_the_outline_opens_with_its_heading(here):
    desk = start({"book.md": prose(100)}).reply(finding(RULE))
    entries = re.findall(r"(?m)^  (\d+)-\d+ (#.*)", desk.text)
    assert len(entries) > 50
    assert all(prose(100).split("\n")[int(line) - 1] == title for line, title in entries)


def test_the_outline_of_very_many_files_stays_short_and_counts_them_all(here):
    files = {f"src/p{n % 7}/a_rather_long_name_{n}.py": f"VALUE_{n} = {n}\n" * 9 for n in range(400)}
    text = start(files).reply(finding("VALUE_77 = 77")).text
    outline = "\n".join(re.findall(r"(?m)^src/p\d/: .*", text))
    assert len(text) < 8000
    assert outline.count(".py") + sum(map(int, re.findall(r"\+(\d+)", outline))) == 400


@pytest.mark.parametrize("settings", [{}, {"requests": 0, "request_chars": 500}])
def test_what_was_held_back_is_served_whatever_the_settings(here, settings):
    desk = start(folder(), **settings).reply(finding(LINE))
    assert "NEED: PATH" in desk.text
    for need, wanted in [
        ("src/m02.py", code(12, 6)),
        ("def price_99", function(99)),
        ("m04.py:4-9", "rate_24_4"),
    ]:
        assert wanted.strip() in desk.reply(f"NEED: {need}").text
    desk.reply(FIXED + edit("rate_99_1 * 1", "rate_99_1 * 2", "src/m16.py"))
    assert "rate_50_3" in desk.reply("NEED: uses rate_50_3").text.split("BEGIN")[-1]


def git(*args):
    subprocess.run(["git", "-c", "user.name=T", "-c", "user.email=t@example.invalid", *args], check=True)


@pytest.fixture
def change(here):
    """A diff that changes a line in every function, and deletes a file."""
    files = folder(20, 12) | {"src/old.py": code(900, 2), "other.py": "OUTSIDE = 1\n"}
    write(files)
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "Begin")
    write({name: text.replace("* 5\n", "* 50\n") for name, text in files.items()})
    (here / "src/old.py").unlink()
    return Desk(sdp.review(diff="HEAD", **NONE, settings={"requests": 0}))


def test_a_diff_shows_the_cited_hunks_and_serves_the_others_but_nothing_beyond(change):
    change.reply(finding(f"{LINE}0"))
    assert f"+    {LINE}0" in shown(change.text)
    assert "rate_200_5" not in change.text
    change.reply("NEED: src/m16.py:190-220\nNEED: src/old.py\nNEED: other.py")
    assert "-    total += rate_200_5 * 5\n" in change.text
    assert "-def price_901" in change.text
    assert "OUTSIDE" not in change.text
    assert "nothing else is given" in change.text


@pytest.mark.parametrize("quote", ["def price_901(total):", "total += rate_70_15 * 15"])
def test_a_quote_of_removed_lines_or_from_outside_the_hunks_is_shown(change, quote):
    assert quote in shown(change.reply(finding(quote)).text)


def test_a_file_that_was_seen_in_part_is_never_replaced_whole(here):
    desk = start({"all.py": code(0, 120)}).reply(finding(LINE))
    whole = FIXED + f"SDP-WORK: all.py\n{function(70)}\nSDP-WORK-END"
    assert desk.refused(whole) == desk.refused(whole.replace("right", "good")) == ["bad_edit"]
    assert "only part of all.py" in desk.text


def test_a_file_that_was_served_in_full_may_be(here):
    desk = start(folder()).reply(finding(LINE), "NEED: src/m02.py")
    desk.reply(FIXED + f"SDP-WORK: src/m02.py\n{code(12, 7)}\nSDP-WORK-END")
    assert "price_18" in desk.project.work()["files"]["src/m02.py"]


def test_a_passage_that_stands_once_in_what_was_shown_needs_no_repair(here):
    text = code(0, 120).replace("rate_70_6 * 6", "tax()").replace("rate_10_6 * 6", "tax()")
    desk = start({"all.py": text}).reply(finding(LINE))
    taken = desk.project.submit(desk.wrap(FIXED + edit("tax()", "vat()", "all.py")))
    assert "the one that was shown" in " ".join(taken["notices"])
    assert desk.project.work()["files"]["all.py"] == "vat()".join(text.rsplit("tax()", 1))


def test_a_secret_in_what_was_held_back_is_not_served(here):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    desk = start(folder() | {"src/keys.py": f'TOKEN = "{token}"\n'}, allow_secrets=True).reply(finding(LINE))
    desk.project.set({"allow_secrets": False})
    assert "Withheld" in desk.reply("NEED: src/keys.py").text
    assert token not in desk.text


def numbered_rows(here):
    (here / "rows.txt").write_text(
        "".join(f"Row {n} is as it is.\n" for n in range(1, 901)), encoding="utf-8"
    )
    desk = Desk(sdp.review("rows.txt", **THREE, settings={"whole_chars": 2000, "chat_tokens": 6000}))
    return desk.reply(f"{ANSWERS}BLOCK-1: Wrong\nQuote: Row 20 is as it is.\nVERDICT: revise")


def test_the_room_of_a_request_is_told_and_not_spent_on_what_was_shown(here):
    desk = numbered_rows(here)
    assert "at most 6,000 characters, about 150 lines" in desk.text
    first = desk.reply("NEED: rows.txt").text
    second = desk.reply("NEED: rows.txt:1-900").text
    assert ("Row 20 is" in first, "Row 300 is" in first) == (False, True)
    assert ("Row 300 is" in second, "Row 600 is" in second) == (False, True)


def test_a_check_that_no_chat_holds_says_so(here):
    desk = numbered_rows(here)
    assert desk.status["warnings"] == []
    more = "".join(f"New row {n} was added.\n" for n in range(1200))
    desk.reply("BLOCK-1: fixed. More rows.\n" + edit("Row 20 is as it is.", more, "rows.txt"))
    assert "a chat is set to hold 6,000" in " ".join(desk.status["warnings"])
