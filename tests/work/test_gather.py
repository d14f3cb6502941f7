import os
import random
from pathlib import Path

import pytest

from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES
from sdp.work.read.adding import add_files
from sdp.work.read.gather import gather

STATE = "format: 1\nsettings: {}\nname: cache\nflow: review\n"
PNG = b"\x89PNG\r\n\x1a\n\0\0"


def test_names_start_from_the_current_folder(home):
    home.write({"docs/Cache design (v2).md": "# Cache\n"})
    root, work, name = gather([Path("docs/Cache design (v2).md")], cwd=home.root)
    assert (root, name) == (home.root, "Cache-design-v2")
    assert work.files == {"docs/Cache design (v2).md": "# Cache\n"}


def test_files_from_elsewhere_start_from_their_common_folder(home):
    home.write({"../other/a/x.md": "x", "../other/b/y.md": "y"})
    root, work, _ = gather([Path("../other/a/x.md"), Path("../other/b")], cwd=home.root)
    assert root == home.root.parent / "other"
    assert (list(work.files), work.paths) == (["a/x.md", "b/y.md"], ["a/x.md", "b"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(home, encoding, end):
    home.write({"a.md": f"# 缓存设计{end}没有问题。{end}".encode(encoding)})
    assert home.gather("a.md").files == {"a.md": "# 缓存设计\n没有问题。\n"}


@pytest.mark.parametrize(
    ("files", "path", "cause"),
    [
        ({}, "gone.md", "gone.md: no such file"),
        ({"a.png": PNG}, "a.png", "a.png: binary"),
        ({"a.md": " \n"}, "a.md", "a.md: the file is empty"),
        ({"a.pdf": ""}, "a.pdf", "a.pdf: the file is empty"),
        ({"d/a.png": PNG}, "d", "holds no text.*d/a.png: binary"),
        ({}, ".", "holds no text"),
        ({"p/PROJECT_STATE.yaml": STATE, "p/report.md": "x"}, "p/report.md", "belongs to an sdp project"),
        ({".git/config": "x"}, ".git/config", "or to git"),
    ],
)
def test_what_cannot_be_reviewed_is_refused_by_name(home, files, path, cause):
    home.write(files)
    with pytest.raises(InputError, match=cause):
        home.gather(path)


def test_no_path_at_all_is_refused(home):
    with pytest.raises(InputError, match="nothing to review"):
        home.gather()


def test_too_much_text_is_refused_but_a_large_binary_is_only_left_out(home):
    home.write({"a.md": "x", "film.bin": b"\0" * (MAX_WORK_BYTES + 1)})
    assert home.gather(".").left_out == {"film.bin": "binary, not text"}
    home.write({"b.csv": "1,2\n" * (MAX_WORK_BYTES // 6), "c.csv": "1,2\n" * (MAX_WORK_BYTES // 7)})
    with pytest.raises(InputError, match=r"limit of 20 MB.*b\.csv 13\.3 MB"):
        home.gather(".")
    home.write({"b.csv": "x" * (MAX_WORK_BYTES + 1)})
    with pytest.raises(InputError, match=r"b\.csv: takes the work past the limit"):
        home.gather("b.csv")


def test_a_folder_names_all_that_it_leaves_out(home):
    home.write({".gitignore": "build/\n*.log\n", "src/.gitignore": "!keep.log\n", "src/__init__.py": ""})
    home.write(dict.fromkeys(["build/a", "build/b", "x.log", "src/keep.log", "a.md~", "vendor/.git"], "x"))
    home.write({"logo.png": PNG, ".git/HEAD": "x", "env/pyvenv.cfg": "x", "../private.txt": "x"})
    home.link("out", "../private.txt")
    home.link("broken", "nowhere")
    home.link("loop", ".")
    work = home.gather(".")
    assert list(work.files) == [".gitignore", "src/.gitignore", "src/__init__.py", "src/keep.log"]
    assert work.left_out == {
        "a.md~": "a temporary or system file",
        "broken": "a broken link",
        "build/": "ignored by .gitignore",
        "env/": "installed or generated files",
        "logo.png": "binary, not text",
        "loop": "a link",
        "out": "a link",
        "vendor/": "a submodule, or another repository or worktree",
        "x.log": "ignored by .gitignore",
    }


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX file names and pipes")
def test_a_pipe_and_a_name_with_control_characters_are_left_out(home):
    home.write({"a.md": "x", "b\x1b[2J.md": "x"})
    os.mkfifo(home.root / "pipe")
    assert home.gather(".").left_out == {
        "b\\x1b[2J.md": "its name is not plain text",
        "pipe": "not a regular file",
    }


def test_projects_are_never_part_of_the_work_but_their_namesakes_are(home):
    home.write({"workspace/notes.md": "x", "old/PROJECT_STATE.yaml": STATE, "mine/audit.jsonl": "x"})
    home.write({"src/workspace/a.py": "x", "tool/PROJECT_STATE.yaml": "phase: 2\n"})
    work = home.gather(".", skip=[home.root / "mine"])
    assert list(work.files) == ["src/workspace/a.py", "tool/PROJECT_STATE.yaml"]
    assert list(work.left_out) == ["mine/", "old/", "workspace/"]


def test_a_parents_gitignore_holds_unless_it_ignores_the_named_folder(home):
    home.write({".gitignore": "\ufeff*.log\r\n/docs/draft.md\r\nbuild/\r\n[z-a]\r\n\\\r\n"})
    home.write(dict.fromkeys(["docs/a.md", "docs/draft.md", "docs/b.log", "build/c.md"], "x"))
    assert list(home.gather("docs").files) == ["docs/a.md"]
    assert list(home.gather("build", "docs/b.log").files) == ["build/c.md", "docs/b.log"]


def test_gitignore_is_read_as_git_reads_it(repo):
    folders = ["", "a/", "a/b/", "b/", "b/a/"]
    repo.write({folder + name: "x" for folder in folders for name in ("x.md", "y.log", "c")})
    patterns = [
        "*",
        "*/",
        "a",
        "a/",
        "/a",
        "b/",
        "a/*",
        "a/**",
        "**/b",
        "a/b",
        "*.md",
        "*.log",
        "/c",
        "c/",
        "a/**/c",
    ]
    rng = random.Random(3)
    for _ in range(150):
        rules = {
            folder + ".gitignore": "".join(
                rng.choice(["", "", "!"]) + p + "\n" for p in rng.sample(patterns, 3)
            )
            for folder in ("", "a/")
        }
        repo.write({**rules, ".gitignore": rules[".gitignore"] + "!/x.md\n"})
        expected = repo.git("ls-files", "--others", "--exclude-standard").split()
        assert sorted(repo.gather(".").files) == sorted(expected), rules


def test_latex_brings_its_inputs_and_bibliography(home):
    main = (
        "\\input{parts/intro} 50\\% \\include{end.tex}\n% \\input{old}\n\\input macros\n\\input{gone}\n"
        "\\begin{verbatim}\n\\input{old}\n\\end{verbatim}\\includegraphics{old}\n"
        "\\input{../../private}\\bibliography{refs, ../shared}\n"
    )
    home.write({"p/main.tex": main, "p/parts/intro.tex": "\\input{parts/table}\\input{main}"})
    others = ["p/end.tex", "p/old.tex", "p/macros.tex", "p/parts/table.tex", "p/refs.bib", "shared.bib"]
    home.write(dict.fromkeys([*others, "../private.tex"], "x"))
    work = home.gather("p/main.tex")
    assert set(work.files) == {"p/main.tex", "p/parts/intro.tex", *others} - {"p/old.tex"}
    assert work.left_out == {
        "p/gone.tex": "no such file or folder",
        "../private.tex": "outside the work's folder",
    }


def test_added_files_from_elsewhere_get_names_inside_the_work(home):
    home.write({"a.md": "mine", "../dl/a.md": "theirs", "../runs/1/out.txt": "42"})
    work = home.gather("a.md")
    more = add_files(work, home.root, [Path("../dl/a.md"), Path("../runs")])
    assert more.files == {"a.md": "mine", "a-2.md": "theirs", "runs/1/out.txt": "42"}
    assert more.sources["a-2.md"].path == "../dl/a.md"
    assert add_files(more, home.root, [Path("../dl/a.md")]) == more
    assert list(work.files) == ["a.md"]


def test_adding_a_file_replaces_edits_but_adding_its_folder_keeps_them(home):
    home.write({"d/a.md": "old"})
    work = home.gather("d/a.md")
    work.files["d/a.md"] = "edited"
    home.write({"d/b.md": "new"})
    assert add_files(work, home.root, [Path("d")]).files == {"d/a.md": "edited", "d/b.md": "new"}
    assert add_files(work, home.root, [Path("d/a.md")]).files == {"d/a.md": "old"}


def test_a_file_can_stand_for_one_of_the_work(home):
    home.write({"docs/a.md": "old", "../dl/a (1).md": "new"})
    work = home.gather("docs/a.md")
    more = add_files(work, home.root, [Path("../dl/a (1).md")], name="a.md")
    assert (more.files, more.sources, more.paths) == ({"docs/a.md": "new"}, work.sources, work.paths)
    with pytest.raises(InputError, match=r"Give one of: docs/a\.md"):
        add_files(work, home.root, [Path("../dl/a (1).md")], name="b.md")
    with pytest.raises(InputError, match="one file is needed"):
        add_files(work, home.root, [Path("../dl")], name="a.md")
