"""The three shapes of API, against a scripted server."""

import json
import subprocess
import sys
import time
from email.utils import formatdate
from pathlib import Path

import pytest

import sdp
from sdp.routes.config import Options
from sdp.routes.endpoints import PRESETS, endpoint
from sdp.routes.errors import RouteError
from sdp.user_config import config_dir
from tests.routes.fakes import KEY, Raw, error, events, response, says, write_options
from tests.support import DESIGN, PASS, Desk, tree

both = pytest.mark.parametrize("provider", ["openai", "anthropic"])
every_shape = pytest.mark.parametrize("provider", ["openai", "responses", "anthropic"])


def review(desk, provider="openai", effort="", **more):
    route = "openai/gpt-5-pro" if provider == "responses" else f"{provider}/some/model"
    return sdp.run(desk.project, seats={"reviewer": f"api:{route}{effort}"}, **more)


def failure(desk, provider="openai"):
    """Whatever failed, nothing was judged and the handoff can be pasted."""
    with pytest.raises(RouteError) as caught:
        review(desk, provider)
    assert (desk.status["verdict"], desk.handoff["kind"], desk.handoff["tries"]) == (None, "review", 0)
    assert "sdp next" in caught.value.next_step
    return str(caught.value)


@pytest.mark.parametrize("provider", PRESETS)
def test_each_preset_takes_a_review_and_leaves_the_reasoning_out(desk, server, provider):
    usage, handoff = [], desk.text
    status = review(desk, provider, on_usage=usage.extend)

    [seen] = server.seen
    assert seen.path == ("/v1/messages" if provider == "anthropic" else "/v1/chat/completions")
    assert seen.headers["authorization"] == f"Bearer {KEY}"
    assert (seen.body["model"], seen.body["stream"]) == ("some/model", True)
    assert seen.body["messages"] == [{"role": "user", "content": handoff}]
    assert not {"temperature", "top_p", "top_k"} & set(seen.body)
    assert (status["verdict"], status["open_blocking"]) == ("revise", 1)
    assert [(u["tokens_in"], u["tokens_out"], u["approximate"]) for u in usage] == [(700, 90, False)]
    assert b"VERDICT: pass" not in (desk.dir / "dialogue/001-review.reply.md").read_bytes()


def test_anthropic_gets_its_version_and_a_cap_and_the_older_headers_on_request(desk, server):
    server.script = [error(400)]
    failure(desk, "anthropic")
    write_options("api: {anthropic: {key_header: x-api-key, headers: {Anthropic-Version: 2023-06-01}}}")
    failure(desk, "anthropic")
    new, old = server.seen
    assert (new.headers["anthropic-version"], new.body["max_tokens"]) == ("2026-10-21", 16000)
    assert (old.headers["anthropic-version"], old.headers["x-api-key"]) == ("2023-06-01", KEY)
    assert "authorization" not in old.headers


def test_only_openai_itself_gets_its_own_cap_field_and_is_told_not_to_store(monkeypatch):
    own = endpoint("openai", Options(config_dir()))
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    other = endpoint("openai", Options(config_dir()))
    assert (own.cap_field, own.body) == ("max_completion_tokens", {"store": False})
    assert (other.cap_field, other.body) == ("max_tokens", {})


def test_a_server_of_your_own_needs_no_key_and_gets_nobody_elses(desk, server, monkeypatch):
    monkeypatch.setenv("MINE_BASE_URL", f"{server.url}/set-for-another-program")
    body = "{temperature: 0, stream_options: null}"
    write_options(f"api: {{mine: {{base_url: '{server.url}/v1/?v=2', body: {body}}}}}")
    review(desk, "mine")
    [seen] = server.seen
    assert "authorization" not in seen.headers
    assert (seen.path, seen.body["temperature"]) == ("/v1/chat/completions?v=2", 0)
    assert "stream_options" not in seen.body


