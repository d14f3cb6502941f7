"""The real command, as a host starts it."""

import os
import signal
import subprocess
import sys

import pytest
from mcp import StdioServerParameters

import sdp
from tests.mcp_server.host import connected, until
from tests.support import DESIGN, REJECT_SUGGESTION, THREE, cli, command


def served(*args, cwd):
    program, *rest = command(*args)
    env = {"SDP_CONFIG_DIR": os.environ["SDP_CONFIG_DIR"]}
    return connected(StdioServerParameters(command=program, args=rest, cwd=cwd, env=env))


def commit_all(folder):
    for args in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "Begin"]):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@t", *args], cwd=folder, check=True)


def is_alive(pid):
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return False
    return True


def test_a_client_takes_a_git_diff_to_the_gate_as_the_author(here, reviewer):
    (here / "cache.md").write_text("# Price cache\n", encoding="utf-8")
    commit_all(here)
    (here / "cache.md").write_text(DESIGN, encoding="utf-8")
    with served("-C", here, "mcp", "--seat", f"reviewer={reviewer.route}", cwd=here.parent) as host:
        host("start_review", diff="HEAD", **THREE)
        host.run()
        assert "[BLOCK-1]" in host.text("next_handoff")
        (here / "cache.md").write_text(DESIGN.replace("delete the key, then", "first"), encoding="utf-8")
        assert host.reply("BLOCK-1: fixed. The commit comes first.\n" + REJECT_SUGGESTION)["ok"]
        host.run()
        assert host("gate")["verdict"] == "pass"
    assert sdp.Project().status()["gates"] == [{"id": "final", "hard": True, "state": "open", "by": None}]


def test_a_diff_stays_in_the_folder_when_the_repository_begins_above_it(here, serve):
    (here.parent / "private.md").write_text("One.\n", encoding="utf-8")
    commit_all(here.parent)
    for path in (here.parent / "private.md", here / "cache.md"):
        path.write_text("Two.\n", encoding="utf-8")
    serve()("start_review", diff="HEAD")
    assert list(sdp.Project().work()["files"]) == ["user/cache.md"]


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("ending", ["closed", "terminated"])
def test_no_reviewer_is_left_at_work_when_the_host_goes(here, reviewer, ending):
    reviewer.hold.touch()
    try:
        with served("mcp", "--seat", f"reviewer={reviewer.route}", cwd=here) as host:
            host.start()
            host("run_seat", wait=0)
            until(lambda: reviewer.calls)
            pid, _, server = reviewer.calls[0]
            if ending == "terminated":
                os.kill(int(server), signal.SIGTERM)
                until(lambda: not is_alive(pid))
                until(lambda: not is_alive(server))
        until(lambda: not is_alive(pid))
    finally:
        reviewer.hold.unlink()
    assert sdp.Project().status()["state"] == "waiting"


def test_a_missing_extra_gives_the_install_command(here):
    code = "import sys; sys.modules['mcp'] = None; from sdp.cli.main import main; main(['mcp'])"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, input="")
    assert (done.returncode, done.stdout) == (2, "")
    assert 'pip install ".[mcp]"' in done.stderr


def test_a_bad_route_is_refused_before_serving(here):
    result = cli("mcp", "--seat", "reviewer=pigeon:x")
    assert (result.exit_code, "is not a kind of route" in result.stderr) == (2, True)


def test_the_home_folder_is_not_served_by_accident(here, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(here))
    result = cli("mcp")
    assert (result.exit_code, "sdp -C DIR mcp" in result.stderr) == (2, True)


def test_a_hosts_own_argument_is_let_through(host):
    assert host.start(wait_for_previous=True)["state"] == "waiting"
    assert "has no argument 'wait_for'" in host.refused("status", wait_for=True)


def test_a_variable_that_the_host_lists_and_the_user_lacks_does_not_reach_a_route(here):
    (here / "env.py").write_text(
        "import os, sys; sys.exit(str([n for n in os.environ if 'MY_' in n]))", "utf-8"
    )
    program, *args = command("mcp", "--seat", f'reviewer=cmd:"{sys.executable}" env.py')
    env = {"MY_A": "$MY_A", "MY_B": "${env:MY_B}", "MY_C": "", "MY_SET": "1"}
    env["SDP_CONFIG_DIR"] = os.environ["SDP_CONFIG_DIR"]
    with connected(StdioServerParameters(command=program, args=args, cwd=here, env=env)) as host:
        host.start()
        assert "['MY_SET']" in host.run()["error"]
