"""What an edit of a docx's text does to the file."""

import io
import random
import re
import zipfile

import pytest

from sdp.work.documents.reading import document_text
from sdp.work.tracked.redline import Redline
from tests.tracked.word import NAME, W, accepted, comments, field, p, parts, root, run, save, settled, table

pytestmark = pytest.mark.usefixtures("here")

BOLD, RAISED = "<w:b/>", '<w:vertAlign w:val="superscript"/>'
MATH = "<m:oMath><m:r><m:t>x+1</m:t></m:r></m:oMath>"
NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
ANN = 'w:author="Ann" w:date="2020-01-01T00:00:00Z"'
CITED = field("CITATION Kay", "(Kay 2001)")
RESTYLED = p("Restyled.", style="Heading1").replace(
    "</w:pPr>", f'<w:pPrChange w:id="1" {ANN}><w:pPr/></w:pPrChange></w:pPr>'
)
LONG = "The second sentence is long enough to be known again."


def link(text):
    return f'<w:hyperlink w:anchor="top">{run(text)}</w:hyperlink>'


def change(data, *pairs):
    """The file with these replacements in it, and why any was refused. Rejecting must give the original."""
    old = new = document_text(data, NAME)
    for before, after in pairs:
        assert old.count(before) == 1, old
        new = new.replace(before, after)
    redline = Redline(data, old, new)
    result = redline.write("2026-01-01T00:00:00Z", lambda change, reason: [reason or "made"])
    assert settled(result, "del") == settled(data, "del")
    ids = [one.get(W + "id") for one in root(result).iter(W + "ins", W + "del", W + "rPrChange")]
    assert len(ids) == len({*ids})
    return result, [reason for _, reason in redline.by_hand()]


