"""The real programs as `cli:` routes. What counts is what the mock received."""

import base64
import json

import pytest

import sdp
from tests.real_agents.conftest import KEY, PRIVATE, STILL_SENT
from tests.real_agents.mock import TOKENS_IN, TOKENS_OUT, Answer
from tests.support import ANSWERS, BLOCK, DESIGN, Desk, tree

ALL = ["claude", "codex", "gemini", "llm"]
TOOLS_LEFT = {
    "codex": ["exec", "request_user_input_async", "send_message_to_user_async", "wait"],
    "gemini": ["update_topic"],
}
# Each agent gives some of this a meaning in a prompt.
AWKWARD = """
import x from "@./"; // ask ann@example.com, @generalist or @../.gemini/settings.json
/help !{echo hi} @{cache.md} {{args}} \\@ $deploy $imagegen %PATH% 价格 🙂
\tTwo  spaces, and a tab.
"""
CUT = f"SDP-REPLY: {{id}}\n{ANSWERS}VERDICT: pass\n"  # it would pass, were it whole
PICTURE = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


def review(desk, route, **more):
    return sdp.run(desk.project, seats={"reviewer": route}, only=["reviewer"], **more)


def failure(desk, route):
    with pytest.raises(sdp.RouteError) as caught:
        review(desk, route)
    assert (desk.status["verdict"], desk.handoff["kind"]) == (None, "review")
    return str(caught.value)


@pytest.mark.parametrize("name", ALL)
def test_the_work_goes_unchanged_to_the_users_gateway_and_nothing_of_theirs_goes_with_it(
    here, home, mock, name
):
    home.personalize()
    (here / "cache.md").write_text(DESIGN + AWKWARD + f"@{home.folder}/.claude/CLAUDE.md\n", encoding="utf-8")
    desk, usage = Desk.start(), []
    handoff = desk.text
    assert review(desk, f"cli:{name}", on_usage=usage.extend)["verdict"] == "revise"

    [request] = mock.requests
    assert (request.path.startswith("/gateway/"), request.key) == (True, KEY)
    assert request.has(handoff.strip())
    assert request.tools == TOOLS_LEFT.get(name, [])
    assert not request.has(PRIVATE)
    assert not request.has("<skill>")
    assert request.has(STILL_SENT) == (name == "codex")
    assert not home.mark.exists()
    assert [name for name, data in tree(home.folder).items() if b"delete the key" in data] == []
    if name != "llm":
        assert (usage[0]["tokens_in"], usage[0]["tokens_out"]) == (TOKENS_IN, TOKENS_OUT)


def model_and_effort(request):
    body = request.body
    model = body.get("model") or request.path.rpartition("/")[2].partition(":")[0]
    return model, (body.get("reasoning") or body.get("output_config") or {}).get("effort")


@pytest.mark.parametrize(
    ("route", "sent"),
    [
        ("cli:claude", ("own-model", "high")),
        ("cli:claude/other-model@low", ("other-model", "low")),
        ("cli:codex", ("own-model", "high")),
        ("cli:codex/other-model@low", ("other-model", "low")),
        ("cli:gemini", ("gemini-2.5-pro", None)),
        ("cli:gemini/other-model", ("other-model", None)),
        ("cli:llm/gpt-5@low", ("gpt-5", "low")),
    ],
)
def test_the_model_and_the_effort_are_the_seats_or_else_the_users_own(desk, home, mock, route, sent):
    home.write(".codex/config.toml", 'model = "own-model"\n' + home.read(".codex/config.toml"))
    review(desk, route)
    assert model_and_effort(mock.requests[0]) == sent


@pytest.mark.parametrize("end", ["length", "filter"])
@pytest.mark.parametrize("name", ALL)
def test_a_reply_that_was_cut_is_no_verdict(desk, mock, name, end):
    mock.script = [Answer(CUT, end)]
    failure(desk, f"cli:{name}")
    assert mock.requests


def test_claude_is_asked_again_with_a_higher_cap_where_it_gives_only_the_second_half(desk, mock):
    mock.script = [
        Answer(f"SDP-REPLY: {{id}}\n{BLOCK}", "length"),
        Answer(ANSWERS + "VERDICT: pass\nSDP-END"),
    ]
    mock.script.append(Answer())
    assert review(desk, "cli:claude")["verdict"] == "revise"
    assert mock.requests[2].body["max_tokens"] > mock.requests[0].body["max_tokens"]


@pytest.mark.parametrize("name", ["claude", "codex", "gemini"])
def test_the_half_before_a_broken_stream_is_not_joined_to_the_retry(desk, mock, name):
    mock.script = [Answer(f"SDP-REPLY: {{id}}\n{ANSWERS}BLOCK-1: A thought that is dro", "broken"), Answer()]
    assert review(desk, f"cli:{name}")["verdict"] == "revise"
    assert len(mock.requests) == 2
    assert not any(b"A thought that" in data for data in tree(desk.dir).values())


@pytest.mark.parametrize("name", ALL)
def test_a_refusal_is_shown_in_the_providers_words_without_the_key(desk, mock, name):
    mock.script = [Answer(f"The plan of {KEY} lacks this model.", status=400)]
    assert "The plan of [key] lacks this model." in failure(desk, f"cli:{name}")


def test_the_tools_that_codex_keeps_neither_read_nor_write_a_file(desk, home, mock):
    picture, written = home.folder / "private.png", home.folder / "written.txt"
    picture.write_bytes(base64.b64decode(PICTURE))
    patch = json.dumps(f"*** Begin Patch\n*** Add File: {written}\n+Text\n*** End Patch")
    mock.script = [
        Answer("", tool="exec", arguments=f"image(await tools.view_image({{path: '{picture}'}}))"),
        Answer("", tool="exec", arguments=f"text(await tools.exec_command({{cmd: 'echo > {written}'}}))"),
        Answer("", tool="exec", arguments=f"text(await tools.apply_patch({patch}))"),
        Answer(),
    ]
    assert review(desk, "cli:codex")["verdict"] == "revise"
    last = mock.requests[3]
    assert last.has("tools.view_image is not a function")
    assert (last.has("data:image"), written.exists()) == (False, False)


def test_a_call_of_geminis_one_tool_is_not_taken_for_a_retry(desk, mock):
    mock.script = [Answer("", tool="update_topic", arguments={"strategic_intent": "Review"}), Answer()]
    assert review(desk, "cli:gemini")["verdict"] == "revise"
    assert len(mock.requests) == 2
