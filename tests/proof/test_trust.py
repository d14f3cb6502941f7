"""What may run, and with what."""

import os
import shutil
import sys
from pathlib import Path

import pytest

import sdp
from tests.proof.shop import GOOD_FIX, PYTHON, RESOLVED, SIGNED, TESTS, fixed, prove, review_with, start
from tests.support import Desk, cli, on_terminal, tree

pytestmark = pytest.mark.usefixtures("shop")

KEY = "ghp_" + "x7Qm2Lp9Zr4Tv8Nw1Ks5Hd3Fb6Gj0Yc2Ae9U"


@pytest.fixture
def mark(tmp_path):
    return tmp_path / "ran"


def marking(mark):
    return f"open({str(mark)!r}, 'w')\n"


def test_a_reproducer_runs_by_no_loop_and_not_without_a_terminal(mark):
    desk = fixed(GOOD_FIX, review=review_with(marking(mark) + SIGNED), autopilot=True)
    sdp.run(desk.project, responder=lambda handoff: desk.wrap(RESOLVED, handoff))
    assert desk.status["state"] == "gate"
    assert "needs a person's yes" in cli("prove", "BLOCK-1", input="y\n").output
    with pytest.raises(sdp.IllegalMove, match="changed after they were shown"):
        desk.project.prove("BLOCK-1", shown="something else")
    desk.project.prove("BLOCK-1", command="exit 0")
    assert not mark.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_it_is_shown_whole_and_runs_on_a_yes(mark):
    start(tests=()).reply(review_with(marking(mark) + SIGNED))
    status, said = on_terminal("prove", "BLOCK-1", keys="\n")
    assert (status, mark.exists()) == (2, False)
    assert '│     print("REPRODUCED")' in said
    assert "no sandbox" in said
    status, said = on_terminal("prove", "BLOCK-1", keys="y\n")
    assert (status, mark.exists(), "BLOCK-1: Reproduced." in said) == (0, True, True)


def test_a_copied_project_runs_nothing_and_has_two_ways_on(shop, mark, monkeypatch):
    fixed(GOOD_FIX, tests=[f'echo 1 > "{mark}"'])
    for name in ("one", "two"):
        shutil.copytree(shop, shop.parent / name)
    monkeypatch.chdir(shop.parent / "one")
    for command in ("status", "next", "run", "test"):
        assert 'sdp test "COMMAND"' in cli(command).output
    assert cli("test", TESTS).exit_code == 0
    assert Desk(sdp.Project()).handoff["kind"] == "check"

    monkeypatch.chdir(shop.parent / "two")
    cli("test", "--skip")
    assert "the person skipped it" in Desk(sdp.Project()).reply(RESOLVED).project.gate()["alarms"][0]
    assert not mark.exists()


def test_a_persons_command_is_not_taken_from_the_project_either(mark):
    desk = start(tests=()).reply(review_with("fn main() {}", "rust"))
    desk.project.prove("BLOCK-1", command=f'echo 1 > "{mark}"')
    mark.unlink()
    shutil.rmtree(Path(os.environ["SDP_CONFIG_DIR"]))
    assert cli("prove", "BLOCK-1").exit_code == 2
    assert not mark.exists()


def test_neither_gets_the_environments_keys(monkeypatch):
    for name in ("OPENAI_API_KEY", "GH_PAT", "DATABASE_URL", "TOKEN_PATH"):
        monkeypatch.setenv(name, "hunter2")
    count = "import os; print(sum('hunter2' in v for v in os.environ.values()), 'PATH' in os.environ)"
    desk = start(tests=[f'{PYTHON} -c "{count}"']).reply(review_with(count))
    assert desk.project.test()[0]["output"] == "0 True"
    prove(desk)
    assert desk.point("BLOCK-1")["proofs"][0]["runs"][0]["output"] == "0 True"


def test_a_key_in_a_command_or_its_output_stays_out_of_the_project():
    desk = fixed(GOOD_FIX, tests=[f"echo {KEY} && exit 1"])
    assert desk.project.test()[0]["output"] == "[left out: GitHub token]"
    assert desk.handoff["held"] is None
    assert not any(KEY.encode() in data for data in tree(desk.dir).values())
