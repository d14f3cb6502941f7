"""A scratch copy tests the version that it is for, and leaves the user's files alone."""

import json
import os
import subprocess
import sys
import venv

import pytest

import sdp
from tests.proof.shop import (
    BAD_FIX,
    CHECKS,
    FIXED,
    GOOD_FIX,
    PRICES,
    PYTHON,
    fixed,
    prove,
    results,
    review_with,
    start,
)
from tests.support import tree

pytestmark = [pytest.mark.usefixtures("shop"), pytest.mark.skipif(sys.platform == "win32", reason="uses sh")]

FINDER = """import sys, importlib.util
class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, {!r}) if name == "prices" else None
sys.meta_path.append(Finder)
"""


def git(*words):
    settings = ["-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *settings, *words], check=True, capture_output=True)


def output(command, **settings):
    return start(tests=[f"{command}; exit 1"], **settings).project.test()[0]["output"]


@pytest.mark.parametrize("place", [".venv", "../elsewhere"])
@pytest.mark.parametrize("how", ["path", "finder"])
def test_an_editable_install_leads_into_the_copy(shop, place, how):
    (shop / "lib").mkdir()
    module = (shop / "prices.py").rename(shop / "lib/prices.py")
    (shop / ".gitignore").write_text(".venv\n", encoding="utf-8")
    venv.create(shop / place, symlinks=True)
    site = next((shop / place).glob("lib/*/site-packages"))
    (site / "shop_finder.py").write_text(FINDER.format(str(module)), encoding="utf-8")
    (site / "shop.pth").write_text(str(module.parent) if how == "path" else "import shop_finder", "utf-8")
    before = tree(site)
    python = place if place == ".venv" else (shop / place).resolve()
    desk = fixed(BAD_FIX, "lib/prices.py", tests=[f"{python}/bin/python checks.py"])
    assert results(desk) == ["broken"]
    assert tree(site) == before
    assert not list(shop.glob("lib/__pycache__"))
    if place == ".venv":
        assert prove(desk) == ["gone"]


def test_what_a_command_installs_stays_out_of_the_users_venv(shop):
    venv.create(shop / ".venv", symlinks=True)
    write = "import sysconfig; print('done', open(sysconfig.get_path('purelib') + '/new.py', 'w').write('1'))"
    assert output(f'.venv/bin/python -c "{write}"') == "done 1"
    assert not list(shop.rglob("new.py"))


def test_no_link_and_no_full_path_leads_back_to_the_users_files(shop, tmp_path, monkeypatch):
    outside = tmp_path / "data"
    outside.mkdir()
    (outside / "rows").write_text("rows\n", encoding="utf-8")
    (shop / "node_modules").mkdir()
    (shop / ".gitignore").write_text("node_modules/\n", encoding="utf-8")
    links = {"own": shop / "prices.py", "node_modules/shop": shop, "data": outside, "row": outside / "rows"}
    for name, target in (links | {"up": tmp_path, "broken": "nowhere", "loop": "loop"}).items():
        (shop / name).symlink_to(target)
    monkeypatch.setenv("SHOP_HOME", str(shop))
    places = [
        "own",
        "node_modules/shop/prices.py",
        "$SHOP_HOME/prices.py",
        shop / "prices.py",
        "data/rows",
        "row",
    ]
    said = output("".join(f"echo x >> {place}; " for place in places) + "cat prices.py data/rows")
    assert said == PRICES + "x\n" * 4 + "rows\nx"
    assert ((shop / "prices.py").read_text("utf-8"), (outside / "rows").read_text("utf-8")) == (
        PRICES,
        "rows\n",
    )


def test_ignored_files_come_along_while_they_fit_and_keys_do_not(shop):
    (shop / ".gitignore").write_text("_version.py\nmodels/\n.env\n", encoding="utf-8")
    (shop / "models").mkdir()
    for name, size in {"_version.py": 1, ".env": 1, "models/large": 2_000_000}.items():
        (shop / name).write_bytes(b"#" * size)
    told = []
    desk = start(tests=["ls -A; exit 1"], scratch_megabytes=1)
    listed = desk.project.test(on_message=told.append)[0]["output"].split()
    assert sorted(listed) == [".gitignore", "_version.py", "cache.md", "checks.py", "prices.py"]
    assert any("Too large for the scratch copy: models" in line for line in told)


def test_a_tree_past_the_limit_is_refused_with_a_way_on(shop):
    (shop / "large").write_bytes(b"#" * 2_000_000)
    desk, told = fixed(GOOD_FIX, scratch_megabytes=1), []
    assert sdp.run(desk.project, on_message=told.append)["state"] == "needs_input"
    assert "sdp set scratch_megabytes" in told[-1]
    desk.project.set({"scratch_megabytes": 5})
    assert sdp.run(desk.project)["handoffs"][0]["kind"] == "check"


def test_a_timeout_ends_children_and_daemons(tmp_path):
    import psutil

    ids = tmp_path / "ids"
    note = f"import os, time; print(os.getpid(), file=open('{ids}', 'a'), flush=True)"
    kinds = [
        "pass",
        "import os; os.setsid(); os.chdir('/')",
        "import os; os.fork() and os._exit(0); os.setsid()",
    ]
    sleepers = "".join(f'{PYTHON} -S -c "{kind}; {note}; time.sleep(60)" & ' for kind in kinds)
    assert start(tests=[sleepers + "wait"], test_seconds=2).project.test()[0]["status"] is None
    started = [int(id) for id in ids.read_text("utf-8").split()]
    alive = psutil.wait_procs([psutil.Process(id) for id in started if psutil.pid_exists(id)], 0.5)[1]
    assert len(started) == 3
    assert [one for one in alive if one.status() != psutil.STATUS_ZOMBIE] == []


def test_a_new_file_is_only_in_its_own_version_and_files_keep_their_form(shop):
    (shop / "prices.py").write_bytes(("# é\n" + PRICES).replace("\n", "\r\n").encode("utf-8-sig"))
    (shop / "prices.py").chmod(0o555)
    new = "SDP-WORK: extra/new.py\nNEW = 1\nSDP-WORK-END\n"
    form = "test -x prices.py && od -An -tx1 prices.py | tr -d ' \\n' | grep -q '^efbbbf.*0d0a$'"
    desk = fixed(GOOD_FIX + new, tests=["test ! -e extra/new.py", form])
    assert results(desk) == ["broken", "passed"]


def test_the_whole_repository_is_copied_and_the_command_runs_where_it_was_named(shop, monkeypatch):
    git("init")
    (shop / "app").mkdir()
    (shop / "prices.py").rename(shop / "app/prices.py")
    monkeypatch.chdir(shop / "app")
    desk = fixed(BAD_FIX, tests=[f"PYTHONPATH=. {PYTHON} -S ../checks.py"])
    monkeypatch.chdir(desk.dir)
    assert results(desk) == ["broken"]


def test_a_commit_that_is_not_checked_out_is_tested_with_its_own_files(shop):
    (shop / "prices.py").write_text("", encoding="utf-8")
    for words in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(*words)
    (shop / "prices.py").write_text(PRICES, encoding="utf-8")
    git("commit", "-am", "Add mean")
    (shop / "checks.py").write_text(CHECKS + "assert False\n", encoding="utf-8")
    (shop / "later.py").write_text("", encoding="utf-8")
    git("add", ".")
    git("commit", "-m", "Go on")
    desk = fixed(GOOD_FIX, diff="HEAD~1^!", tests=[f"test ! -e later.py && {PYTHON} -S checks.py"])
    assert results(desk) == ["passed"]


def test_a_fix_outside_the_first_diff_is_held_against_that_file_as_it_was(shop):
    for words in (["init"], ["add", "checks.py", "cache.md"], ["commit", "-m", "Start"]):
        git(*words)
    desk = start(diff="HEAD", author="me").reply(review_with())
    (shop / "checks.py").write_text(CHECKS.replace("1.5", "2"), encoding="utf-8")
    desk.project.answer("BLOCK-1", FIXED.partition(": ")[2])
    assert results(desk) == ["broken"]


def test_the_copy_is_removed(shop, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    output("mkdir locked; touch locked/file; chmod 500 locked")
    assert not [name for name in os.listdir(tmp_path) if name.startswith("sdp-scratch")]


def test_a_notebook_is_a_notebook_in_the_copy(shop):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": 1, "source": [PRICES]}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    (shop / "prices.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    read = f"{PYTHON} -m json.tool prices.ipynb | grep 'max(1'"
    desk = fixed(GOOD_FIX.replace("prices.py", "prices.ipynb"), "prices.ipynb", tests=[read])
    assert results(desk) == ["passed"]


def test_a_folder_with_no_repository_keeps_its_env_file(shop):
    (shop / ".env").write_text("KEY=1\n", encoding="utf-8")
    assert ".env" not in output("ls -A").split()
