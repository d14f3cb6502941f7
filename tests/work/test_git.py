import os
from pathlib import Path

import pytest

from sdp.model.errors import InputError
from sdp.work.edit.changes import user_changes
from sdp.work.edit.revising import revise
from sdp.work.read.gather import gather


@pytest.fixture
def branch(repo):
    repo.commit({"src/a.py": "a = 1\n", "src/b.py": "b = 1\n", "gone.md": "old\n", ".gitignore": "*.log\n"})
    repo.git("switch", "-c", "fix/cache")
    return repo


def test_a_diff_runs_from_the_merge_base_to_the_working_tree(branch):
    branch.commit({"src/a.py": "a = 2\n"})
    branch.git("switch", "main")
    branch.commit({"src/b.py": "main moved on\n"})
    branch.git("switch", "fix/cache")
    branch.write({"new/设计 1.md": "new\n", "x.log": "ignored", "workspace/p/audit.jsonl": "{}"})
    (branch.root / "gone.md").unlink()
    root, work, name = gather([], cwd=branch.root / "src", diff="main")
    assert (root, name) == (branch.root, "fix-cache")
    assert work.files == {"new/设计 1.md": "new\n", "src/a.py": "a = 2\n"}
    assert work.base == {"gone.md": "old\n", "src/a.py": "a = 1\n"}
    assert work.left_out == {"workspace/": "sdp's own folder"}
    assert user_changes(work, root, applied={}).names == []


def test_a_path_filters_the_diff_even_if_it_was_deleted(branch):
    branch.write({"src/a.py": "a = 2\n", "src2/c.py": "c\n"})
    (branch.root / "gone.md").unlink()
    assert list(branch.gather("src", diff="main").sources) == ["src/a.py"]
    assert list(branch.gather("gone.md", diff="main").base) == ["gone.md"]
    with pytest.raises(InputError, match="typo: no such file"):
        branch.gather("src", "typo", diff="main")


def test_what_is_no_text_of_this_repository_is_named(branch):
    branch.git("worktree", "add", "trees/one", "main")
    branch.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    (branch.root / "lib").mkdir()
    branch.write({"src/a.py": "a = 2\n", "src/b.py": "b = 1\r\n", "logo.png": b"\x89PNG\r\n\x1a\n"})
    branch.link("broken", "nowhere")
    work = branch.gather(diff="main")
    assert list(work.files) == ["src/a.py"]
    assert work.left_out == {
        "broken": "a broken link",
        "lib/": "a submodule, or another repository or worktree",
        "logo.png": "binary, not text",
        "src/b.py": "its text is unchanged",
        "trees/one/": "a submodule, or another repository or worktree",
    }


@pytest.mark.parametrize(
    "ref", ["nope", "", "--output=made", "-p", "main..-p", "--all^!", "^main", "main; echo", "a\0b"]
)
def test_a_ref_is_only_ever_a_ref(branch, ref):
    with pytest.raises(InputError, match="is not a branch, tag or commit"):
        branch.gather(diff=ref)


def test_no_difference_is_refused(branch):
    with pytest.raises(InputError, match="no text differs from main"):
        branch.gather(diff="main")


def test_outside_a_repository_or_without_git_the_message_says_so(home, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(home.root.parent))
    with pytest.raises(InputError, match="git repository"):
        home.gather(diff="main")
    monkeypatch.setenv("PATH", str(home.root))
    with pytest.raises(InputError, match="needs git"):
        home.gather(diff="main")


def test_git_runs_no_diff_program_and_leaves_its_index_alone(branch):
    branch.git("config", "diff.external", "false")
    branch.git("config", "diff.odd.textconv", "false")
    branch.write({".git/info/attributes": "* diff=odd\n", "src/a.py": "a = 2\n"})
    os.utime(branch.root / "src/b.py", (1, 1))
    index = Path(".git/index").read_bytes()
    assert branch.gather(diff="main").base == {"src/a.py": "a = 1\n"}
    assert Path(".git/index").read_bytes() == index


def test_files_that_join_the_diff_later_bring_their_old_text(branch):
    branch.write({"src/a.py": "a = 2\n"})
    work = branch.gather(diff="main")
    branch.commit({"src/b.py": "b = 2\n"})
    (branch.root / "gone.md").unlink()
    new, _, changed, *_ = revise(work, [], user_changes(work, branch.root, applied={}))
    assert sorted(changed) == ["gone.md", "src/b.py"]
    assert new.base == {"src/a.py": "a = 1\n", "src/b.py": "b = 1\n", "gone.md": "old\n"}
    assert user_changes(new, branch.root, applied={}).stamp == ""
