"""A LaTeX paper: what it brings, what stays at home, and how edits go back."""

import random

import pytest

import sdp
from sdp.model.work import Trim
from sdp.work.edit.changes import user_changes
from sdp.work.trimming.tex_comments import without_comments
from sdp.work.write.untrimming import restored
from tests.support import ANSWERS, THREE, Desk, cli, edit

OPENING = "\\documentclass{article}\n"
BIB = """% my library
@string{jac = "Journal of Caches"}
@string{unused = "Other"}
@article{used, title = {On {TTL}s}, journal = jac, crossref = {book}}

@article{private, title = {Not yet public}}
@book{book, title = {Collected}}
"""


def approved(*edits, path="main.tex", **options):
    desk = Desk(sdp.review(path, **THREE, settings={"mode": "lite"}, **options))
    desk.reply(ANSWERS + "BLOCK-1: It is wrong\nVERDICT: revise", "BLOCK-1: fixed. Done.\n" + "".join(edits))
    desk.project.approve(desk.project.gate()["id"])
    return desk


@pytest.mark.parametrize(
    ("main", "files"),
    [
        (
            "\\subimport{ch/}{body}",
            {"ch/body.tex": "\\input{parts/a}", "ch/parts/a.tex": "\\input{x}", "ch/x.tex": "."},
        ),
        (
            "\\import{a/}{one}",
            {"a/one.tex": "\\subimport{b}{two}", "a/b/two.tex": "\\import{c/}{x}", "c/x.tex": "."},
        ),
        ("\\subfile{ch/body}", {"ch/body.tex": "\\input{x}", "ch/x.tex": "."}),
        (
            "\\newcommand{\\chap}[2][ch]{\\input{#1/#2}}\\chap{a}\\chap[b]{c}",
            {"ch/a.tex": ".", "b/c.tex": "."},
        ),
        ("\\def\\dir{ch}\\def\\get#1{\\input{\\dir/#1}}\\get{a}", {"ch/a.tex": "."}),
        (
            "\\usepackage{amsmath, mine}\\part{a}",
            {"mine.sty": "\\newcommand\\part[1]{\\input{#1}}", "a.tex": "."},
        ),
        ("\\newcommand{\\draft}[1]{}\\iffalse\\input{x}\\fi\\inputminted{py}{a.py}", {"a.py": "5 % 2"}),
        ("\\input{\\jobname-1}\n\\end{document}\n\\input{x}", {"main-1.tex": "."}),
    ],
)
def test_inputs_are_found_where_tex_finds_them(home, main, files):
    home.write({"main.tex": main, "x.tex": "a decoy", **files})
    work = home.gather("main.tex")
    assert (set(work.files), work.left_out) == ({"main.tex", *files}, {})


def test_what_cannot_be_brought_is_named(home):
    main = "\\documentclass{venue}\\includeonly{a}\\include{b}\\foreach\\n in {1,2}{\\input{part\\n}}"
    home.write({"main.tex": main, "venue.cls": "\\def\\section{\\@startsection}", "b.tex": "."})
    assert list(home.gather("main.tex").left_out) == ["venue.cls", "\\include{b}", "\\input{part\\n}"]


def test_a_papers_folder_goes_without_texs_own_files(home):
    own = ["main.aux", "main.log", "plain.bst"]
    home.write({"main.tex": OPENING, "run.log": "kept", **dict.fromkeys(own, "x")})
    work = home.gather(".")
    assert (list(work.files), list(work.left_out)) == (["main.tex", "run.log"], own)


def test_macros_that_never_end_are_named(home):
    home.write({"main.tex": "\\def\\a#1{\\b{#1#1}\\b{#1}}\\def\\b#1{\\a{#1}}\\a{" + "x" * 50_000 + "}"})
    assert "the further inputs" in home.gather("main.tex").left_out


@pytest.mark.parametrize(
    ("whole", "shown"),
    [
        ("a % secret\n% secret\n5\\% b\\\\% secret", "a %\n%\n5\\% b\\\\%"),
        ("\\url{a%20b} \\verb|%x| % secret", "\\url{a%20b} \\verb|%x| %"),
        ("\\begin{lstlisting}\n5 % 2\n\\end{lstlisting}", "\\begin{lstlisting}\n5 % 2\n\\end{lstlisting}"),
        ("a\n\\iffalse\n\\ifx a \\fi $\\iff$ secret\n\\fi\nb", "a\n\\iffalse\\fi\n%\n%\nb"),
        ("\\iffalse secret\\else b\\fi", "\\iffalse\\else b\\fi"),
        ("\\let\\ifdraft\\iffalse a\\ifdraft b\\fi", "\\let\\ifdraft\\iffalse a\\ifdraft b\\fi"),
        ("\\begin{comment}\nsecret\n\\end{comment}\nb", "\\begin{comment}\\end{comment}\n%\n%\nb"),
        ("a\n\\end{document}\nsecret\n", "a\n\\end{document}\n"),
    ],
)
def test_comments_stay_at_home_and_lines_keep_their_numbers(home, whole, shown):
    home.write({"main.tex": whole})
    assert home.gather("main.tex").files["main.tex"] == shown
    assert home.gather("main.tex", tex_comments=True).files["main.tex"] == whole


