"""`cli:NAME[/MODEL]`: an agent's command line, used once, in an empty folder, with its tools off."""

import re
from collections.abc import Sequence
from pathlib import Path

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.routes.agents.agent import Agent, Llm, Ollama
from sdp.routes.agents.claude import Claude
from sdp.routes.agents.codex import Codex
from sdp.routes.agents.gemini import Gemini
from sdp.routes.base import Call, check_fit
from sdp.routes.config import Options
from sdp.routes.errors import RouteError
from sdp.routes.ollama import ollama_context
from sdp.routes.process import Finished, require_program, run_once, temporary_folder

AGENTS = {"claude": Claude(), "codex": Codex(), "gemini": Gemini(), "llm": Llm(), "ollama": Ollama()}


def agent_names(options: Options) -> list[str]:
    """Lists the agents that sdp knows, and those that routes.yaml adds."""
    return list(dict.fromkeys([*AGENTS, *options.names("cli")]))


class AgentRoute:
    def __init__(self, name: str, model: str, options: Options) -> None:
        given = options.of("cli", name)
        if name not in AGENTS and "argv" not in given:
            raise options.refuse(Message("route.no_argv", name=name))
        self.agent, self.timeout = AGENTS.get(name, Agent()), given["timeout"]
        self.context = ollama_context(given) if name == "ollama" else given.get("context")
        self.argv = _with_model(given.get("argv", self.agent.argv), name, model)
        self.argv += _effort_arguments(self.agent, name, given.get("effort"))

    def check(self) -> None:
        require_program(self.argv[0])

    def send(self, call: Call) -> str:
        check_fit(call, self.context)
        if self.agent.max_bytes and len(call.prompt.encode("utf-8", "replace")) > self.agent.max_bytes:
            cause = Message("route.long_handoff", max_bytes=self.agent.max_bytes)
            raise RouteError(cause, Message("route.fewer_files"))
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
        raise InputError.of("route.bad_model", model=model[:60], name=name)
    if model and not any("{model}" in word for word in argv):
        raise InputError.of("route.argv_lacks_model", name=name)
    words: list[str] = []
    for word in argv:
        if model or "{model}" not in word:
            words.append(word.replace("{model}", model))
        elif word == "{model}" and words and words[-1].startswith("-"):
            words.pop()
        elif not word.startswith("-"):
            raise InputError.of("route.needs_model", name=name)
    return words


def _effort_arguments(agent: Agent, name: str, effort: str | None) -> list[str]:
    if not effort:
        return []
    if not agent.efforts:
        raise InputError.of("route.takes_no_effort", name=name)
    if effort not in agent.efforts:
        raise InputError.of(
            "route.no_such_effort", name=name, effort=effort, efforts=", ".join(agent.efforts)
        )
    return [word.replace("{effort}", effort) for word in agent.effort_argv]
