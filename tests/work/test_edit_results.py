"""An edit is judged by its result. The properties are seeded, and draw their texts from several scripts."""

import json
import random
from pathlib import Path

import pytest

from sdp.model.reply import Block
from sdp.model.work import Work
from sdp.work.edit.revising import revise
from sdp.work.git.merge import merge
from sdp.work.write.writeback import plan_apply
from tests.support import DESIGN, FIX, REBUT, RESOLVED, REVIEW, Desk, edit

SPACED = [
    "abcdefghiklmnoprstu",
    "абвгдежзиклмнопрст",
    "αβγδεζηθικλμνξπρ",
    "ابتثجحخدذرزسشص",
    "कखगचजटडतदनपबमयरल",
]
UNSPACED = ["".join(map(chr, range(0x7530, 0x7630))), "あいうえおかきくけこさしすせそたちつてとなにぬねの"]


@pytest.fixture(params=range(3))
def rng(request):
    return random.Random(request.param)


def word(rng, script):
    return "".join(rng.choices(script, k=rng.randint(4, 7) if script in SPACED else 2))


def sentence(rng, script, words=8):
    return (" " if script in SPACED else "").join(word(rng, script) for _ in range(words))


def change(name, text, new, old=None):
    return revise(
        Work({name: text}), [Block("work", name, new) if old is None else Block("edit", name, new, old)]
    )


def details(revision):
    return [problem.detail for problem in (*revision.problems, *revision.questions)]


def test_a_passage_matches_only_at_the_bounds_of_words_and_numbers(rng):
    for script in SPACED + UNSPACED:
        lead, last = sentence(rng, script) + " " * (script in SPACED), word(rng, script)
        for number in ("300", "30.5", "30,000", "30万"):
            assert details(change("f", lead + number, lead + "60", lead + "30")) == ["no_match"]
        for number in ("3.30", "130", "-30", ".30"):
            assert details(change("f", f"{lead} {number} {last}", f"60 {last}", f"30  {last}")) == [
                "no_match"
            ]
        assert change("f", f"300 {lead}30. 3.30", "60", "30").work.files["f"] == f"300 {lead}60. 3.30"
        cut = change("f", lead + last, "x", lead + last[:-1])
        assert details(cut) == (["no_match"] if script in SPACED else [])


@pytest.mark.parametrize(
    ("text", "old"),
    [
        ("等三十五秒", "等三十"),
        ("किताबें", "किताब"),
        ("we can't", "we can"),
        ("at 10:30", "at 10"),
        ("on 2024-03-15", "2024-03"),
        ("1/30 s", "30 s"),
        ("1 000 000 €", "1 000"),
        ("read-timeout = 3", "timeout = 3"),
        ("кто-то", "кто"),
        ("a >= 3", "= 3"),
    ],
)
def test_numerals_vowel_signs_and_joining_marks_are_inside_their_word(text, old):
    assert details(change("f", text, "x", old)) == ["no_match"]


def test_lost_text_is_a_question_whatever_stands_in_its_place(rng):
    for script in SPACED + UNSPACED:
        lines = [sentence(rng, script) for _ in range(20)]
        text, other = "\n\n".join(lines), rng.choice(SPACED + UNSPACED)
        for note in ("", sentence(rng, other, 3), sentence(rng, other, 250)):
            assert details(change("f.md", text, f"{lines[0]}\n\n{note}")) == ["elided"]
        one_gone = text.replace("\n\n".join(lines[5:7]), f"[{word(rng, other)}]")
        assert details(change("f.md", text, one_gone)) == ["elided"]
        assert details(change("f.md", text, lines[3], "\n\n".join(lines[3:]))) == ["shrinks"]
        assert details(revise(Work({"f": text}), [Block("delete", "f")])) == ["shrinks"]


def test_an_ordinary_change_draws_no_question_and_no_notice(rng):
    for script in SPACED + UNSPACED:
        lines = [sentence(rng, script) for _ in range(20)]
        text, fresh = "\n\n".join(lines), sentence(rng, script)
        for revision in (
            change("f.md", text, fresh, lines[4]),
            change("f.md", text, "", "\n\n".join(lines[4:8])),
            change("f.md", text, text.replace(lines[4], fresh)),
            change("f.md", text, "\n\n".join(rng.sample(lines, 20))),
            revise(Work({"a": text}), [Block("delete", "a"), Block("work", "b", text)]),
        ):
            assert revision.changed
            assert (details(revision), revision.notices) == ([], [])


