"""`cli:NAME[/MODEL]`: an agent's command line, used once, in an empty folder, with its tools off."""

import re
from collections.abc import Sequence
from pathlib import Path

from sdp.model.errors import InputError
from sdp.routes.agents.agent import Agent, Llm, Ollama
from sdp.routes.agents.claude import Claude
from sdp.routes.agents.codex import Codex
from sdp.routes.agents.gemini import Gemini
from sdp.routes.base import Call
from sdp.routes.config import Options
from sdp.routes.errors import RouteError
from sdp.routes.ollama import check_fit, ollama_context
from sdp.routes.process import Finished, require_program, run_once, temporary_folder

AGENTS = {"claude": Claude(), "codex": Codex(), "gemini": Gemini(), "llm": Llm(), "ollama": Ollama()}


def agent_names(options: Options) -> list[str]:
    """Lists the agents that sdp knows, and those that routes.yaml adds."""
    return list(dict.fromkeys([*AGENTS, *options.names("cli")]))


class AgentRoute:
    def __init__(self, name: str, model: str, options: Options) -> None:
        given = options.of("cli", name)
        if name not in AGENTS and "argv" not in given:
            raise options.refuse(f"cli.{name} has no argv")
        self.agent, self.timeout = AGENTS.get(name, Agent()), given["timeout"]
        self.context = ollama_context(given) if name == "ollama" else given.get("context")
        self.argv = _with_model(given.get("argv", self.agent.argv), name, model)
        self.argv += _effort_arguments(self.agent, name, given.get("effort"))

    def check(self) -> None:
        require_program(self.argv[0])

    def send(self, call: Call) -> str:
        check_fit(call, self.context)
        if self.agent.max_bytes and len(call.prompt.encode("utf-8", "replace")) > self.agent.max_bytes:
            cause = f"it reads no more than {self.agent.max_bytes:,} bytes, and the handoff is longer"
            raise RouteError(cause, "Review fewer files at a time.")
        with temporary_folder() as folder:
            reply_file = folder / "reply.md"
            finished = self._run(call, folder, reply_file)
            text = self.agent.read_reply(finished, call)
            if reply_file.exists():
                text = reply_file.read_text("utf-8", "replace")
        if finished.status or not text.strip():
            call.pieces.append(text)
            raise finished.failure()
        return text

    def _run(self, call: Call, folder: Path, reply_file: Path) -> Finished:
        launch, argv = self.agent.prepare(call, folder), self.argv
        for placeholder, value in {"{reply}": str(reply_file), **launch.placeholders}.items():
            argv = [word.replace(placeholder, value) for word in argv]
        (folder / "empty").mkdir()
        return run_once(argv, launch.stdin, call, self.timeout, cwd=folder / "empty", env=launch.env)


def _with_model(argv: Sequence[str], name: str, model: str) -> list[str]:
    """Puts the model in place of `{model}`. With no model, drops that word and the flag before it."""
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


def _effort_arguments(agent: Agent, name: str, effort: str | None) -> list[str]:
    if not effort:
        return []
    if not agent.efforts:
        raise InputError(
            f"sdp cannot give cli:{name} an effort",
            "Leave it out, and set it in the program's own settings or under `argv` in routes.yaml.",
        )
    if effort not in agent.efforts:
        raise InputError(f"cli:{name} has no effort {effort!r}", f"Use one of: {', '.join(agent.efforts)}.")
    return [word.replace("{effort}", effort) for word in agent.effort_argv]