def test_a_server_on_this_machine_is_not_reached_through_a_proxy(desk, server, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv("http_proxy", server.url)
    review(desk)
    assert server.seen[0].path == "/v1/chat/completions"  # a proxy would be given the whole URL


@every_shape
@pytest.mark.parametrize(
    "trouble",
    [
        *(error(status) for status in (408, 409, 429, 500, 503, 529)),
        error(400, headers={"x-should-retry": "true"}),
        None,
        says(PASS, end=None),
        says(PASS, end=None, then=events({"type": "error", "error": {"type": "overloaded_error"}})),
        says(PASS, end=None, then=events({"error": {"code": 502, "message": "Upstream left."}})),
        says(PASS, end="insufficient_system_resource"),
        says(PASS, end=None, then='data: {"cho\n\n'),
        says(PASS, end=None, then=events({"type": "error", "code": "server_error", "message": "Lost."})),
    ],
)
def test_passing_trouble_is_tried_again_and_none_of_its_text_counts(desk, server, provider, trouble):
    server.script = [trouble, says()]
    assert review(desk, provider)["verdict"] == "revise"
    assert len(server.seen) == 2


def test_three_tries_are_all(desk, server):
    server.script = [error(529, "Overloaded just now.")]
    assert "529: Overloaded just now. (tried 3 times)" in failure(desk)
    assert len(server.seen) == 3


@both
@pytest.mark.parametrize(
    "trouble",
    [
        *(error(status) for status in (400, 401, 402, 403, 404, 413)),
        error(429, type="insufficient_quota"),
        error(429, code="insufficient_quota"),
        error(429, code="credit_balance_exhausted"),
        error(429, code="organization_spend_limit_exceeded"),
        error(429, code="project_spend_limit_exceeded"),
        error(429, code="organization_usage_limit_exceeded"),
        error(429, code="billing_not_active"),
        error(429, details={"error_code": "enforced_spend_limit_reached"}),
        error(503, headers={"x-should-retry": "false"}),
        error(429, headers={"retry-after": "121"}),
        error(307, headers={"location": "/elsewhere"}),
        Raw(events({"error": {"code": 402, "message": "Their own words."}})),
        Raw('[{"error": {"message": "Their own words."}}]', 400, kind="application/json"),
        Raw(events({"type": "error", "code": "invalid_prompt", "message": "Their own words."})),
        Raw('{"detail": "Their own words."}', kind="application/json"),
        Raw("<h1>Their own words.</h1>", 403, kind="text/html"),
        Raw("<h1>Their own words.</h1>", 200, kind="text/html"),
    ],
)
def test_lasting_trouble_is_asked_once_and_shown_in_their_words(desk, server, provider, trouble):
    server.script = [trouble]
    assert "Their own words." in failure(desk, provider)
    assert len(server.seen) == 1


@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        ({"retry-after": "0.3"}, 0.3),
        ({"retry-after-ms": "200", "retry-after": "500"}, 0.2),
        ({"retry-after": formatdate(1e9, usegmt=True)}, 0),
        ({"retry-after": "soon"}, 0),
    ],
)
def test_retry_after_is_obeyed(desk, server, headers, wait):
    times, said = [], []
    server.script = [
        lambda seen: times.append(time.monotonic()) or error(429, headers=headers),
        lambda seen: times.append(time.monotonic()) or says(),
    ]
    review(desk, on_message=said.append)
    assert times[1] - times[0] >= wait
    assert any(f"trying again in {wait:.1f} s" in line for line in said)


def test_a_far_date_in_retry_after_ends_the_run(desk, server):
    server.script = [error(429, headers={"retry-after": formatdate(time.time() + 3600, usegmt=True)})]
    assert "a wait of 3," in failure(desk)


@every_shape
@pytest.mark.parametrize(
    "end", ["content_filter", "refusal", "tool_calls", "pause_turn", "model_context_window_exceeded", "new"]
)
def test_only_a_complete_end_makes_a_reply(desk, server, provider, end):
    server.script = [says(PASS, end=end)]
    failure(desk, provider)
    assert len(server.seen) == 1


