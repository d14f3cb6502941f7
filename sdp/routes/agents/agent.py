"""What sdp knows about one agent's command line. The defaults suit a program that only prints its reply."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sdp.routes.base import Call
from sdp.routes.config import EFFORTS
from sdp.routes.errors import RouteError
from sdp.routes.process import Finished

OPENING = re.compile(r"SDP[-–—]REPLY", re.IGNORECASE)
_CLOSING = re.compile(r"SDP[-–—]END", re.IGNORECASE)
_JSON_START = re.compile(r"^[{\[]", re.MULTILINE)


class Launch(NamedTuple):
    """The input of one run."""

    stdin: str
    env: Mapping[str, str] = {}  # added to sdp's own
    placeholders: Mapping[str, str] = {}  # replaced in the arguments


class Agent:
    argv: Sequence[str] = ()  # `{model}` and the flag before it are dropped where no model is named
    effort_argv: Sequence[str] = ()  # added where an effort is named
    efforts: Sequence[str] = ()  # those that it knows
    max_bytes: int | None = None  # of the prompt
    variables: Sequence[str] = ()  # of the environment: they choose its provider, or hold its key
    caveat = ""  # what sdp cannot switch off

    def prepare(self, call: Call, folder: Path) -> Launch:
        """Writes what the run needs into `folder`, which is deleted afterwards."""
        return Launch(call.prompt)

    def read_reply(self, finished: Finished, call: Call) -> str:
        """Returns the reply and notes the tokens in `call`, or raises `RouteError`."""
        return finished.out


class Llm(Agent):
    argv = ("llm", "prompt", "-m", "{model}", "--no-log", "--hide-reasoning")
    effort_argv, efforts = ("-o", "reasoning_effort", "{effort}"), EFFORTS
    variables = ("LLM_USER_PATH",)
    caveat = "It does not say when a reply was cut off, so one with no `SDP-END` is refused."

    def read_reply(self, finished: Finished, call: Call) -> str:
        return require_end(finished.out, finished, call)


class Ollama(Agent):
    argv = ("ollama", "run", "{model}", "--nowordwrap", "--hidethinking")
    effort_argv, efforts = ("--think={effort}",), ("low", "medium", "high")
    variables = ("OLLAMA_HOST", "OLLAMA_CONTEXT_LENGTH")
    caveat = "It downloads a model that it lacks, and a vision model attaches images that the work names."

    def read_reply(self, finished: Finished, call: Call) -> str:
        return require_end(finished.out, finished, call)


def require_end(reply: str, finished: Finished, call: Call) -> str:
    """Refuses a reply with no `SDP-END`, for a program that exits 0 when a cap or a filter cuts one."""
    if not finished.status and OPENING.search(reply) and not _CLOSING.search(reply):
        call.hear(reply)
        raise RouteError.of("route.maybe_cut_off", program=finished.program)
    return reply


def json_objects(text: str) -> Iterator[dict[str, Any]]:
    """Yields each JSON object that starts a line, the last one first. Of a list, it takes the last item."""
    for start in reversed([found.start() for found in _JSON_START.finditer(text)]):
        try:
            data = json.JSONDecoder().raw_decode(text, start)[0]
        except ValueError:  # a notice
            continue
        data = data[-1] if isinstance(data, list) and data else data
        if isinstance(data, dict):
            yield data


def section(data: Mapping[str, Any], *path: str) -> dict[str, Any]:
    """Returns the mapping at this path of keys, or an empty one."""
    for key in path:
        found = data.get(key)
        data = found if isinstance(found, dict) else {}
    return dict(data)


def total(counts: Mapping[str, Any], *names: str) -> int:
    return sum(count for count in map(counts.get, names) if isinstance(count, int))
