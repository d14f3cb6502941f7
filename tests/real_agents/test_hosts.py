"""The real programs as hosts of `sdp mcp`, registered with just what `sdp skill install` prints."""

import json
import os
import shlex
import subprocess

import pytest

import sdp
from tests.real_agents.conftest import KEY
from tests.real_agents.mock import Answer, serving
from tests.support import THREE, cli, cli_json

DESCRIPTION = "Have another model review your work with sdp"


class Claude:
    argv = ("claude", "-p", "--allowedTools", "mcp__sdp")
    skill = DESCRIPTION

    def register(self, how, home, programs):
        subprocess.run([programs / "claude", *shlex.split(how["Claude Code"])[1:]], check=True)

    def offers(self, request, tool):
        return f"mcp__sdp__{tool}" in request.tools

    def call(self, tool, **arguments):
        return Answer("", tool=f"mcp__sdp__{tool}", arguments=arguments)


class Codex:
    approve = 'mcp_servers.sdp.default_tools_approval_mode="approve"'
    argv = ("codex", "exec", "--skip-git-repo-check", "-c", approve, "-")
    skill = "/sdp/SKILL.md"  # it lists a skill with no description

    def register(self, how, home, programs):
        home.write(".codex/config.toml", home.read(".codex/config.toml") + how["Codex"])

    def offers(self, request, tool):
        return request.has(f"mcp__sdp__{tool}")

    def call(self, tool, **arguments):
        return Answer(
            "", tool="exec", arguments=f"text(await tools.mcp__sdp__{tool}({json.dumps(arguments)}))"
        )


class Gemini:
    argv = ("gemini", "--yolo")
    skill = DESCRIPTION

    def register(self, how, home, programs):
        with open(".gemini/settings.json", "w", encoding="utf-8") as settings:
            settings.write(how["Gemini CLI, in .gemini/settings.json"])

    def offers(self, request, tool):
        return f"mcp_sdp_{tool}" in request.tools

    def call(self, tool, **arguments):
        return Answer("", tool=f"mcp_sdp_{tool}", arguments={**arguments, "wait_for_previous": True})


@pytest.mark.parametrize("host", [Claude(), Codex(), Gemini()], ids=lambda host: host.argv[0])
def test_a_host_has_the_tools_at_once_and_the_reviewers_key_goes_to_its_own_address(
    here, home, mock, programs, monkeypatch, host
):
    (here / ".gemini").mkdir()
    host.register(cli_json("skill", "install")["register"], home, programs)
    cli("seat", "reviewer", "api:deepseek/model")
    mock.script = [
        host.call("start_review", paths=["cache.md"], **THREE),
        host.call("run_seat", wait=45),
        host.call("next_handoff"),
        Answer("Done."),
    ]
    with serving() as gateway:  # set after the registration, as a user may
        monkeypatch.setenv("DEEPSEEK_BASE_URL", gateway.url)
        monkeypatch.setenv("DEEPSEEK_API_KEY", f"{KEY}-reviewer")
        # Claude Code waits five seconds for a server, which a busy test machine can miss.
        env = {**os.environ, "GEMINI_CLI_TRUST_WORKSPACE": "true", "MCP_CONNECT_TIMEOUT_MS": "60000"}
        argv = [programs / host.argv[0], *host.argv[1:]]
        done = subprocess.run(argv, input=b"Review cache.md.", env=env, capture_output=True, timeout=300)

    assert done.returncode == 0, done.stderr
    first, *_, last = mock.requests
    assert host.offers(first, "start_review")
    assert first.has(host.skill)
    assert [request.key for request in gateway.requests] == [f"{KEY}-reviewer"]
    assert sdp.Project().status()["verdict"] == "revise"
    assert last.has("[BLOCK-1]")
