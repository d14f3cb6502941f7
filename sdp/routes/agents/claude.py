"""Claude Code."""

from pathlib import Path

from sdp.messages import Message
from sdp.routes.agents.agent import OPENING, Agent, Launch, json_objects, section, total
from sdp.routes.base import Call
from sdp.routes.errors import CutOff
from sdp.routes.process import Finished


class Claude(Agent):
    argv = (
        *("claude", "-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence"),
        *("--output-format", "json", "--model", "{model}"),
    )
    effort_argv, efforts = ("--effort", "{effort}"), ("low", "medium", "high", "xhigh", "max")
    max_bytes = 10_000_000
    variables = (
        *("CLAUDE_CONFIG_DIR", "CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_MODEL"),
        *("CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"),
    )
    caveat = "It bills ANTHROPIC_API_KEY, if that is set, in place of a subscription."

    def prepare(self, call: Call, folder: Path) -> Launch:
        cap = {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(call.max_tokens)} if call.max_tokens else {}
        # With attachments on, an `@path` in the work would pull that file in.
        return Launch(call.prompt, {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1", **cap})

    def read_reply(self, finished: Finished, call: Call) -> str:
        result = next(json_objects(finished.out), {})
        usage, text, end = (
            section(result, "usage"),
            str(result.get("result") or ""),
            result.get("stop_reason"),
        )
        call.tokens_in = total(
            usage, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"
        )
        call.tokens_out = total(usage, "output_tokens")
        # A failure, such as no login, comes on stdout as if it were the answer.
        failed = finished.status or result.get("is_error") or result.get("subtype") != "success"
        # At the cap it has the model go on in a new turn, and then prints that turn alone.
        lost_start = total(result, "num_turns") > 1 and not OPENING.search(text)
        if end == "max_tokens" or (lost_start and not failed):
            call.hear(text)
            models = section(result, "modelUsage")
            cap = max((total(section(models, name), "maxOutputTokens") for name in models), default=0)
            raise CutOff(call.max_tokens or cap or None, Message("route.fewer_or_other"))
        if failed:
            raise finished.failure(text or str(result.get("errors") or result.get("subtype") or ""))
        if end not in (None, "end_turn", "stop_sequence"):
            call.hear(text)
            raise finished.failure(Message("route.ended_with", end=end, text=text[:300]))
        return text