def test_the_user_and_the_reviewer_are_told_and_the_user_can_ask_for_comments(home):
    home.write({"main.tex": OPENING + "We win. % barely\n"})
    said = cli("review", "main.tex", "--risk", "r", "--question", "q", "--focus", "f").stderr
    assert "LaTeX comments" in said
    assert "LaTeX comments" in cli("next").stdout
    assert "barely" not in cli("next").stdout
    cli("add", "--tex-comments")
    assert "barely" in cli("next").stdout


def test_comments_survive_an_edit_and_so_do_those_written_meanwhile(home):
    whole = "% top\r\nWe win. % barely\r\nGone. % why\r\n\\iffalse\r\nold\r\n\\fi\r\nEnd.\r\n"
    home.write({"main.tex": whole})
    desk = approved(
        edit("We win. %\nGone. %", "We tie. %", "main.tex"), edit("End.", "End. % new", "main.tex")
    )
    home.write({"main.tex": whole.replace("top", "later")})
    desk.project.apply(to="copy")
    desk.project.apply()
    wanted = "% later\r\n% why\r\nWe tie. % barely\r\n\\iffalse\r\nold\r\n\\fi\r\nEnd. % new\r\n"
    assert sorted((home.root / "main.tex").read_bytes().decode().split("\n")) == sorted(wanted.split("\n"))
    assert (home.root / "copy/main.tex").read_text("utf-8") == (home.root / "main.tex").read_text("utf-8")
    assert desk.project.apply()["written"] == []


def test_any_edit_keeps_every_comment_and_leaves_just_the_edited_text_in_sight():
    def words(text):
        return [word for word in without_comments(text).split() if word.startswith("w")]

    chance = random.Random(1)
    kinds = ["w{} ", "w{0} % c{0}.", "% c{}.", "", "\\iffalse\nc{}.\n\\fi", "w{0} \\iffalse c{0}.\\fi w"]
    for _ in range(500):
        whole = "\n".join(chance.choice(kinds).format(n) for n in range(8))
        lines = without_comments(whole).split("\n")
        assert restored(whole, "\n".join(lines), Trim("comments")) == whole
        for _ in range(3):
            at = chance.randrange(len(lines) + 1)
            lines[at : at + chance.randrange(3)] = chance.choice([[], ["wnew"], ["wnew %", "wmore"]])
        written = restored(whole, edited := "\n".join(lines), Trim("comments"))
        assert words(written) == words(edited)
        assert all(written.count(f"c{n}.") == whole.count(f"c{n}.") for n in range(8))


@pytest.mark.parametrize("named", ["main.tex", "."])
def test_of_the_bibliography_only_what_is_cited_goes(home, named):
    main = (
        OPENING
        + "\\newcommand{\\see}[1]{\\citep[p.~1]{#1}}\\see{Used}% \\cite{private}\n\\bibliography{refs}"
    )
    home.write({"main.tex": main, "refs.bib": BIB})
    shown = home.gather(named).files["refs.bib"]
    assert [line[:11] for line in shown.split("\n") if line] == ["@string{jac", "@article{us", "@book{book,"]


def test_an_edited_bibliography_keeps_its_other_entries(home):
    home.write({"main.tex": "\\cite{used}\\bibliography{refs}", "refs.bib": BIB})
    new = "@misc{new, title = {New}}"
    desk = approved(edit("{Collected}}", "{Selected}}\n\n" + new, "refs.bib"))
    desk.project.apply()
    assert (home.root / "refs.bib").read_text("utf-8") == BIB.replace("Collected", "Selected") + f"\n{new}\n"
    assert desk.project.apply()["written"] == []


def test_a_new_citation_brings_its_entry(home):
    home.write(
        {"main.tex": OPENING + "\\input{a}\\bibliography{refs}", "a.tex": "\\cite{used}", "refs.bib": BIB}
    )
    desk = Desk.start("main.tex")
    home.write({"a.tex": "\\cite{used,private}"})
    desk.project.add("a.tex")
    assert "Not yet public" in desk.text
    assert desk.status["changed_files"] == []


def test_a_paper_that_was_stored_whole_stays_so(home):
    home.write({"main.tex": "A % note\n"})
    work = home.gather("main.tex", tex_comments=True)
    work.tex_comments = False
    assert user_changes(work, home.root, applied={}).names == []
