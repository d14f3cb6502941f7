"""The demo player, on a recording with two reviewers, tests and proofs. These replies are scripted."""

import shutil
import sys

import pytest

import sdp
from sdp.demo import play
from tests.support import Desk, cli, edit, tree

ANSWERS = "RISK-1: It does.\nQUESTION-1: Yes.\nFOCUS-1: See the finding.\n"
REVIEW = """BLOCK-1: with_scheme drops the login from the proxy URL, so no authorization header is sent
Quote: "return f"{{parts.scheme}}://{{host}}{{port}}""
Reproducer:
```python
from proxies import route_for
if not route_for("http://a/", {{"http": "{}:pw@proxy"}}).proxy_headers():
    print("REPRODUCED")
```
VERDICT: revise"""
KEEP_LOGIN = edit("://{host}", "://{''.join(parts.netloc.rpartition('@')[:2])}{host}", "proxies.py")
HIDE_LOGIN = edit(
    "    def proxy_headers",
    "    def __repr__(self):\n        return str(self.proxy).rpartition('@')[2]\n\n    def proxy_headers",
    "proxies.py",
)


@pytest.fixture
def recordings(here, tmp_path, monkeypatch):
    """The shipped subject, with no replies yet."""
    folder = tmp_path / "recordings"
    for name in ("review", "proof"):
        shutil.copytree(play.RECORDINGS / name, folder / name)
    shutil.rmtree(folder / "proof/full", ignore_errors=True)
    monkeypatch.setattr("sdp.demo.play.RECORDINGS", folder)
    return folder


@pytest.fixture
def recorded(recordings, tmp_path):
    desk = Desk(play.start_recorded("proof", "full", dir=tmp_path / "recording"))
    desk.reply(ANSWERS + REVIEW.format("ann"), ANSWERS + REVIEW.format("bo"))
    desk.reply("BLOCK-1: fixed. The login stays.\n" + KEEP_LOGIN).project.test(
        f'"{sys.executable}" -m unittest'
    )
    desk.reply(f"{desk.handoff['must_answer'][0]}: fixed. It is hidden.\n" + HIDE_LOGIN).project.test()
    desk.reply("BLOCK-1: resolved. The header is sent.\nVERDICT: pass")
    return shutil.copytree(desk.dir / "dialogue/judged", recordings / "proof/full")


def test_a_demo_with_no_replies_is_not_offered(recordings, here):
    result = cli("demo", "--flow", "proof")
    assert (result.exit_code, "Use one of: review." in result.stderr) == (2, True)
    assert not (here / "workspace").exists()


def test_with_a_yes_it_goes_from_two_reviews_through_tests_and_proofs_to_the_gate(recorded, here):
    (here / ".git").mkdir()
    shown = []
    project = sdp.play_demo("proof", confirm=lambda code, question: not shown.append(code))
    steps = [
        line.get("result") or line["event"]
        for line in project.log()
        if line["event"] in ("joined", "proved", "tested", "gate_opened")
    ]
    assert steps == ["joined", "reproduced", "reproduced", "broken", "passed", "gone", "gone", "gate_opened"]
    assert ["REPRODUCED" in code for code in shown] == [True, False, True]
    assert "rpartition" in shown[1]
    assert (project.gate()["blocking"], project.gate()["alarms"]) == ([], [])
    assert tree(project.dir / "dialogue/judged") == tree(recorded)


def test_without_a_yes_nothing_runs_and_it_can_go_on_later(recorded):
    assert "sdp test" in cli("demo", "--flow", "proof", input="y\ny\ny\n").stdout
    assert cli("run").exit_code == 3
    project = sdp.Project()
    assert {"proved", "tested"}.isdisjoint(line["event"] for line in project.log())
    project.test(f'"{sys.executable}" -m unittest')
    assert cli("run").exit_code == 4