MADE = {
    "across runs": (
        [p("Keep for a ", run("who", BOLD), run("le day", BOLD), " or so.")],
        ("whole day", "single hour"),
        ["Keep for a {b}single hour{} or so."],
    ),
    "around formatting": (
        [p("Use the ", run("old", BOLD), " key now.")],
        ("Use the old key now", "Drop any old lock today"),
        ["Drop any {b}old{} lock today."],
    ),
    "a power": (
        [p("Some 10", run("6", RAISED), " cells")],
        ("{6}", "{5} live"),
        ["Some 10{superscript}5{} live cells"],
    ),
    "a new index": ([p("Less gas.")], ("gas", "CO_{2} & <more>"), ["Less CO{subscript}2{} & <more>."]),
    "tabs and breaks": (
        [p("<w:r><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t></w:r>")],
        ("a\tb<br>c", "a<br>b\tc"),
        ["a\nb\tc"],
    ),
    "Chinese": (
        [p("缓存", run("十分钟", BOLD), "后失效。")],
        ("十分钟", "五分钟"),
        ["缓存{b}五分钟{}后失效。"],
    ),
    "the second of two alike": (
        [p("Same words."), p("Between."), p("Same words.")],
        ("Between.\n\nSame", "Between.\n\nOther"),
        ["Same words.", "Between.", "Other words."],
    ),
    "cells": (
        [table(("a", "1"), ("b", "")), p("End")],
        ("1 |\n| b |  |", "2 |\n| b | 3 |"),
        ["a", "2", "b", "3", "End"],
    ),
    "before spaces at the end": ([p("To do:  ")], ("do:", "do: all."), ["To do: all.  "]),
    "after a field": ([p("As shown ", CITED)], ("2001)", "2001), twice."), ["As shown (Kay 2001), twice."]),
    "beside an equation": ([p("Let ", MATH, " be odd.")], ("odd", "even"), ["Let  be even."]),
    "in a link": ([p("See ", link("the old page"))], ("old", "new"), ["See the new page"]),
    "in another's insertion": (
        [
            p(
                "It ",
                f'<w:ins w:id="1" {ANN}>{run("is very slow")}</w:ins>',
                f'<w:del w:id="2" {ANN}><w:r><w:delText>!</w:delText></w:r></w:del>',
            )
        ],
        ("very", "quite"),
        ["It {ins by Ann}is {}quite{ins by Ann} slow{del by Ann}!"],
    ),
    "in another's formatting": (
        [p(run("one two three", f'<w:b/><w:rPrChange w:id="1" {ANN}><w:rPr/></w:rPrChange>'))],
        ("two", "2"),
        ["{b rPrChange}one {b}2{b rPrChange} three"],
    ),
    "a new section": (
        [p("Aims", style="Heading1"), p("To sell more.")],
        ("more.", "more.\n\n# Costs\nThey are low."),
        ["<Heading1>Aims", "To sell more.", "<Heading1>Costs", "They are low."],
    ),
    "a paragraph at the top": (
        [p("Body.")],
        ("Body.", "Summary first.\n\nBody."),
        ["Summary first.", "Body."],
    ),
    "after a style that the file lacks": (
        [p("Body.", style="Unknown"), p("Next", style="Heading1")],
        ("Body.", "Body.\n\nMore."),
        ["<Unknown>Body.", "More.", "<Heading1>Next"],
    ),
    "before an empty line": (
        [p("Body."), "<w:p/>", p("Next", style="Heading1")],
        ("Body.", "Body.\n\nMore."),
        ["Body.", "More.", "", "<Heading1>Next"],
    ),
    "at the end": ([p("Body.")], ("Body.", "Body.\n\nMore.\nAnd more."), ["Body.", "More.", "And more."]),
    "after a paragraph with some bold": (
        [p("Plain one, ", run("bold and long", BOLD), ", plain two."), p("Next", style="Heading1")],
        ("two.", "two.\n\nMore."),
        ["Plain one, {b}bold and long{}, plain two.", "More.", "<Heading1>Next"],
    ),
    "a bullet": (
        [p("One", style="ListBullet"), p("Next", style="Heading1")],
        ("- One", "- One\n- Two"),
        ["<ListBullet>One", "<ListBullet>Two", "<Heading1>Next"],
    ),
    "a clause, with the later ones renumbered": (
        [p("Pay now", style="ListNumber"), p("Ship later", style="ListNumber")],
        ("2. Ship", "2. Inspect the goods\n\n3. Ship"),
        ["<ListNumber>Pay now", "<ListNumber>Inspect the goods", "<ListNumber>Ship later"],
    ),
    "a paragraph goes": (
        [p("Stay."), p("Go away.", style="ListBullet"), p("Next", style="Heading1")],
        ("- Go away.\n\n", ""),
        ["Stay.", "<Heading1>Next"],
    ),
    "two paragraphs go before a table": (
        [p("Stay."), p("Go away."), p("Leave too."), table(("a", "1")), p("End")],
        ("Go away.\n\nLeave too.\n\n", ""),
        ["Stay.", "a", "1", "End"],
    ),
    "the last paragraph goes, and another comes": (
        [p("Stay."), p("Go away.", style="ListBullet"), p("Leave too.", style="ListBullet")],
        ("Stay.\n\n- Go away.\n\n- Leave too.", "Stay.\n\nNew one.\n\n- Go away."),
        ["Stay.", "New one.", "<ListBullet>Go away."],
    ),
    "a split": (
        [p("First part here. Then ", run("bold", BOLD), " words follow ", CITED)],
        ("here. Then", "here.\n\nThen"),
        ["First part here.", "Then {b}bold{} words follow (Kay 2001)"],
    ),
    "a join": (
        [p("First part here."), "<w:p/>", p("Then ", run("bold", BOLD), " words.")],
        ("here.\n\nThen", "here. Then"),
        ["First part here. Then {b}bold{} words."],
    ),
}


@pytest.mark.parametrize(("blocks", "pair", "wanted"), MADE.values(), ids=MADE)
def test_accepting_gives_the_edit_with_the_formatting_around_it(blocks, pair, wanted):
    result, refused = change(save(*blocks), pair)
    assert (accepted(result), refused) == (wanted, [])
    assert {text for text, _ in comments(result)} == {"made"}


