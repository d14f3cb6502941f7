import json
import os
import re
import shlex
import tomllib

import frontmatter
import pytest
from mcp import StdioServerParameters

from sdp.cli.main import COMMANDS
from tests.mcp_server.host import connected
from tests.routes.fakes import write_options
from tests.support import ROOT, cli, cli_json, tree

SKILL = (ROOT / "templates/skill/SKILL.md").read_bytes()
PLACES = [".claude/skills/sdp/SKILL.md", ".agents/skills/sdp/SKILL.md"]
needs_links = pytest.mark.skipif(os.name == "nt", reason="needs links")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


def states(*flags):
    return [file["state"] for file in cli_json("skill", "install", *flags)["files"]]


def test_the_skill_goes_into_both_folders_and_each_host_is_named(here, home):
    said = cli("skill", "install").stdout
    assert [(here / place).read_bytes() for place in PLACES] == [SKILL, SKILL]
    assert all(host in said for host in ("claude mcp add", "[mcp_servers.sdp]", "Gemini CLI", "Cursor"))
    assert not tree(home)


def test_user_level_leaves_this_folder_alone(here, home):
    assert "--scope user" in cli("skill", "install", "--user").stdout
    assert (tree(home), list(tree(here))) == (dict.fromkeys(PLACES, SKILL), ["cache.md"])


def test_a_copy_with_other_line_ends_is_the_same_skill(here):
    states()
    (here / PLACES[0]).write_bytes(SKILL.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert states() == ["unchanged", "unchanged"]


def test_a_different_file_stops_both_writes_until_forced(here):
    (here / PLACES[1]).parent.mkdir(parents=True)
    (here / PLACES[1]).write_bytes(b"My own.")
    before, result = tree(here), cli("skill", "install")
    assert (result.exit_code, "--force" in result.stderr, tree(here)) == (2, True, before)
    assert states("--force") == ["written", "replaced"]


def test_a_file_where_a_folder_belongs_is_named_and_nothing_is_written(here):
    (here / ".agents").write_bytes(b"")
    assert ".agents: this is in the way" in cli("skill", "install", "--force").stderr
    assert not (here / ".claude").exists()


@needs_links
def test_a_repositorys_link_leads_no_write_elsewhere(here, home):
    (here / ".claude").symlink_to(home)
    assert cli("skill", "install", "--force").exit_code == 2
    (here / ".claude").unlink()
    (home / "notes").write_bytes(b"Mine.")
    (here / PLACES[0]).parent.mkdir(parents=True)
    (here / PLACES[0]).symlink_to(home / "notes")
    assert states("--force") == ["replaced", "written"]
    assert tree(home) == {"notes": b"Mine."}


def test_the_printed_entry_starts_a_server_with_all_that_the_skill_names(here):
    register = cli_json("skill", "install")["register"]
    entry = json.loads(register["Gemini CLI, in .gemini/settings.json"])["mcpServers"]["sdp"]
    entry["env"] |= {"SDP_CONFIG_DIR": os.environ["SDP_CONFIG_DIR"]}
    skill = frontmatter.loads(SKILL.decode())
    with connected(StdioServerParameters(**entry, cwd=here)) as host:
        tools, keys = host.tools(), host.start()
    arguments = {name for tool in tools.values() for name in tool.input_schema["properties"]}
    named = set(re.findall(r"`([a-z]+_[a-z_]+)`", skill.content)) | set(
        re.findall(r"Call `(\w+)`", skill.content)
    )
    assert named - {*tools, *arguments, *keys} == {"repair_note"}
    assert set(re.findall(r"(?m)(?:`|^)sdp (\w+)", skill.content)) <= set(COMMANDS)
    assert (skill["name"], len(skill["description"]) <= 1024) == ("sdp", True)


def test_each_entry_makes_its_host_wait_for_the_tools(here):
    register = cli_json("skill", "install")["register"]
    codex = tomllib.loads(register["Codex"])["mcp_servers"]["sdp"]
    assert (codex["required"], codex["omit_tools_from"]) == (True, ["deferred"])
    if os.name != "nt":
        claude = json.loads(shlex.split(register["Claude Code"])[-1])
        assert claude == {"command": codex["command"], "args": codex["args"], "alwaysLoad": True}


def test_each_key_is_listed_with_its_address_and_no_value_is_printed(here, monkeypatch):
    write_options("api: {gateway: {base_url: 'https://llm.example.com', key_variable: GATEWAY_KEY}}")
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
    monkeypatch.setenv("ANTHROPIC_BEDROCK_BASE_URL", "https://made-up.example.com")
    register = cli_json("skill", "install")["register"]
    assert "made-up" not in str(register)
    _, codex, *entries = register.values()
    lists = [json.loads(entry)["mcpServers"]["sdp"]["env"] for entry in entries]
    for names in map(set, [tomllib.loads(codex)["mcp_servers"]["sdp"]["env_vars"], *lists]):
        keys = {name for name in names if name.endswith("_API_KEY")} - {"CODEX_API_KEY", "GOOGLE_API_KEY"}
        assert len(keys) >= 6
        assert {key.replace("_API_KEY", "_BASE_URL") for key in keys} <= names
        assert {"GATEWAY_KEY", "SDP_CONFIG_DIR", "CODEX_HOME", "ANTHROPIC_BEDROCK_BASE_URL"} <= names