def test_a_refusal_is_shown_with_its_reason(desk, server):
    details = {"stop_reason": "refusal", "stop_details": {"category": "cyber", "explanation": "Looks bad."}}
    server.script = [
        Raw(events({"type": "message_delta", "delta": details})),
        Raw(events({"choices": [{"delta": {"refusal": "I will not."}, "finish_reason": "stop"}]})),
    ]
    assert "declined: cyber: Looks bad." in failure(desk, "anthropic")
    assert "declined: I will not." in failure(desk, "openai")


@both
def test_a_cut_reply_is_asked_for_again_with_a_higher_cap(desk, server, provider):
    write_options(f"api: {{{provider}: {{max_tokens: 90}}}}")
    server.script = [says(PASS, end="length"), says()]
    assert review(desk, provider)["verdict"] == "revise"
    assert [seen.body["max_tokens"] for seen in server.seen] == [90, 180]


def test_a_reply_that_stays_cut_is_kept_and_never_taken(desk, server):
    server.script = [says(PASS, end="length", tokens=tokens) for tokens in (100, 200, 400)]
    assert "api.openai.max_tokens" in failure(desk)
    assert [seen.body.get("max_tokens") for seen in server.seen] == [None, 200, 400]
    [kept] = (desk.dir / "dialogue/replaced").iterdir()
    assert "VERDICT: pass" in kept.read_text("utf-8")


def test_a_higher_cap_that_does_not_help_is_not_raised_again(desk, server):
    server.script = [says(PASS, end="length")]
    assert "all that this model has room for" in failure(desk)
    assert len(server.seen) == 2


def test_an_emoji_that_the_stream_parts_comes_whole(desk, server):
    head, tail = desk.wrap(PASS).split("Real")
    deltas = ({"choices": [{"delta": {"content": text}}]} for text in (head + "\ud83d", "\udd34 Real" + tail))
    server.script = [Raw(events(*deltas, {"choices": [{"finish_reason": "stop"}]}))]
    review(desk)
    assert "🔴 Real" in (desk.dir / "dialogue/001-review.reply.md").read_text("utf-8")


def test_an_empty_reply_is_a_failure(desk, server):
    server.script = [Raw(events({"choices": [{"delta": {"content": " "}, "finish_reason": "stop"}]}))]
    assert "empty" in failure(desk)


@every_shape
def test_a_server_that_does_not_stream_is_understood(desk, server, provider):
    text, usage = desk.wrap(PASS), []
    whole = {
        "openai": {"choices": [{"message": {"content": text}, "finish_reason": "stop"}]},
        "responses": response(text),
        "anthropic": {
            "type": "message",
            "content": [{"type": "text", "text": text}],
            "stop_reason": "end_turn",
        },
    }
    server.script = [Raw(json.dumps(whole[provider]), kind="application/json")]
    assert review(desk, provider, on_usage=usage.extend)["verdict"] == "pass"
    assert usage[0]["approximate"]
    assert usage[0]["tokens_out"] > 0


def test_a_silent_server_times_out(desk, server):
    write_options("timeout: 0.5")
    server.script = [server.silence]
    assert "within 0.5 seconds" in failure(desk)


def test_the_key_is_neither_shown_nor_written_down(desk, server):
    server.script = [error(401, f"Incorrect key {KEY}\x1b[2J")]
    shown = failure(desk)
    assert "OPENAI_API_KEY" in shown
    assert KEY not in shown
    assert "\x1b" not in shown
    assert not any(KEY.encode() in data for data in tree(desk.dir).values())


def test_ollama_is_sent_nothing_that_it_would_cut(here, server, monkeypatch):
    Path("cache.md").write_text(DESIGN + "One more line about the cache.\n" * 600, encoding="utf-8")
    desk = Desk.start()
    assert "OLLAMA_CONTEXT_LENGTH" in failure(desk, "ollama")
    assert not server.seen
    monkeypatch.setenv("OLLAMA_CONTEXT_LENGTH", "32768")
    monkeypatch.delenv("OLLAMA_BASE_URL")
    monkeypatch.setenv("OLLAMA_HOST", server.url.removeprefix("http://"))
    assert endpoint("ollama", Options(config_dir())).base_url == f"{server.url}/v1"
    assert review(desk, "ollama")["verdict"] == "revise"


