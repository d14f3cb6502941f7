import pytest

from sdp.model.reply import Block
from sdp.model.work import MAX_WORK_BYTES, Work
from sdp.work.edit.revising import revise

DOC = "# Cache\n\nFirst delete the key,\nthen commit.\n\nThe key expires.\n"
CODE = "class A:\n    def f(self):\n        x = 1\n        return x\n"


def work():
    files = {"docs/my_cache.md": DOC, "src/a.py": CODE, "tests/a.py": "pass\n"}
    return Work(files, paths=["docs", "src", "tests"], left_out={"src/.env": "ignored", "build/": "ignored"})


def edited(text, old, new, base=None):
    revision = revise(Work({"f": text}, base=base or {}), [Block("edit", "f", new, old)])
    assert revision.problems == []
    return revision.work.files["f"]


def test_every_edit_matches_the_given_version():
    blocks = [
        Block("edit", "f", "two", "one"),
        Block("edit", "f", "one", "two"),
        Block("edit", "f", "two", "one"),
    ]
    assert revise(Work({"f": "one two"}), blocks).work.files == {"f": "two one"}


def test_files_are_made_replaced_and_deleted():
    given = work()
    blocks = [
        Block("work", "src/b.py", "b = 1"),
        Block("delete", "tests/a.py"),
        Block("work", "src/a.py", CODE),
    ]
    new, _, changed, *_ = revise(given, blocks)
    assert new.files == {"docs/my_cache.md": DOC, "src/a.py": CODE, "src/b.py": "b = 1\n"}
    assert changed == ["tests/a.py", "src/b.py"]
    assert given == work()


def test_one_bad_block_stops_them_all_and_says_where():
    blocks = [Block("delete", "src/a.py"), Block("edit", "my_cache.md", "x", "not\nthere", line=9)]
    new, [problem], changed, *_ = revise(work(), blocks)
    assert (new, changed) == (work(), [])
    assert (problem.code, problem.detail, problem.block, problem.line) == ("bad_edit", "no_match", 1, 9)
    assert (problem.part, problem.excerpt) == ("docs/my_cache.md", "not there")


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        (DOC, "delete the key, then commit", "commit", DOC.replace("delete the key,\nthen ", "")),
        ("先删除\n缓存，再提交。", "删除缓存", "写入", "先写入，再提交。"),
        (
            CODE,
            "x = 1\nreturn x",
            "if y:\n    return 1\nreturn 2",
            CODE[:26] + "        if y:\n            return 1\n        return 2\n",
        ),
        (CODE, "x = 1 \n        return x", "x = 2\n        return x", CODE.replace("1", "2")),
        (CODE, "return x", "x += 1\nreturn x", CODE.replace("return", "x += 1\n        return")),
        (CODE, "        return x", "        return x\nb = 2", CODE + "b = 2\n"),
        (CODE, "x = 1", "", CODE.replace("        x = 1\n", "")),
        (
            "if a {\n\tb()\n}\n",
            "if a {\n  b()\n}",
            "if a {\n  if c {\n    b()\n  }\n}",
            "if a {\n\tif c {\n\t\tb()\n\t}\n}\n",
        ),
        ("a:\n  b: 1\n", "  a:\n    b: 1", "  a:\n    b: 2\n  c: 3", "a:\n  b: 2\nc: 3\n"),
        ("a\nb\n", "a\r\nb", "c\r\nd", "c\nd\n"),
    ],
)
def test_white_space_is_forgiven_and_the_files_indentation_kept(text, old, new, expected):
    assert edited(text, old, new) == expected


def test_a_passage_copied_from_a_hunk_loses_its_signs():
    assert edited("a\nb = 2\n", " a\n-b = 1\n+b = 2", " a\n+b = 3", base={"f": "a\nb = 1\n"}) == "a\nb = 3\n"


@pytest.mark.parametrize(
    "name",
    [
        "`my_cache.md`",
        "./docs/my_cache.md",
        "docs\\my_cache.md",
        "my\\_cache\\.md",
        "b/docs/my_cache.md",
        "My_Cache.MD",
        "**my_cache.md** (revised)",
        "my_cache",
        "my_cache.md:3",
        "repo/docs/my_cache.md",
        "",
    ],
)
def test_a_name_is_forgiven_where_only_one_file_can_be_meant(name):
    assert revise(work(), [Block("edit", name, "lapses", "expires")]).changed == ["docs/my_cache.md"]


def test_the_text_tells_which_of_two_namesakes_is_meant():
    assert revise(work(), [Block("edit", "a.py", "x = 2", "x = 1")]).changed == ["src/a.py"]
    assert revise(work(), [Block("work", "a.py", CODE + "y = 2\n")]).changed == ["src/a.py"]
    assert revise(work(), [Block("work", "a.py", "import os\n")]).changed == ["a.py"]


@pytest.mark.parametrize(
    "name",
    [
        "/etc/x",
        "../x",
        "src/../../x",
        "..\\x",
        "C:\\x",
        "~/x",
        ".git/config",
        "src/.GIT/hooks/x",
        "src/con.py",
        "NUL",
        "a:b",
        "x.",
        "a//b",
        "a\x1bb",
        "x" * 300,
        "workspace/p/x",
        "src/a.py/x",
        "docs",
        "src/.env",
        "build/x",
        ".profile",
    ],
)
def test_a_new_file_cannot_have_just_any_name(name):
    assert [problem.detail for problem in revise(work(), [Block("work", name, "text")]).problems] == [
        "bad_name"
    ]


@pytest.mark.parametrize(
    ("blocks", "details"),
    [
        ([Block("edit", "my_cache.md", "x", "key")], ["several"]),
        ([Block("edit", "my_cache.md", "x", "k e y")], ["no_match"]),
        ([Block("edit", "src/a.py", "y", "x = 1"), Block("edit", "src/a.py", "y", "= 1")], ["overlap"] * 2),
        ([Block("edit", "src/a.py", "y", "x = 1"), Block("work", "src/a.py", "y")], ["overlap"]),
        ([Block("work", "src/a.py", "y"), Block("delete", "src/a.py")], ["overlap"]),
        ([Block("edit", "other.md", "x", "expires")], ["no_file"]),
        ([Block("delete", "a.py")], ["no_file"]),
        ([Block("delete", "")], ["no_file"]),
        ([Block("delete", "../src/a.py")], ["bad_name"]),
        ([Block("work", "src/a.py", " \n")], ["empty"]),
        ([Block("edit", "src/a.py", "x", "")], ["empty"]),
        ([Block("work", "src/__init__.py", "")], []),
        ([Block("work", "big.txt", "x" * MAX_WORK_BYTES)], ["too_large"]),
    ],
)
def test_each_fault_has_its_detail(blocks, details):
    assert [problem.detail for problem in revise(work(), blocks).problems] == details