REFUSED = {
    "in an equation": ([p("Let ", MATH, " be odd.")], ("x + 1", "x + 2"), "equation"),
    "a new equation": ([p("Let it be odd.")], ("it", "$n^2$"), "equation"),
    "across a field": ([p("As shown ", CITED, " before.")], ("shown (Kay 2001)", "said"), "field"),
    "inside a field": ([p("As shown ", CITED, " before.")], ("Kay ", "Kay et al. "), "field"),
    "a new row": ([table(("a", "1")), p("End")], ("1 |", "1 |\n| b | 2 |"), "table"),
    "a lost row": ([table(("a", "1"), ("b", "2")), p("End")], ("\n| b | 2 |", ""), "table"),
    "a new column": ([table(("a", "1")), p("End")], ("1 |", "1 | x |"), "table"),
    "a new note": ([p("A claim.")], ("claim.", "claim.[footnote 1]"), "object"),
    "an address": ([p("See ", link("www.a.example"))], ("www.a", "www.b"), "link"),
    "a heading's rank": ([p("Aims", style="Heading1"), p("Text.")], ("# Aims", "## Aims"), "layout"),
    "a heading between tables": (
        [table(("a", "1")), p("Costs", style="Heading1"), table(("b", "2")), p("End")],
        ("# Costs\n\n", ""),
        "layout",
    ),
    "a heading before a table": (
        [p("Costs", style="Heading1"), table(("b", "2")), p("End")],
        ("# Costs\n\n", ""),
        "layout",
    ),
    "a paragraph that another restyled": ([RESTYLED, p("End")], ("# Restyled.\n\n", ""), "layout"),
    "the paragraph above that": ([p("Go.", style="ListBullet"), RESTYLED], ("- Go.\n\n", ""), "layout"),
    "a clause that shifts the next": (
        [p("Pay now", style="ListNumber"), p("Ship later", style="ListNumber")],
        ("Pay now", "Pay now\n\n2. Inspect the goods"),
        "check",
    ),
    "half a move": (
        [p(LONG + " ", CITED), p("Middle."), p("More in the middle."), p("End.")],
        (
            f"{LONG} (Kay 2001)\n\nMiddle.\n\nMore in the middle.",
            f"Middle.\n\nMore in the middle.\n\n{LONG} (Kay 2001)",
        ),
        "field",
    ),
}


@pytest.mark.parametrize(("blocks", "pair", "reason"), REFUSED.values(), ids=REFUSED)
def test_an_unsafe_edit_changes_nothing_and_a_safe_one_beside_it_is_made(blocks, pair, reason):
    data = save(p("A typo."), p("Unrelated."), *blocks)
    result, refused = change(data, pair, ("typo", "word"))
    assert {*refused} == {reason}
    assert accepted(result) == ["A word.", *accepted(data)[1:]]
    assert {text for text, _ in comments(result)} == {"made", reason}


def test_only_the_sentence_with_the_field_is_left_to_do_by_hand():
    data = save(p("It is slow. As shown ", CITED, " it is dear."))
    result, refused = change(data, ("slow", "fast"), ("2001) it is dear", "2002) it is cheap"))
    assert (accepted(result), refused) == (["It is fast. As shown (Kay 2001) it is dear."], ["field"])


def test_notes_and_headers_are_edited_and_every_other_part_keeps_its_bytes():
    data = save(p("A claim.", NOTE), header="First draft", footnote="See page 4.", comment="Sure?")
    result, refused = change(data, ("page 4", "page 5"), ("First", "Final"))
    assert (accepted(result), refused) == (["A claim.", "<Header>Final draft", "See page 5."], [])
    assert [text for text, _ in comments(result)] == ["Sure?", "made", "made"]
    changed = {name for name, part in parts(result).items() if part != parts(data)[name]}
    assert changed == {f"word/{name}.xml" for name in ("document", "header1", "footnotes", "comments")}


