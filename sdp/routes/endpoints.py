"""Each provider's address, key and shape of API."""

import os
import re
from collections.abc import Mapping
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from sdp.messages import Message
from sdp.routes.base import TIMEOUT
from sdp.routes.config import Options
from sdp.routes.errors import Unusable
from sdp.routes.ollama import OLLAMA_CLOUD, ollama_context, ollama_url


class Endpoint(NamedTuple):
    name: str
    base_url: str
    shape: str = "openai"
    key_variable: str = ""
    key_header: str = "Authorization"
    cap_field: str = "max_tokens"
    max_tokens: int | None = None
    context: int | None = None  # for a server that would cut a longer prompt in silence
    headers: Mapping[str, Any] = {}
    body: Mapping[str, Any] = {}
    timeout: float = TIMEOUT
    effort: str = ""

    @property
    def host(self) -> str:
        """The host and port, with no user name or password, so that it can be shown."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    @property
    def hostname(self) -> str:
        return _hostname(self.base_url)

    @property
    def is_local(self) -> bool:
        """Whether the address is this machine's."""
        try:
            address = ip_address(self.hostname)
        except ValueError:
            return self.hostname.rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def all_headers(self) -> dict[str, str]:
        """The user's headers and the key's, with their names in lower case."""
        headers = {str(name).lower(): str(value) for name, value in self.headers.items()}
        if key := self.key:
            name = self.key_header.lower()
            headers[name] = f"Bearer {key}" if name == "authorization" else key
        return headers

    @property
    def key_variables(self) -> list[str]:
        return [self.key_variable, *_OTHER_KEY_VARIABLES.get(self.key_variable, ())]

    @property
    def key(self) -> str:
        return next(filter(None, (os.environ.get(name, "").strip() for name in self.key_variables)), "")

    def check(self) -> None:
        """Raises `Unusable` if the address or the key is missing or unsound."""
        variables = f"{self.name.upper()}_BASE_URL, {'OLLAMA_HOST, ' * (self.name == 'ollama')}or "
        correct = Message("route.correct_url", variables=variables if self.name in PRESETS else "")
        if not self.hostname:
            raise Unusable(Message("route.bad_url"), correct)
        hosted = self.hostname in _HOSTED
        if hosted and urlsplit(self.base_url).scheme != "https":
            raise Unusable(Message("route.unencrypted", host=self.host), correct)
        if not (self.key.isascii() and self.key.isprintable()):
            raise Unusable.of("route.bad_key", key_variable=self.key_variable)
        for name, value in self.all_headers.items():
            if not ((name + value).isascii() and (name + value).isprintable()):
                raise Unusable.of("route.bad_header", name=name)
        if hosted and not self.key:  # a server of the user's own may need no key, and says so if it does
            variable = self.key_variable or Message("route.key_option")
            raise Unusable.of("route.no_key", variable=variable)


PRESETS = {
    preset.name: preset._replace(key_variable=f"{preset.name.upper()}_API_KEY")
    for preset in (
        Endpoint("openai", "https://api.openai.com/v1"),
        Endpoint("anthropic", "https://api.anthropic.com", "anthropic"),
        Endpoint("gemini", "https://generativelanguage.googleapis.com/v1beta/openai"),
        Endpoint("deepseek", "https://api.deepseek.com"),
        Endpoint("openrouter", "https://openrouter.ai/api/v1"),
        Endpoint("ollama", "http://localhost:11434/v1"),
    )
}
_HOSTED = {urlsplit(preset.base_url).hostname for preset in PRESETS.values()} - {"localhost"} | {OLLAMA_CLOUD}
_OTHER_KEY_VARIABLES = {"ANTHROPIC_API_KEY": ("ANTHROPIC_AUTH_TOKEN",), "GEMINI_API_KEY": ("GOOGLE_API_KEY",)}
_OPENAI_IDS = {"openai-organization": "OPENAI_ORG_ID", "openai-project": "OPENAI_PROJECT_ID"}
_RESPONSES_ONLY = re.compile(r"(gpt|o\d)\S*-(pro|codex|deep-research)\b|codex-")


def providers(options: Options) -> list[str]:
    return list(dict.fromkeys([*PRESETS, *options.names("api")]))


def endpoint(name: str, options: Options, model: str = "") -> Endpoint:
    """Returns a provider's endpoint: its preset, changed by routes.yaml and then by the environment."""
    given = options.of("api", name)
    if name not in PRESETS and "base_url" not in given:
        raise options.refuse(Message("route.no_url", name=name))
    found = PRESETS.get(name, Endpoint(name, ""))._replace(**given)
    if found.shape not in ("openai", "responses", "anthropic"):
        raise options.refuse(Message("route.bad_shape", name=name))
    # A key or headers that the file gives beside an address are meant for that address alone.
    fixed = "base_url" in given and not given.keys().isdisjoint(("key_variable", "headers"))
    if name in PRESETS and not fixed:
        found = found._replace(base_url=_address_in_environment(name) or found.base_url)
    if name == "ollama" and found.hostname != OLLAMA_CLOUD:
        found = found._replace(context=ollama_context(given))
    return _with_openai_defaults(found, given, model)


def _address_in_environment(name: str) -> str:
    named = os.environ.get(f"{name.upper()}_BASE_URL", "").strip()
    return named or (ollama_url() if name == "ollama" else "")


def _with_openai_defaults(found: Endpoint, given: Mapping[str, Any], model: str) -> Endpoint:
    """Picks between OpenAI's two APIs, and adds what only OpenAI's own host is sent."""
    at_openai = found.hostname == PRESETS["openai"].hostname
    # These options are written for Chat Completions, and the Responses API would refuse them.
    wants_chat = "cap_field" in given or found.body.keys() - {"reasoning_effort", "reasoning", "store"}
    needs_responses = (at_openai or found.name == "openai") and _RESPONSES_ONLY.match(model)
    if "shape" not in given and (needs_responses or (at_openai and not wants_chat)):
        found = found._replace(shape="responses")
    if found.shape == "responses":
        body = dict(found.body)
        effort = body.pop("reasoning_effort", "")
        found = found._replace(body=body, effort=found.effort or str(effort or ""))
    if at_openai:
        cap_field = given.get("cap_field", "max_completion_tokens")
        found = found._replace(cap_field=cap_field, body={"store": False, **found.body})
    if at_openai and found.key_variable == "OPENAI_API_KEY":
        ids = {header: os.environ.get(variable, "").strip() for header, variable in _OPENAI_IDS.items()}
        found = found._replace(headers={header: id for header, id in ids.items() if id} | dict(found.headers))
    return found


def _hostname(url: str) -> str:
    """Returns the host's name, or nothing if `url` is no http or https address."""
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.port != 0 and url.isprintable()
    except ValueError:
        return ""
    return (parts.hostname or "") if sound else ""
