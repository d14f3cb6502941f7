"""Naming routes, keeping them, and seeing which are ready."""

import subprocess
import sys
from pathlib import Path

import pytest

import sdp
from sdp.user_config import config_dir
from tests.routes.fakes import KEY, write_options
from tests.support import PASS, cli, cli_json


def test_a_key_that_happens_to_be_set_sends_nothing_and_a_project_names_no_route(desk, server):
    for folder in (desk.dir, Path.cwd()):
        (folder / "seats.yaml").write_text("all: api:openai/m", encoding="utf-8")
    assert (cli("run").exit_code, server.seen) == (3, [])


def test_a_kept_route_is_used_by_run_alone_and_seat_goes_over_it(desk, server):
    cli("seat", "Reviewer", "api:openai/kept")
    cli("seat", "author=api:openai/kept")
    cli("status")
    assert cli("run", "--seat", "all=file").exit_code == 3
    assert not server.seen
    assert cli("run", "--seat", "author=api:openai/named").exit_code == 4
    assert [seen.body["model"] for seen in server.seen] == ["kept", "named", "kept"]


def test_starting_a_review_only_points_to_a_kept_route(here, server):
    assert "sdp run" not in cli("review", "cache.md").stderr
    cli("seat", "author", "api:openai/kept")
    assert "by the route that you keep" in cli("review", "cache.md").stderr
    assert not server.seen


def test_file_forgets_a_route_unless_it_stands_against_all(here):
    def kept(*args):
        return {seat["seat"]: seat["route"] for seat in cli_json("seat", *args)["seats"]}

    assert kept("author", "cli:claude") == {"author": "cli:claude"}
    assert kept("author", "file") == {}
    kept("all", "cli:llm")
    assert kept("author", "file") == {"all": "cli:llm", "author": "file"}


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        ("api:openai/m", "--seat reviewer="),
        ("reviewer=", "not a kind of route"),
        ("reviewer=gpt-5", "api:PROVIDER/MODEL"),
        ("reviewer=api:openai", "names no model"),
        ("reviewer=api:opnai/m", "Use one of: openai"),
        ("reviewer=cli:vim", "Use one of: claude"),
        ("reviewer=cli:ollama", "needs a model"),
        ("reviewer=cli:claude/--yolo", "not a model's name"),
        ("reviewer=cmd:", "names no program"),
        ("reviewer=cmd:a 'b", "quotes"),
    ],
)
def test_a_bad_route_is_refused_before_a_project_is_made(here, seat, words):
    ran = cli("review", "cache.md", "--once", "--seat", seat)
    assert (ran.exit_code, words in ran.stderr, Path("workspace").exists()) == (2, True, False)


def test_a_program_that_depends_on_the_folder_is_not_kept(here):
    assert "full path" in cli("seat", "reviewer", "cmd:./review.sh").stderr
    assert cli_json("seat")["seats"] == []


def test_a_slip_in_a_seats_name_is_pointed_out(desk, server):
    assert "no handoff has gone to reveiwer" in cli("run", "--seat", "reveiwer=api:openai/m").stderr


def test_one_route_in_both_seats_is_warned_of(desk, server):
    assert cli("run", "--seat", "all=api:openai/m").stderr.count("Author and reviewer are both") == 1


def test_one_model_at_two_efforts_is_still_one_model(desk, server):
    cli("seat", "author", "api:openai/m@low")
    assert "are both" in cli("run", "--seat", "reviewer=api:openai/m@high").stderr
    assert [seen.body["reasoning_effort"] for seen in server.seen] == ["high", "low", "high"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("api: [", "routes.yaml:1"),
        ("- a", "not a mapping"),
        ("timout: 5", "no option timout"),
        ("api: {openai: {effort: hihg}}", "effort must be one of: none"),
        ("timeout: 0", "above 0"),
        ("api: {openai: 5}", "api.openai must be a mapping"),
        ("api: {openai: {key: abc}}", "key_variable"),
        ("api: {mine: {shape: openai}}", "no base_url"),
        ("cli: {claude: {argv: claude -p}}", "list of texts"),
    ],
)
def test_bad_options_are_named_with_their_file(here, text, words):
    write_options(text)
    ran = cli("doctor")
    assert (ran.exit_code, "routes.yaml" in ran.stdout, words in ran.stdout) == (1, True, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_config_reads_the_same_as_windows_saves_it(here, encoding):
    config_dir().mkdir()
    (config_dir() / "seats.yaml").write_bytes("author: cli:claude\r\n".encode(encoding))
    assert cli_json("seat")["seats"][0]["route"] == "cli:claude"


def test_doctor_lists_routes_with_no_project_and_runs_none(here, programs, monkeypatch):
    programs.add("claude", "")
    (programs.folder / "llm").write_text(f"#!/bin/sh\n: > {here}/ran\n", encoding="utf-8")
    (programs.folder / "llm").chmod(0o755)
    monkeypatch.setenv("DEEPSEEK_API_KEY", KEY)
    ready = {route["route"] for route in cli_json("doctor")["routes"] if route["ready"]}
    assert ready == {"api:deepseek/MODEL", "api:ollama/MODEL", "cli:claude", "cli:llm"}
    ran = cli("doctor")
    assert (ran.exit_code, "OPENAI_API_KEY is not set" in ran.stdout, KEY in ran.stdout) == (0, True, False)
    assert not (here / "ran").exists()
    cli("seat", "author", "cli:codex")
    assert cli("doctor").exit_code == 1


@pytest.mark.parametrize(
    ("missing", "provider"), [("httpx2", "openai"), ("openai", "gemini"), ("anthropic", "anthropic")]
)
def test_a_missing_extra_gives_the_install_command(desk, server, monkeypatch, missing, provider):
    monkeypatch.setitem(sys.modules, missing, None)
    ran = cli("run", "--seat", f"reviewer=api:{provider}/m")
    assert (ran.exit_code, '".[api]"' in ran.stderr, server.seen) == (5, True, [])


PLUG_IN = f"""
class Canned:
    def __init__(self, rest):
        self.rest = rest

    def check(self):
        pass

    def send(self, call):
        return {{"pass": {PASS!r}}}[self.rest]
"""


def test_an_entry_point_adds_a_route_and_its_crash_is_a_failed_route(desk, tmp_path, monkeypatch):
    info = tmp_path / "site/canned-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: canned\nVersion: 1\n", encoding="utf-8")
    (info / "entry_points.txt").write_text("[sdp.routes]\ncanned = canned:Canned\n", encoding="utf-8")
    (info.parent / "canned.py").write_text(PLUG_IN, encoding="utf-8")
    monkeypatch.syspath_prepend(info.parent)
    crashed = cli("run", "--seat", "reviewer=canned:other")
    assert (crashed.exit_code, "KeyError" in crashed.stderr) == (5, True)
    assert sdp.run(desk.project, seats={"reviewer": "canned:pass"})["verdict"] == "pass"


def test_status_loads_nothing_of_the_routes(desk):
    code = "import sys, sdp.cli.main as m; m.main(['status'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code]).decode().split()
    assert "sdp.cli.commands.reviewing.status" in loaded
    assert not [name for name in loaded if name.startswith(("sdp.routes", "sdp.watch", "httpx2"))]
