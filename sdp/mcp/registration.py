"""How to register the server with each host, so that its tools are there at once and its routes work."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from sdp.routes.agents.route import AGENTS
from sdp.routes.config import Options
from sdp.routes.endpoints import PRESETS, endpoint, providers
from sdp.system import find_program, shell_words
from sdp.user_config import config_dir

_OWN = ("SDP_CONFIG_DIR", "XDG_CONFIG_HOME")
_NETWORK = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS")
_MAKERS = ("ANTHROPIC_", "OPENAI_", "GEMINI_", "GOOGLE_", "AWS_", "AZURE_", "CLOUD_ML_")


def registrations(*, user: bool) -> dict[str, str]:
    """Gives each host's command or entry. Entries name variables, and never hold their values."""
    program, *args = _own_command()
    server, names, home = (
        {"command": program, "args": [*args, "mcp"]},
        route_variables(),
        "~/" if user else "",
    )
    gemini = {**server, "env": {name: f"${name}" for name in names}}
    cursor = {
        "command": program,
        "args": [*args, "-C", "${workspaceFolder}", "mcp"],
        "env": {name: f"${{env:{name}}}" for name in names},
    }
    return {
        "Claude Code": _claude_command([program, *args, "mcp"], user=user),
        "Codex": _codex_table(server, names),
        f"Gemini CLI, in {home}.gemini/settings.json": _json({"mcpServers": {"sdp": gemini}}),
        f"Cursor, in {home}.cursor/mcp.json": _json({"mcpServers": {"sdp": cursor}}),
    }


def _claude_command(argv: list[str], *, user: bool) -> str:
    scope = ["--scope", "user"] if user else []
    if sys.platform == "win32":  # cmd and PowerShell share no way to quote JSON
        return shell_words(["claude", "mcp", "add", *scope, "--transport", "stdio", "sdp", "--", *argv])
    # Without `alwaysLoad`, the model has to search for the tools.
    entry = {"command": argv[0], "args": argv[1:], "alwaysLoad": True}
    return shell_words(["claude", "mcp", "add-json", *scope, "sdp", _json(entry)])


def _codex_table(server: Mapping[str, object], variables: list[str]) -> str:
    # Without the first three, Codex does not wait for the server, and shows only its name to the model.
    more = {
        "required": True,
        "startup_timeout_sec": 60,
        "omit_tools_from": ["deferred"],
        "env_vars": variables,
    }
    lines = [f"{key} = {_json(value)}" for key, value in {**server, **more}.items()]
    return "\n".join(["# Add this to ~/.codex/config.toml", "[mcp_servers.sdp]", *lines])


def route_variables() -> list[str]:
    """Lists the variables that a host must pass on: each key, and all that decides where a key is sent."""
    options = Options(config_dir())
    keys = [key for name in providers(options) for key in endpoint(name, options).key_variables]
    addresses = [f"{name.upper()}_BASE_URL" for name in PRESETS]
    of_agents = [name for agent in AGENTS.values() for name in agent.variables]
    set_now = [name for name in os.environ if name.startswith(_MAKERS) or name.upper() in _NETWORK]
    return sorted({*keys, *addresses, *of_agents, *_OWN, *set_now} - {""})


def drop_unset_variables() -> None:
    """Removes the variables that an entry lists and the user lacks: they come empty, or unexpanded."""
    for name, value in list(os.environ.items()):
        if value in ("", f"${name}", f"${{env:{name}}}"):
            del os.environ[name]


def _own_command() -> list[str]:
    """Gives the words that start this sdp: plain `sdp`, which can be shared, if the PATH leads here."""
    found = find_program("sdp")
    ours = found and os.path.realpath(found) == os.path.realpath(sys.argv[0])
    in_venv = found and Path(found).parent == Path(sys.executable).parent  # a host does not activate it
    return ["sdp"] if ours and not in_venv else [sys.executable, "-P", "-m", "sdp"]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)  # TOML has no escape for half of a character
