"""Both shapes of API against llama.cpp. A model this small proves the route, and that a poor reply is
refused cleanly; it says nothing about the quality of a review."""

import os
import socket
import subprocess
import threading
import time
from pathlib import Path

import pytest

from sdp.routes.asking import Question
from sdp.routes.base import Call, Turn
from sdp.routes.budget import Budget
from sdp.routes.config import Options
from sdp.routes.errors import CutOff, RouteError, Unusable
from sdp.routes.table import open_route
from sdp.user_config import config_dir
from tests.routes.fakes import KEY, write_options
from tests.support import PASS, cli

CACHE = os.environ.get("REAL_MODEL_DIR", "")
CAPITAL = [Turn("user", "What is the capital of France?")]

pytestmark = pytest.mark.skipif(not CACHE, reason="run `scripts/test --real-model`")


@pytest.fixture(scope="module")
def address():
    import httpx2

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    argv = [f"{CACHE}/llama/bin/llama-server", "-m", f"{CACHE}/model.gguf", "--api-key", KEY]
    argv += ["--host", "127.0.0.1", "--port", str(port), "-c", "4096", "-np", "1", "-t", "1"]
    with (
        Path(CACHE, "server.log").open("wb") as log,
        subprocess.Popen(argv, stdout=log, stderr=log, env={"HOME": CACHE}) as server,
        httpx2.Client(transport=httpx2.HTTPTransport(retries=7)) as client,
    ):
        try:
            while client.get(f"http://127.0.0.1:{port}/health").status_code != 200:
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


@pytest.fixture(params=["openai", "anthropic"])
def provider(request, address, monkeypatch):
    monkeypatch.setenv(f"{request.param.upper()}_BASE_URL", address)
    monkeypatch.setenv(f"{request.param.upper()}_API_KEY", KEY)
    return request.param


def route(provider, cap=60):
    write_options(f"api: {{{provider}: {{max_tokens: {cap}, body: {{temperature: 0}}}}}}")
    return open_route(f"api:{provider}/smol", Options(config_dir())).route


def test_a_reply_streams_in_with_its_count_of_tokens(provider):
    call = Call(CAPITAL)
    assert "Paris" in route(provider).send(call)
    assert len(call.pieces) > 3
    assert call.tokens_in > call.tokens_out > 3


def test_a_cut_is_seen_and_a_higher_cap_gets_the_whole_reply(provider):
    with pytest.raises(CutOff):
        route(provider, 3).send(Call(CAPITAL))
    question = Question(CAPITAL, Budget(), threading.Event(), print)
    assert "Paris" in question.ask(route(provider, 3))
    assert question.spent.requests == 3


def test_a_wrong_key_and_too_long_a_prompt_fail_in_the_servers_words(provider, monkeypatch):
    with pytest.raises(RouteError, match=r"400.*context size"):
        route(provider).send(Call([Turn("user", "one two three " * 3000)]))
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "wrong")
    with pytest.raises(Unusable, match="401: Invalid API Key"):
        route(provider).send(Call(CAPITAL))


def test_a_poor_models_review_is_no_verdict_and_the_handoff_can_still_be_pasted(desk, provider):
    stop = "stop" if provider == "openai" else "stop_sequences"  # a paragraph of it is enough
    write_options(f'api: {{{provider}: {{max_tokens: 200, body: {{temperature: 0, {stop}: ["\\n\\n"]}}}}}}')
    ran = cli("run", "--seat", f"reviewer=api:{provider}/smol")
    assert (ran.exit_code, desk.status["verdict"]) == (5, None), ran.stderr
    assert "still refused" in ran.stderr
    assert desk.reply(PASS).status["state"] == "gate"
