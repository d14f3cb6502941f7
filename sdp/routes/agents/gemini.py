"""Gemini CLI. It runs with a home of its own, which has the user's login and model settings and no more."""

import json
import os
import re
import shutil
from pathlib import Path
from typing import Any

from sdp.messages import Message
from sdp.routes.agents.agent import Agent, Launch, json_objects, require_end, section, total
from sdp.routes.base import Call
from sdp.routes.errors import RouteBusy, Unusable
from sdp.routes.process import Finished

_LOGIN_FILES = (
    *(".env", ".gemini/.env", ".gemini/oauth_creds.json", ".gemini/google_accounts.json"),
    *(".gemini/gemini-credentials.json", ".gemini/installation_id"),
)
_SETTINGS_DROPPED = ("mcpServers", "mcp", "tools", "hooks", "context", "agents", "policyPaths")
_SETTINGS_OFF = {
    "hooksConfig": ("enabled",),
    "skills": ("enabled",),
    "experimental": ("enableAgents", "autoMemory"),
}
# Google is reported to refuse an empty list of tools, so one is left that only names the topic.
_POLICY = """\
rule = [
  { toolName = "*", decision = "deny", priority = 998 },
  { toolName = "update_topic", decision = "allow", priority = 999 },
]
"""
_STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_OPENING_LINE = re.compile(r"SDP-REPLY: \S+\n")


class Gemini(Agent):
    argv = (
        *("gemini", "--skip-trust", "-e", "none", "--allowed-mcp-server-names", "none"),
        *("--policy", "{policy}", "-o", "json", "-m", "{model}"),
    )
    max_bytes = 8_000_000
    variables = (
        *("GEMINI_CLI_HOME", "GEMINI_MODEL", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL"),
        *("GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"),
    )
    caveat = "It needs a paid API key or a company's licence, and keeps one tool, which names the topic."

    def prepare(self, call: Call, folder: Path) -> Launch:
        _make_home(folder, Path(os.environ.get("GEMINI_CLI_HOME") or Path.home()))
        (folder / "policy.toml").write_text(_POLICY, "utf-8")
        # In a prompt it takes `@word` for a file, and respaces the text. After a command it leaves all alone.
        (folder / ".gemini" / "commands" / "sdp.toml").write_text('prompt = ""\n', "utf-8")
        env = {"GEMINI_CLI_HOME": str(folder), "GEMINI_CLI_TRUST_WORKSPACE": "true"}
        return Launch(f"/sdp\n{call.prompt}", env, {"{policy}": str(folder / "policy.toml")})

    def read_reply(self, finished: Finished, call: Call) -> str:
        result = next(json_objects(finished.out), None) or next(json_objects(finished.err), {})
        by_name = section(result, "stats", "models")
        models = [section(by_name, name) for name in by_name]
        call.tokens_in = sum(total(section(model, "tokens"), "prompt") for model in models)
        call.tokens_out = sum(total(section(model, "tokens"), "candidates", "thoughts") for model in models)
        if result.get("error"):
            raise finished.failure(str(section(result, "error").get("message") or result["error"]))
        return require_end(_last_answer(result, models, call), finished, call)


def _last_answer(result: dict[str, Any], models: list[dict[str, Any]], call: Call) -> str:
    """Drops the half answers: after a broken stream Gemini CLI asks again, and prints all tries as one."""
    text = str(result.get("response") or "")
    counts = [section(model, "roles", "main") for model in models]
    retries = sum(total(count, "totalRequests") for count in counts) - 1
    retries -= total(section(result, "stats", "tools"), "totalCalls")  # each is followed by a request
    openings = list(_OPENING_LINE.finditer(text))
    if retries > 0 and len(openings) > 1:
        return text[openings[-1].start() :]
    if retries > sum(total(count, "totalErrors") for count in counts):
        call.hear(text)
        raise RouteBusy(Message("route.restarted"))
    return text


def _make_home(home: Path, users_home: Path) -> None:
    """Fills a home that lacks the user's GEMINI.md, servers, hooks and skills, and keeps no transcript."""
    (home / ".gemini" / "commands").mkdir(parents=True)
    share = shutil.copyfile if os.name == "nt" else os.symlink  # a link takes a privilege there
    for name in _LOGIN_FILES:
        if (users_home / name).is_file():
            share(users_home.absolute() / name, home / name)
    if not (home / ".env").exists():
        (home / ".env").touch()  # else it would read one in a folder above, which anyone may have written
    settings = _read_settings(users_home / ".gemini" / "settings.json")
    kept = {key: value for key, value in settings.items() if key not in _SETTINGS_DROPPED}
    for key, switches in _SETTINGS_OFF.items():
        kept[key] = section(kept, key) | dict.fromkeys(switches, False)
    (home / ".gemini" / "settings.json").write_text(json.dumps(kept), "utf-8")


def _read_settings(path: Path) -> dict[str, Any]:
    """Reads JSON that may have comments."""
    try:
        return dict(json.loads(_STRING_OR_COMMENT.sub(r"\1", path.read_text("utf-8-sig"))))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError) as error:
        raise Unusable.of("route.unreadable_settings", path=path, error=error) from None
