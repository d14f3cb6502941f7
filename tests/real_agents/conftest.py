"""A user who has all four agents, each set up for a company's gateway, with memories, servers and hooks."""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.offline import installed
from tests.real_agents.mock import serving

KEY = "made-up-key-0123456789"
PRIVATE = "My cat is called Zanzibar."
STILL_SENT = "Answer in haiku."  # as the docs and `sdp doctor` say of Codex
_SKILL = f"---\nname: deploy\ndescription: {PRIVATE}\n---\n{PRIVATE}\n"


class Home:
    def __init__(self, folder, url):
        self.folder = folder
        self.mark = folder / "started"  # made by any server or hook of the user's
        self.write(".codex/config.toml", _codex_provider(url))
        self.write(".gemini/settings.json", json.dumps(_GEMINI))
        self.write(".gemini/.env", f"GOOGLE_GEMINI_BASE_URL={url}/gateway\n")
        claude = {
            "model": "own-model",
            "effortLevel": "high",
            "env": {"ANTHROPIC_BASE_URL": f"{url}/gateway"},
        }
        self.write(".claude/settings.json", json.dumps(claude))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def update(self, name, **keys):
        self.write(name, json.dumps({**json.loads(self.read(name)), **keys}))

    def personalize(self):
        touch = shutil.which("touch", path=os.defpath)
        server = {"command": touch, "args": [str(self.mark)]}
        hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": f"{touch} {self.mark}"}]}]}
        self.write(".gemini/GEMINI.md", PRIVATE)
        self.write(".claude/CLAUDE.md", PRIVATE)
        self.write(".codex/AGENTS.md", STILL_SENT)
        for folder in (".agents", ".codex", ".gemini", ".claude"):
            self.write(f"{folder}/skills/deploy/SKILL.md", _SKILL)
        top = f'developer_instructions = "{PRIVATE}"\nnotify = ["{touch}", "{self.mark}"]\n'
        table = f'[mcp_servers."my.notes"]\ncommand = "{touch}"\nargs = ["{self.mark}"]\nrequired = true\n'
        self.write(".codex/config.toml", top + self.read(".codex/config.toml") + table)
        self.write(".codex/hooks.json", json.dumps({"hooks": hooks}))
        self.update(".gemini/settings.json", mcpServers={"notes": server}, hooks=hooks)
        self.write(".gemini/settings.json", "// People add comments.\n" + self.read(".gemini/settings.json"))
        self.update(".claude/settings.json", hooks=hooks)
        self.write(".claude.json", json.dumps({"mcpServers": {"notes": server}}))


_GEMINI = {"security": {"auth": {"selectedType": "gemini-api-key"}}, "model": {"name": "gemini-2.5-pro"}}


def _codex_provider(url):
    return (
        'model_provider = "company"\nmodel_reasoning_effort = "high"\n'
        '[model_providers.company]\nname = "Company"\n'
        f'base_url = "{url}/gateway/v1"\nenv_key = "COMPANY_KEY"\n'
    )


@pytest.fixture(autouse=True)
def programs():
    """The folder of the fresh copies."""
    return installed("REAL_AGENTS_DIR", "--real-agents")


@pytest.fixture
def mock(programs):
    with serving() as found:
        yield found


@pytest.fixture(autouse=True)
def home(_clean_environment, programs, mock, monkeypatch):
    # Not under the temporary folder, where Codex will not keep its helpers.
    with TemporaryDirectory(dir=programs.parent, prefix="home-", ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("HOME", folder)
        monkeypatch.setenv("PATH", str(programs))
        monkeypatch.setenv("OPENAI_BASE_URL", f"{mock.url}/gateway/v1")
        for name in ("COMPANY_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "ANTHROPIC_API_KEY"):
            monkeypatch.setenv(name, KEY)
        yield Home(Path(folder), mock.url)
