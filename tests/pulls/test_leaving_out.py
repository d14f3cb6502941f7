"""What nobody reviews is left out, and named."""

from pathlib import Path

import pytest

from tests.pulls.branches import start
from tests.support import cli

FILES = {
    ".gitattributes": "*.pb.go linguist-generated\nthird/** linguist-vendored\n*.svg -diff\n",
    ".sdpignore": "fixtures/\n!uv.lock\n",
    "web/package-lock.json": "{}\n",
    "uv.lock": "wanted\n",
    "api.pb.go": "made\n",
    "third/x.c": "theirs\n",
    "logo.svg": "<svg/>\n",
    "fixtures/deep/one.txt": "1\n",
    "docs/a.snap": "snap\n",
}
LEFT_OUT = {
    "web/package-lock.json": "a lock file",
    "api.pb.go": "marked as generated in .gitattributes",
    "third/x.c": "marked as vendored in .gitattributes",
    "logo.svg": "marked as binary or -diff in .gitattributes",
    "fixtures/": "excluded by .sdpignore",
    "docs/a.snap": "excluded by --exclude",
}


@pytest.mark.parametrize(("paths", "diff"), [((), "main"), ((), "main..fix"), ((".",), None)])
def test_each_kind_is_left_out_with_its_reason_also_later(branch, paths, diff):
    branch.commit(FILES)
    project = start(*paths, diff=diff, exclude=["*.snap"]).project
    assert project.work()["left_out"] == LEFT_OUT
    branch.commit({"b.snap": "snap\n", "Cargo.lock": "lock\n", "new.py": "new\n"})
    project.add()
    assert project.work()["left_out"].keys() - {"workspace/"} == {*LEFT_OUT, "b.snap", "Cargo.lock"}
    assert {"uv.lock", "new.py"} <= project.work()["files"].keys()


def test_a_file_that_is_named_is_reviewed_even_so(branch):
    branch.commit(FILES)
    files = start("api.pb.go", "fixtures", "web/package-lock.json").project.work()["files"]
    assert list(files) == ["api.pb.go", "fixtures/deep/one.txt", "web/package-lock.json"]


def test_the_start_names_the_largest_files_and_sums_up_a_vendored_folder(branch):
    branch.commit({**FILES, "big.py": "x = 1\n" * 500, **{f"third/lib/{n}.c": "c\n" for n in range(30)}})
    said = cli("review", "--diff", "main").stderr
    assert "Largest, in characters: big.py 3,000, a.py" in said
    assert "Left out 31 files in third/: marked as vendored" in said


def test_a_project_stays_out_of_git_status_until_the_user_tracks_one(branch):
    first = start()
    assert branch.git("status", "--porcelain") == ""
    (first.dir / ".gitignore").unlink()
    branch.commit({})
    second = start()
    assert Path(branch.git("status", "--porcelain").split()[1]).name == second.dir.name


@pytest.mark.parametrize("pattern", ["gen/x.py", "./gen/", "src/gen/*.py", "../src/gen/x.py", "{}/gen/x.py"])
def test_a_pattern_counts_from_the_present_folder_too(branch, monkeypatch, pattern):
    branch.commit({"src/gen/x.py": "made = 1\n", "src/y.py": "written = 1\n"})
    monkeypatch.chdir("src")
    text = start(exclude=[pattern.format(Path.cwd())]).text
    assert ("made = 1" in text, "written = 1" in text) == (False, True)
