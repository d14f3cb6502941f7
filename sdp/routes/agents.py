"""`cli:NAME[/MODEL]`: an agent's command line, used once, in an empty folder, with its tools off."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sdp.model.errors import InputError
from sdp.routes.base import Call
from sdp.routes.config import Options
from sdp.routes.errors import CutOff, RouteError
from sdp.routes.ollama import check_fit, ollama_context
from sdp.routes.process import Ended, find_program, run_once, scratch

_DENY_ALL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'
_OBJECT = re.compile(r"^[{\[]", re.MULTILINE)


def _plain(ended: Ended, call: Call) -> str:
    return ended.out


def _claude(ended: Ended, call: Call) -> str:
    """A failure, such as no login, comes on stdout as if it were the answer."""
    data = _json(ended.out)
    usage, text = _part(data, "usage"), str(data.get("result") or "")
    call.tokens_in = _sum(usage, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
    call.tokens_out = _sum(usage, "output_tokens")
    end = data.get("stop_reason")
    if end == "max_tokens":
        call.hear(text)
        raise CutOff(call.max_tokens, "Review fewer files at a time, or use another model.")
    if ended.status or data.get("is_error") or data.get("subtype") != "success":
        raise ended.failure(text or str(data.get("errors") or data.get("subtype") or ""))
    if end not in (None, "end_turn", "stop_sequence"):
        call.hear(text)
        raise ended.failure(f"it ended with `{end}`. {text[:300]}")
    return text


def _gemini(ended: Ended, call: Call) -> str:
    data = _json(ended.out) or _json(ended.err)
    models = _part(_part(data, "stats"), "models")
    counts = [_part(_part(models, name), "tokens") for name in models]
    call.tokens_in = sum(_sum(tokens, "prompt") for tokens in counts)
    call.tokens_out = sum(_sum(tokens, "candidates", "thoughts") for tokens in counts)
    if data.get("error"):
        raise ended.failure(str(_part(data, "error").get("message") or data["error"]))
    return str(data.get("response") or "")


class Agent(NamedTuple):
    """In `argv`, `{model}` and the flag before it are dropped where no model is named."""

    argv: Sequence[str]
    read: Callable[[Ended, Call], str] = _plain
    env: Mapping[str, str] = {}
    cap_variable: str = ""
    max_bytes: int | None = None  # of the prompt


def _words(line: str) -> list[str]:
    return [word.strip("'") for word in line.split()]


AGENTS = {
    "claude": Agent(
        _words(
            "claude -p --safe-mode --tools '' --strict-mcp-config --no-session-persistence"
            " --output-format json --model {model}"
        ),
        _claude,
        {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"},
        "CLAUDE_CODE_MAX_OUTPUT_TOKENS",
        10_000_000,
    ),
    "codex": Agent(
        _words(
            "codex exec --skip-git-repo-check --ephemeral --ignore-user-config --sandbox read-only"
            " --color never -c features.shell_tool=false -c web_search=disabled -m {model} -o {reply} -"
        )
    ),
    "gemini": Agent(
        _words("gemini --skip-trust -e none --policy {policy} -o json -m {model}"),
        _gemini,
        max_bytes=8_000_000,
    ),
    "llm": Agent(_words("llm prompt -m {model} --no-log --hide-reasoning")),
    "ollama": Agent(_words("ollama run {model} --nowordwrap --hidethinking")),
}


def agents(options: Options) -> list[str]:
    return list(dict.fromkeys([*AGENTS, *options.names("cli")]))


class AgentRoute:
    def __init__(self, name: str, model: str, options: Options) -> None:
        given = options.of("cli", name)
        if name not in AGENTS and "argv" not in given:
            raise options.refuse(f"cli.{name} has no argv")
        self.agent, self.timeout = AGENTS.get(name, Agent(())), given["timeout"]
        self.context = ollama_context(given) if name == "ollama" else given.get("context")
        self.argv = _with_model(given.get("argv", self.agent.argv), name, model)

    def check(self) -> None:
        find_program(self.argv[0])

    def send(self, call: Call) -> str:
        check_fit(call, self.context)
        if self.agent.max_bytes and len(call.prompt.encode("utf-8", "replace")) > self.agent.max_bytes:
            cause = f"it reads no more than {self.agent.max_bytes:,} bytes, and the handoff is longer"
            raise RouteError(cause, "Review fewer files at a time.")
        env = dict(self.agent.env)
        if call.max_tokens and self.agent.cap_variable:
            env[self.agent.cap_variable] = str(call.max_tokens)
        with scratch() as beside, scratch() as empty:
            ended = self._run(call, beside, empty, env)
        text = self.agent.read(ended, call)
        if ended.status or not text.strip():
            call.pieces.append(text)
            raise ended.failure()
        return text

    def _run(self, call: Call, beside: Path, empty: Path, env: dict[str, str]) -> Ended:
        policy, reply = beside / "deny.toml", beside / "reply.md"
        policy.write_bytes(_DENY_ALL.encode())
        argv = [word.replace("{policy}", str(policy)).replace("{reply}", str(reply)) for word in self.argv]
        ended = run_once(argv, call, self.timeout, cwd=empty, env=env)
        return ended._replace(out=reply.read_text("utf-8", "replace")) if reply.exists() else ended


def _with_model(argv: Sequence[str], name: str, model: str) -> list[str]:
    if model and not re.fullmatch(r"\w[\w.:/@+\[\]-]*", model):
        raise InputError(f"{model[:60]!r} is no model's name", f"Write it as cli:{name}/MODEL.")
    if model and not any("{model}" in word for word in argv):
        raise InputError(f"the argv of cli:{name} has no {{model}}", f"Add it, or write just cli:{name}.")
    words: list[str] = []
    for word in argv:
        if model or "{model}" not in word:
            words.append(word.replace("{model}", model))
        elif word == "{model}" and words and words[-1].startswith("-"):
            words.pop()
        elif not word.startswith("-"):
            raise InputError(f"cli:{name} needs a model", f"Write it as cli:{name}/MODEL.")
    return words


def _json(text: str) -> dict[str, Any]:
    """The last object that starts a line: notices may stand around it, and `--verbose` makes it a list."""
    for start in reversed([found.start() for found in _OBJECT.finditer(text)]):
        try:
            data = json.JSONDecoder().raw_decode(text, start)[0]
        except ValueError:
            continue
        data = data[-1] if isinstance(data, list) and data else data
        if isinstance(data, dict):
            return data
    return {}


def _part(data: Mapping[str, Any], name: str) -> dict[str, Any]:
    found = data.get(name)
    return found if isinstance(found, dict) else {}


def _sum(counts: Mapping[str, Any], *names: str) -> int:
    return sum(count for count in map(counts.get, names) if isinstance(count, int))