def chunk(text=None, end=None, **delta):
    return {"choices": [{"delta": {"content": text, **delta}, "finish_reason": end}]}


def test_a_pro_model_is_asked_by_the_responses_api_and_a_cut_gets_a_higher_cap(desk, server):
    server.script = [says(PASS, end="length"), says()]
    usage, handoff = [], desk.text
    assert review(desk, "responses", on_usage=usage.extend)["verdict"] == "revise"
    first, second = server.seen
    assert (first.path, first.headers["authorization"]) == ("/v1/responses", f"Bearer {KEY}")
    turns = [{"role": "user", "content": handoff}]
    assert first.body == {"model": "gpt-5-pro", "input": turns, "stream": True, "store": False}
    assert second.body["max_output_tokens"] == 180
    assert [(u["requests"], u["tokens_in"], u["tokens_out"]) for u in usage] == [(2, 1400, 180)]
    assert b"VERDICT: pass" not in (desk.dir / "dialogue/001-review.reply.md").read_bytes()


def test_a_server_that_wants_the_responses_api_is_given_it_by_the_option_that_the_error_names(desk, server):
    server.script = [error(404, "This model is only supported in v1/responses."), says()]
    assert "api.deepseek.shape: responses" in failure(desk, "deepseek")
    write_options("api: {deepseek: {shape: responses, body: {reasoning_effort: low}}}")
    review(desk, "deepseek")
    assert [seen.path for seen in server.seen] == ["/v1/chat/completions", "/v1/responses"]
    assert server.seen[1].body["reasoning"] == {"effort": "low"}
    assert "reasoning_effort" not in server.seen[1].body


def test_commentary_is_left_out_of_a_response(desk, server):
    last = response(("commentary", "Let me look."), ("final_answer", desk.wrap(PASS)))
    heard = {"type": "response.output_text.delta", "delta": "Let me look." + desk.wrap(PASS)}
    server.script = [Raw(events(heard, {"type": "response.completed", "response": last}))]
    assert review(desk, "responses")["verdict"] == "pass"
    assert b"Let me look" not in (desk.dir / "dialogue/001-review.reply.md").read_bytes()


@pytest.mark.parametrize(
    "last",
    [
        response("VERDICT: pass", status="failed", error={"code": "invalid_prompt", "message": "Not this."}),
        response(output=[{"type": "message", "content": [{"type": "refusal", "refusal": "Not this."}]}]),
    ],
)
def test_a_failed_or_refused_response_is_shown_in_their_words(desk, server, last):
    server.script = [Raw(events({"type": f"response.{last['status']}", "response": last}))]
    assert "Not this." in failure(desk, "responses")
    assert len(server.seen) == 1


@every_shape
def test_half_a_reply_and_its_retry_in_one_stream_are_not_one_reply(desk, server, provider):
    server.script = [lambda seen: says(PASS, end=None, then=says(PASS)(seen).text), says()]
    assert review(desk, provider)["verdict"] == "revise"
    assert len(server.seen) == 2


def test_text_after_the_end_and_two_answers_in_a_response_are_not_one_reply(desk, server):
    text = desk.wrap(PASS)
    server.script = [Raw(events(chunk(text, "stop"), chunk(text), chunk(end="stop")))]
    assert "more than one reply" in failure(desk)
    server.script = [Raw(events({"type": "response.completed", "response": response(text[:40], text)}))]
    assert "more than one reply" in failure(desk, "responses")


def test_a_later_stop_hides_no_cut(desk, server):
    server.script = [Raw(events(chunk(desk.wrap(PASS), "content_filter"), chunk(end="stop")))]
    assert "declined" in failure(desk)


