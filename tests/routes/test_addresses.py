"""Where a request goes, and which keys and headers go with it."""

import socket
import socketserver
import threading

import pytest

import sdp
from sdp.routes.config import Options
from sdp.routes.endpoints import endpoint
from sdp.user_config import config_dir
from tests.routes.fakes import KEY, error, write_options
from tests.support import cli, cli_json


def review(desk, route):
    return sdp.run(desk.project, seats={"reviewer": route})


def found(name, model=""):
    return endpoint(name, Options(config_dir()), model)


@pytest.fixture
def no_proxies(monkeypatch):
    for name in ("all_proxy", "http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.mark.parametrize("shape", ["openai", "responses", "anthropic"])
@pytest.mark.parametrize("key_header", [None, "Authorization", "api-key"])
def test_nothing_that_an_sdk_finds_in_the_environment_is_sent(desk, server, monkeypatch, shape, key_header):
    for maker in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{maker}_BASE_URL", f"{server.url}/secret")
        for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "PROFILE"):
            monkeypatch.setenv(f"{maker}_{name}", "secret")
        headers = ("X-Gateway", "Authorization", "X-Api-Key", "X-TEAM", "Api-Key")
        monkeypatch.setenv(f"{maker}_CUSTOM_HEADERS", "\n".join(f"{name}: secret" for name in headers))
    monkeypatch.setenv("MINE", KEY)
    keyed = f"key_variable: MINE, key_header: {key_header}" if key_header else ""
    write_options(
        f"api: {{mine: {{base_url: {server.url}, shape: {shape}, headers: {{X-Team: a}}, {keyed}}}}}"
    )
    review(desk, "api:mine/m")
    [seen] = server.seen
    assert "secret" not in f"{seen.path} {seen.headers}"
    assert seen.headers["x-team"] == "a"
    assert seen.headers.get("authorization") == (f"Bearer {KEY}" if key_header == "Authorization" else None)
    assert seen.headers.get("api-key") == (KEY if key_header == "api-key" else None)


def test_a_key_that_is_kept_with_its_address_does_not_follow_the_environment(desk, server, monkeypatch):
    monkeypatch.setenv("GATEWAY_KEY", "gateway-key")
    write_options(f"api: {{openai: {{base_url: {server.url}/gateway, key_variable: GATEWAY_KEY}}}}")
    review(desk, "api:openai/m")
    [seen] = server.seen
    assert (seen.path, seen.headers["authorization"]) == ("/gateway/chat/completions", "Bearer gateway-key")


def test_only_openai_itself_is_told_the_organisation(monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-1")
    assert found("openai").all_headers["openai-organization"] == "org-1"
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    assert found("openai").all_headers == {}


@pytest.mark.parametrize(
    ("options", "model", "shape"),
    [
        ("{}", "gpt-5", "responses"),
        ("{body: {reasoning_effort: high}}", "gpt-5", "responses"),
        ("{body: {seed: 1}}", "gpt-5", "openai"),
        ("{body: {temperature: 1}}", "gpt-5-codex", "responses"),
        ("{shape: openai}", "gpt-5-pro", "openai"),
        ("{base_url: 'http://localhost'}", "gpt-5", "openai"),
        ("{base_url: 'http://localhost'}", "gemini-2.5-pro", "openai"),
        ("{base_url: 'http://localhost'}", "o3-pro-2025-06-10", "responses"),
    ],
)
def test_which_of_openais_two_apis_is_used(options, model, shape):
    write_options(f"api: {{openai: {options}}}")
    assert found("openai", model).shape == shape


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("ollama.com", "https://ollama.com/v1"),
        ("ollama.com:443", "https://ollama.com:443/v1"),
        (":11434", "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        ("::1", "http://[::1]:11434/v1"),
        ("[::]:80", "http://[::1]:80/v1"),
        ('"box"', "http://box:11434/v1"),
        ("box/ollama/", "http://box:11434/ollama/v1"),
        ("https://box/v1", "https://box/v1"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert found("ollama").base_url == url
    assert found("ollama").context == (None if "ollama.com" in host else 4096)


@pytest.mark.parametrize(
    ("provider", "variable", "address"),
    [
        ("ollama", "OLLAMA_HOST", "http://ollama.com"),
        ("openai", "OPENAI_BASE_URL", "http://api.openai.com/v1"),
    ],
)
def test_a_hosted_api_is_not_ready_over_plain_http(here, monkeypatch, provider, variable, address):
    monkeypatch.setenv(variable, address)
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
    [seat] = cli_json("seat", "reviewer", f"api:{provider}/m")["seats"]
    assert (seat["ready"], "unencrypted" in seat["problem"], variable in seat["next_step"]) == (
        False,
        True,
        True,
    )


@pytest.mark.parametrize("route", ["openai/m", "openai/o3-pro", "anthropic/m"])
def test_a_redirect_is_not_followed(desk, server, route):
    server.script = [error(307, headers={"location": f"{server.url}/elsewhere"})]
    with pytest.raises(sdp.RouteError, match="307"):
        review(desk, f"api:{route}")
    assert len(server.seen) == 1


class Socks(socketserver.BaseRequestHandler):
    """A SOCKS5 proxy that notes the host asked for, and lets the scripted API answer in its place."""

    def handle(self):
        self.request.recv(16)
        self.request.sendall(b"\5\0")
        self.server.hosts.append(self.request.recv(300)[5:-2].decode())
        self.request.sendall(b"\5\0\0\1" + bytes(6))
        self.server.api.finish_request(self.request, self.client_address)


def test_a_socks_proxy_is_used(desk, server, monkeypatch, no_proxies):
    with socketserver.TCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.hosts, proxy.api, proxy.timeout = [], server, 60
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        monkeypatch.setenv("OPENAI_BASE_URL", "http://api.invalid/v1")
        assert review(desk, "api:openai/m")["verdict"] == "revise"
    assert (proxy.hosts, server.seen[0].headers["host"]) == (["api.invalid"], "api.invalid")


def test_a_proxy_that_cannot_be_used_is_named_without_its_password(desk, server, monkeypatch, no_proxies):
    monkeypatch.setenv("ALL_PROXY", server.url.replace("http://", "socks4://me:hunter2@"))
    monkeypatch.setenv("OPENAI_BASE_URL", "http://api.invalid/v1")
    ran = cli("run", "--seat", "reviewer=api:openai/m")
    assert (ran.exit_code, "ALL_PROXY" in ran.stderr, "hunter2" in ran.stderr) == (5, True, False)


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_server_that_is_down_is_named(desk, monkeypatch, provider):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv(f"{provider.upper()}_BASE_URL", f"http://{host}")
        with pytest.raises(sdp.RouteError, match=f"the connection to {host} failed: .*tried 3 times"):
            review(desk, f"api:{provider}/m")