FORMATS = {
    "a.py": ('x = "W"\n', '"W'),
    "a.json": ('{"x": "W"}\n', "'W'"),
    "a.yaml": ('x: "W"\n', "*missing"),
    "a.toml": ('x = "W"\n', "W W"),
    "a.xml": ('<a x="W"/>\n', '"W<"'),
    "a.ipynb": ('{"cells": [{"cell_type": "code", "source": ["W"]}], "nbformat": 4}', "1"),
    ".babelrc": ('{"x": "W"}\n', "'W'"),
    "a.vcxproj": ('<a x="W"/>\n', '"W<"'),
    "Pipfile": ('[packages]\na = "1"\nx = "W"\n', "W W"),
    "Makefile": ('all:\n\techo "W"\n', "W\nW"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_what_parsed_before_parses_after(rng, name):
    for script in SPACED + UNSPACED:
        old = word(rng, script)
        text, bad = (part.replace("W", old) for part in FORMATS[name])
        assert details(change(name, text, bad, f'"{old}"')) == ["breaks"]
        assert details(change(name, text, '"new"', f'"{old}"')) == []
        assert details(change(name, text.replace(f'"{old}"', bad + " ") + "\n#zz", "#z", "#zz")) == []


def test_parsers_expand_nothing_and_survive_deep_nesting():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    for name, text, new in [
        ("a.py", "x = 1", "x = " + "1+" * 30_000 + "1"),
        ("a.json", "1", "[" * 30_000),
        ("a.yaml", "1", "[" * 30_000),
        ("a.toml", "a = 1", "a." * 30_000 + "a = 1"),
        ("a.xml", "<a/>", f'<!DOCTYPE a [<!ENTITY e0 "x">{entities}]><a b="&e12;"/>'),
    ]:
        assert details(change(name, text, new)) == ["breaks"]
    aliases = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30))
    assert details(change("a.yaml", "a: 1", aliases)) == []


def test_what_a_chat_page_adds_is_removed_and_announced(rng):
    for script, label in zip(
        SPACED + UNSPACED,
        ["Copy", "Копировать", "Code kopieren", "نسخ", "Sao chép", "复制", "コピー"],
        strict=True,
    ):
        text, line = "def f():\n    return 1\n", f'    return "{sentence(rng, script)}"'
        for junk in (
            f"```python\n{line}\n```",
            f"{sentence(rng, script)}:\n```python\n{line}\n```",
            f"python\n{label}\n{line}",
            line + " [cite: 12]",
            line + "【4:0†source】",
            line.replace("    ", "\xa0 \xa0 ", 1),
        ):
            revision = change("a.py", text, junk, "    return 1")
            assert revision.work.files["a.py"] == f"def f():\n{line}\n"
            assert len(revision.notices) == 1
        numbered = change("a.py", text, f"1  def f():\n2  {line}")
        assert numbered.work.files["a.py"] == f"def f():\n{line}\n"
        assert numbered.notices == ["In a.py, line numbers were removed."]


@pytest.mark.parametrize(
    "new",
    [
        "Later.[2]",
        "Later.\u200b",
        "Later.\n... as before ...",
        "Later.\n复制",
        "Later.\n~~~",
        "Later.\n… wie zuvor",
        '<cite index="1">Later.</cite>',
        "1: Later.",
    ],
)
def test_what_may_be_meant_stays_and_is_announced(new):
    revision = change("a.md", "Now.\n", new, "Now.")
    assert (revision.work.files["a.md"], len(revision.notices)) == (new + "\n", 1)


@pytest.mark.parametrize(
    ("new", "result"), [("```bash\nls -l\n```", "ls\n```bash\nls -l\n```\n"), ("", "ls\n")]
)
def test_a_fence_that_the_file_has_is_part_of_the_edit(new, result):
    assert change("a.md", "ls\n```sh\nls\n```\n", new, "```sh\nls\n```").work.files["a.md"] == result


@pytest.mark.parametrize(
    "new",
    ["lua\n  return 2;", "  return 2;\nCode mit Vorsicht verwenden.", "L2:   return 2;", "+  return 2;"],
)
def test_a_line_that_does_not_fit_its_place_in_code_is_announced(new):
    assert len(change("a.js", "function f() {\n  return 1;\n}\n", new, "  return 1;").notices) == 1


def test_a_page_that_happens_to_be_xml_may_stop_being_so():
    assert details(change("a.html", "<p>One two</p>", "One<br>two", "One two")) == []


def test_a_further_key_stays_in_its_yaml_item():
    revision = change("a.yml", "steps:\n    - run: a\n", "- run: a\n  shell: sh", "- run: a")
    assert revision.work.files["a.yml"] == "steps:\n    - run: a\n      shell: sh\n"


def test_the_seam_of_a_continued_reply_is_a_question():
    assert details(change("a.md", "One.\nTwo.\n", "One.\n````\n继续\n````\nTwo.")) == ["stray"]


LOOP = "def f(x):\n    for i in x:\n        t += i\n"


@pytest.mark.parametrize(
    ("new", "tail", "announced"),
    [
        ("t += i\n    return t", "        t += i\n    return t\n", False),
        ("        t += 1\n        t += i", "        t += 1\n        t += i\n", False),
        ("if i:\n    t += 1", "        if i:\n            t += 1\n", True),
        ("t += 1\ncontinue", "        t += 1\n        continue\n", True),
    ],
)
def test_new_lines_get_the_indentation_that_was_meant(new, tail, announced):
    revision = change("a.py", LOOP, new, "t += i")
    assert revision.work.files["a.py"] == LOOP.replace("        t += i\n", tail)
    assert bool(revision.notices) == announced


