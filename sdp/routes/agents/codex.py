"""Codex. Its config.toml holds the provider, so that file is kept and the rest is switched off by name."""

import json
import os
import re
import tomllib
from pathlib import Path

from sdp.messages import Message
from sdp.routes.agents.agent import Agent, Launch, json_objects, section, total
from sdp.routes.base import Call
from sdp.routes.config import EFFORTS
from sdp.routes.errors import Unusable
from sdp.routes.process import Finished

_FEATURES_OFF = (
    *("shell_tool", "view_image", "image_generation", "multi_agent", "multi_agent_v2", "goals"),
    *("sleep_tool", "apps", "plugins", "hooks", "memories"),
)
# `-c features.NAME=false`, since `--disable NAME` fails in a version that lacks the feature.
_SETTINGS = (
    *(f"features.{name}=false" for name in _FEATURES_OFF),
    *("web_search=disabled", "agents.enabled=false", "approval_policy=never", "notify=[]"),
    *("developer_instructions=''", "skills.include_instructions=false", "skills.bundled.enabled=false"),
    *("mcp_servers={servers}", "skills.config={skills}"),
)
_SKILL_NAME = re.compile(r"^name:\W*([\w:-]+)", re.MULTILINE)


class Codex(Agent):
    argv = (
        *("codex", "exec", "--skip-git-repo-check", "--ephemeral", "--sandbox", "read-only", "--json"),
        *(word for setting in _SETTINGS for word in ("-c", setting)),
        *("-m", "{model}", "-o", "{reply}", "-"),
    )
    effort_argv, efforts = ("-c", "model_reasoning_effort={effort}"), EFFORTS
    variables = ("CODEX_HOME", "CODEX_API_KEY")
    caveat = "It sends your ~/.codex/AGENTS.md, and keeps a few tools that can change no file."

    def prepare(self, call: Call, folder: Path) -> Launch:
        home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")
        servers = ",".join(f"{_toml_string(name)}={{enabled=false}}" for name in _server_names(home))
        # A `$name` in the work, as in any shell script, would pull in the skill of that name.
        named = [name for name in _skill_names(home) if f"${name}" in call.prompt]
        skills = ",".join(f"{{name='{name}',enabled=false}}" for name in named)
        return Launch(call.prompt, placeholders={"{servers}": f"{{{servers}}}", "{skills}": f"[{skills}]"})

    def read_reply(self, finished: Finished, call: Call) -> str:
        events = list(json_objects(finished.out))
        if not any(event.get("type") == "thread.started" for event in events):  # an argv with no --json
            return finished.out
        last, items = events[0], (section(event, "item") for event in events)
        text = next((str(item.get("text")) for item in items if item.get("type") == "agent_message"), "")
        if usage := section(last, "usage"):
            call.tokens_in, call.tokens_out = total(usage, "input_tokens"), total(usage, "output_tokens")
        if last.get("type") == "turn.failed":
            call.hear(text)
            raise finished.failure(str(section(last, "error").get("message") or ""))
        return text


def _server_names(home: Path) -> list[str]:
    """Lists the MCP servers in the user's config."""
    path = home / "config.toml"
    try:
        return list(section(tomllib.loads(path.read_text("utf-8-sig")), "mcp_servers"))
    except FileNotFoundError:
        return []
    except (OSError, ValueError) as error:
        cause = Message("route.unreadable_codex", path=path, error=error)
        raise Unusable(cause, Message("route.mend_and_run")) from None


def _skill_names(home: Path) -> list[str]:
    """Lists the user's skills, each by its folder's name and by the name that it gives itself."""
    names = set()
    for top in (home / "skills", Path.home() / ".agents" / "skills"):
        for path in filter(Path.is_file, [*top.glob("*/SKILL.md"), *top.glob("*/*/SKILL.md")]):
            names |= {path.parent.name, *_SKILL_NAME.findall(path.read_text("utf-8", "replace"))[:1]}
    return sorted(name for name in names if "'" not in name)


def _toml_string(text: str) -> str:
    """Quotes a key. Single quotes come first, as they pass unharmed through a `.cmd` file on Windows."""
    return json.dumps(text, ensure_ascii=False) if "'" in text else f"'{text}'"