def test_no_comment_gets_the_id_of_a_footnote():
    data = save(p("One a. Two b. Three c. Four d.", NOTE), footnote="A note.")
    result, _ = change(data, ("a. Two b. Three c. Four d", "w. Two x. Three y. Four z"))
    assert [one.get(W + "id") for one in root(result, "comments")] == ["3", "4", "5", "6"]


def test_a_strict_docx_stays_strict():
    usual = rb"http://schemas.openxmlformats.org/(wordprocessingml|officeDocument)/2006/"
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as package:
        for name, part in parts(save(p("A typo."))).items():
            package.writestr(name, re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", part))
    redline = Redline(packed.getvalue(), "A typo.\n", "A word.\n")
    result = redline.write("", lambda change, reason: ["Why."])
    assert document_text(result, NAME).startswith("A word[comment 1].\n\n[comment 1, by sdp]: Why.")
    assert not [name for name, part in parts(result).items() if re.search(usual, part)]


def test_an_edit_across_somebodys_comment_is_made_and_the_comment_stays():
    data = save(p("It is", " slow today."), comment="Sure?")
    result, refused = change(data, ("is[comment 1] slow", "was fast"))
    assert (accepted(result), refused) == (["It was fast today."], [])
    assert comments(result)[0][0] == "Sure?"


def test_no_change_and_no_comment_stands_in_a_content_control_that_holds_only_text():
    control = f"<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>{p('Acme Ltd')}</w:sdtContent></w:sdt>"
    result, _ = change(save(control, p("Body.")), ("Ltd", "Inc"))
    assert (accepted(result), comments(result)) == (["Acme Ltd", "Body."], [("field", "Body.")])


def test_a_new_paragraph_is_taken_back_into_the_one_above_and_not_into_a_page_break():
    data = save(p("Body.", style="BodyText"), p('<w:r><w:br w:type="page"/></w:r>'))
    result, _ = change(data, ("Body.", "Body.\n\nMore."))
    ends = [one.find(f"{W}pPr/{W}rPr/{W}ins") is not None for one in root(result).iter(W + "p")]
    assert ends == [True, False, False]


@pytest.mark.parametrize(
    ("opening", "holder"),
    [(run(""), "Next"), ("<w:r><w:br/></w:r>", "Next"), ('<w:r><w:br w:type="page"/></w:r>', "Stay.")],
)
def test_a_comment_on_a_whole_paragraph_has_its_sign_outside_it(opening, holder):
    data = save(p("Stay."), "<w:p/>", p("Go away."), p(opening, "Next", style="Heading1"))
    result, _ = change(data, ("Go away.\n\n", ""))
    assert comments(result) == [("made", "Go away." if holder == "Next" else "")]
    assert "".join(root(result).find(f".//{W}commentReference").getparent().getparent().itertext()) == holder


@pytest.mark.parametrize("seed", range(4))
def test_any_edit_of_plain_words_is_made_however_the_runs_are_cut(seed):
    rng = random.Random(seed)
    vocabulary = ["the", "cache", "a", "1.5", "is", "stale,", "价格", "naïve", "(so)", "end."]
    texts = [f"P{n} " + " ".join(rng.choices(vocabulary, k=15)) for n in range(25)]
    cut = [re.findall(f".{{1,{rng.randint(1, 20)}}}", text) for text in texts]
    data = save(*(p(*(run(part, rng.choice(["", BOLD])) for part in one)) for one in cut))
    wanted = []
    for words in map(str.split, texts):
        for _ in range(3):
            at = rng.randrange(len(words))
            words[at : at + rng.randrange(4)] = rng.choices(vocabulary, k=rng.randrange(4))
        at = rng.randrange(1, len(words))
        wanted += rng.choice([[words], [words], [words[:at], words[at:]], [words, ["New", "one."]], []])
    wanted = [
        f"Z {' '.join(words)}" if words[0] == "(so)" or words[0][0].isdigit() else " ".join(words)
        for words in wanted
    ]
    result, refused = change(data, ("\n\n".join(texts), "\n\n".join(wanted)))
    assert refused == []
    assert list(filter(None, (re.sub(r"\{b?\}", "", line) for line in accepted(result)))) == wanted