@pytest.mark.parametrize(
    "stream",
    [
        lambda a, b: [chunk(a), chunk(b, "eos")],
        lambda a, b: [chunk(a, role="assistant"), chunk(b, "stop", role="assistant")],
        lambda a, b: [chunk(a, "stop"), chunk(b, "stop")],
        lambda a, b: [chunk(a), chunk(b), chunk("", "stop", role="assistant")],
        lambda a, b: [chunk([{"type": "thinking"}, {"type": "text", "text": a}]), chunk(b, "stop")],
        lambda a, b: [chunk(a), {"choices": [{"index": 1, "delta": {"content": a}}]}, chunk(b, "stop")],
        lambda a, b: [
            chunk(a + b),
            {"choices": [{"delta": {}, "message": {"content": a + b}, "finish_reason": "stop"}]},
        ],
    ],
)
def test_the_habits_of_compatible_hosts_give_the_same_reply(desk, server, stream):
    text = desk.wrap(PASS)
    server.script = [Raw(events(*stream(text[:40], text[40:])))]
    assert review(desk)["verdict"] == "pass"
    assert (desk.dir / "dialogue/001-review.reply.md").read_text("utf-8") == text


def test_geminis_delay_is_read_from_its_error(desk, server):
    def limited(delay):
        details = [
            {"@type": "google.rpc.QuotaFailure"},
            {"@type": "google.rpc.RetryInfo", "retryDelay": delay},
        ]
        body = [{"error": {"code": 429, "message": "You exceeded your quota.", "details": details}}]
        return Raw(json.dumps(body), 429, kind="application/json")

    said, server.script = [], [limited("0.2s"), limited("300s")]
    with pytest.raises(RouteError, match="a wait of 300 seconds"):
        review(desk, "gemini", on_message=said.append)
    assert any("trying again in 0.2 s" in line for line in said)
    assert len(server.seen) == 2


def test_geminis_thinking_is_counted(desk, server):
    counts, usage = {"prompt_tokens": 700, "completion_tokens": 90, "total_tokens": 2000}, []
    server.script = [Raw(events({**chunk(desk.wrap(PASS), "stop"), "usage": counts}))]
    review(desk, "gemini", on_usage=usage.extend)
    assert (usage[0]["tokens_in"], usage[0]["tokens_out"]) == (700, 1300)


@every_shape
def test_an_sdk_makes_no_retry_that_the_cap_does_not_count(desk, server, provider):
    usage, server.script = [], [error(503)]
    review(desk, provider, max_requests=2, on_usage=usage.extend)
    assert len(server.seen) == usage[0]["requests"] == 2


@pytest.mark.parametrize(
    ("provider", "effort", "sent"),
    [
        ("openai", "", {"reasoning_effort": "low"}),
        ("openai", "@high", {"reasoning_effort": "high"}),
        ("responses", "@XHIGH", {"reasoning": {"effort": "xhigh", "summary": "auto"}}),
        ("anthropic", "@max", {"output_config": {"effort": "max"}, "thinking": {"type": "adaptive"}}),
        ("anthropic", "@none", {"output_config": None, "thinking": {"type": "disabled"}}),
        ("anthropic", "@20260101", {"model": "some/model@20260101", "thinking": None}),
    ],
)
def test_a_seats_effort_is_sent_and_goes_over_the_files(desk, server, provider, effort, sent):
    write_options("api: {openai: {effort: low, body: {reasoning: {summary: auto}}}}")
    review(desk, provider, effort)
    body = server.seen[0].body
    assert {name: body.get(name) for name in sent} == sent
    assert "model" in sent or "@" not in body["model"]


@every_shape
def test_null_in_body_removes_a_field(desk, server, provider):
    write_options("api: {openai: {body: {stream: null}}, anthropic: {body: {stream: null}}}")
    review(desk, provider)
    assert "stream" not in server.seen[0].body


def test_doctor_loads_no_sdk(here, server):
    code = "import sys, sdp.cli.main as m\ntry: m.main(['doctor'])\nfinally: print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True).stdout.decode().split()
    assert "sdp.routes.api" in loaded
    assert not {"openai", "anthropic", "httpx2"} & set(loaded)