def test_indentation_that_can_be_read_two_ways_is_asked_for():
    assert details(change("a.py", LOOP, "t += i\n\n\ndef g():\n    pass", "t += i")) == ["indent"]
    assert details(change("a.yaml", "a:\n  b: 1\n", "b: 1\nc: 2", "b: 1")) == ["indent"]


def test_a_makefile_gets_its_tabs_back():
    revision = change("Makefile", "all:\n\tcc a.c\n", "all:\n    cc -O2 a.c")
    assert (revision.work.files["Makefile"], len(revision.notices)) == ("all:\n\tcc -O2 a.c\n", 1)


def test_a_passage_that_is_not_found_is_answered_with_the_nearest(rng):
    for script in SPACED + UNSPACED:
        lines = [f"{sentence(rng, script)} 300 {sentence(rng, script)}" for _ in range(30)]
        at = rng.randrange(30)
        [problem] = change("f", "\n".join(lines), "x", lines[at].replace("300", "77")).problems
        assert (problem.facts["line"], problem.facts["nearest"]) == (str(at + 1), lines[at])
        assert "77" in problem.facts["differences"].partition("→")[0]
        assert "300" in problem.facts["differences"].partition("→")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bytes_outside_the_edit_stay(rng, home, encoding):
    for script in SPACED + UNSPACED:
        lines = [sentence(rng, script) for _ in range(6)]
        ends = [rng.choice(["", "  "]) + rng.choice(["\n", "\r\n", "\r"]) for _ in lines[1:]] + [""]
        text, at = "".join(map(str.__add__, lines, ends)), rng.randrange(5)
        home.write({"f": text.encode(encoding)})
        block = Block("edit", "f", f"{lines[at]}\nnew", f"{lines[at]}\n{lines[at + 1]}")
        [written] = plan_apply(revise(home.gather("f"), [block]).work, home.root, applied={})
        assert written.data == text.replace(lines[at + 1], "new").encode(encoding)


def test_a_stray_byte_stays_on_the_line_that_is_edited(home):
    home.write({"f": b"\xef\xbb\xbfa \xff old \xfe b\n"})
    work = revise(home.gather("f"), [Block("edit", "f", "né", "old")]).work
    assert plan_apply(work, home.root, applied={})[0].data == b"\xef\xbb\xbfa \xff n\xc3\xa9 \xfe b\n"


def test_a_merge_adds_no_final_newline():
    assert merge("a\nb\nc", "A\nb\nc", "a\nb\nC") == "A\nb\nC"


@pytest.fixture
def desk(home):
    home.write({"cache.md": DESIGN})
    return Desk.start().reply(REVIEW)


SHORT = REBUT.replace(FIX, "SDP-WORK: cache.md\n# Price cache\n\n(同上)\nSDP-WORK-END\n")


@pytest.mark.parametrize("answer", ["The rest moved to the runbook.", SHORT])
def test_a_shorter_rewrite_is_asked_about_once_and_then_warned_of(desk, answer):
    assert desk.refused(SHORT) == ["bad_edit"]
    assert "If you mean that text to go" in desk.text
    desk.reply(answer + "\nIt is meant.", RESOLVED)
    assert desk.project.work()["files"]["cache.md"] == "# Price cache\n\n(同上)\n"
    assert any("cache.md lacks" in warning for warning in desk.status["warnings"])


def test_edits_in_place_of_a_shorter_rewrite_leave_its_text_whole(desk):
    desk.refused(SHORT)
    desk.reply(FIX)
    assert "ten minutes" in desk.project.work()["files"]["cache.md"]


def test_the_repair_note_shows_the_nearest_passage(desk):
    desk.refused(REBUT + edit("Entries last for ten minutes.", "x"))
    assert 'line 3: "Entries live for ten minutes."' in desk.text


def test_cleaning_is_announced_at_intake_and_at_the_gate(desk):
    taken = desk.project.submit(desk.wrap(REBUT + edit("ten minutes.", "an hour. [cite: 3]")))
    assert "In cache.md, citation marks were removed." in taken["notices"]
    assert "citation marks were removed" in json.dumps(desk.reply(RESOLVED).project.gate())


def test_a_reply_that_stops_inside_a_character_is_utf8_and_cut_off(home):
    home.write({"cache.md": DESIGN})
    desk = Desk.start()
    Path("reply.md").write_bytes(f"SDP-REPLY: {desk.handoff['id']}\nRISK-1: 确实如此".encode()[:-1])
    taken = desk.project.submit(Path("reply.md").read_bytes())
    assert "cut_off" in [problem["code"] for problem in taken["problems"]]
    assert not any("UTF-8" in notice for notice in taken["notices"])


def test_a_file_that_comes_in_another_encoding_is_named(desk, home):
    home.write({"cache.md": (DESIGN + "Исправить кэш\n").encode("cp1251")})
    taken = desk.project.submit(desk.wrap(REBUT.replace(FIX, "")))
    assert any("cache.md was read as cp1251" in notice for notice in taken["notices"])
