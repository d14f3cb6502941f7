"""The docs' commands and code are run, so that they stay true."""

import os
import re
import shlex
import shutil
import sys
import types

import click
import pytest

import sdp
from sdp.cli.main import main
from sdp.handoff import templates
from tests.puppet import fill
from tests.support import DESIGN, GENERATE, REBUT, RESOLVED, REVIEW, ROOT, Desk, cli, on_terminal

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These serve, wait, or reach a model or the user's own folders, so their words are only parsed.
NOT_RUN = {"watch", "ui", "mcp", "skill", "--seat", "--copy", "--paste"}


def commands_in(text):
    lines = re.findall(r"(?m)^ *(?:scripts/)?sdp ((?:.*\\\n)*.*)", "\n".join(code_in(text)))
    words = [shlex.split(re.split(r" [|>] ", line.replace("\\\n", " "))[0], comments=True) for line in lines]
    return [argv for argv in words if argv]


def code_in(text, language=r"(?:sh|text)?"):
    blocks = re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", text)
    indented = re.findall(r"(?m)^    (?:.*\\\n)*.*", re.sub(r"(?ms)^```.*?^```$", "", text))
    return [code for name, code in blocks if re.fullmatch(language, name)] + indented * ("?" in language)


def parse(argv):
    context = main.make_context("sdp", list(argv))
    command, words = main, [*context._protected_args, *context.args]
    while isinstance(command, click.Group) and words:
        _, command, words = command.resolve_command(context, words)
        if not isinstance(command, click.Group):
            command.make_context(command.name, words, context)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands_in(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_each_command_of_a_page_is_one_that_the_program_takes(here, monkeypatch, page):
    monkeypatch.setenv("PATH", str(here))
    for name in ("design.md", "notes.md", "load.md", "paper.tex", "results.csv"):
        (here / name).write_text(DESIGN, encoding="utf-8")
    for argv in commands_in(page.read_text("utf-8")):
        parse(argv)
        if not NOT_RUN.intersection(argv):
            result = cli(*argv)
            assert "Usage:" not in result.stderr, argv
            assert result.exit_code != 2 or "\nNext: " in result.stderr, argv


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal")
def test_the_readmes_review_works_as_written(here):
    (here / "design.md").write_text(DESIGN, encoding="utf-8")
    (block,) = [code for code in code_in((ROOT / "README.md").read_text("utf-8")) if "sdp apply" in code]
    start, watch, approve, apply = commands_in(f"```\n{block}```")
    assert (cli(*start).exit_code, watch[0]) == (0, "watch")
    Desk(sdp.Project()).reply(GENERATE, REVIEW, REBUT.replace("cache.md", "design.md"), RESOLVED)
    assert (on_terminal(*approve, keys="y\n")[0], cli(*apply).exit_code) == (0, 0)
    assert "commit, then delete" in (here / "design.md").read_text("utf-8")


def test_the_librarys_example_runs(here):
    (here / "design.md").write_text(DESIGN, encoding="utf-8")
    (code,) = code_in((ROOT / "docs/library.md").read_text("utf-8"), "python")
    exec(code, {"ask_a_model": fill, "a_person_says_yes": lambda gate: True})
    assert sdp.Project().status()["state"] == "done"


def test_the_page_on_adding_a_flow_gives_a_flow_that_runs(here, monkeypatch, request):
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    shutil.copytree(ROOT / "templates", here / "templates")
    for name, code in re.findall(r"(?ms)^`([\w/.]+)`:\n\n```\w+\n(.*?)^```$", page):
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_text(code, encoding="utf-8")
    monkeypatch.setattr("sdp.flows.__path__", [*sdp.flows.__path__, str(here / "sdp/flows")])
    monkeypatch.setattr("sdp.flows.FLOWS", [*sdp.flows.FLOWS, "proof"])
    monkeypatch.setattr(templates, "data_dir", lambda name: here / name)
    for cached in (templates._environment, templates.words):
        cached.cache_clear()
        request.addfinalizer(cached.cache_clear)

    desk = Desk(sdp.init("typos", flow="proof", brief="Proofread it.", inputs=["cache.md"]))
    assert desk.refused("BLOCK-1: A typo\nREADABILITY: 9") == ["ambiguous"]
    desk.reply("READABILITY: 4")
    desk.project.submit(fill(desk.text))
    desk.project.submit(fill(desk.text))
    desk.project.approve("final")
    assert (desk.point("BLOCK-1")["state"], desk.status["state"]) == ("resolved", "done")


def test_the_page_on_adding_a_route_gives_a_route_that_runs(desk, here, monkeypatch):
    section = (ROOT / "docs/routes.md").read_text("utf-8").partition("## A route of your own")[2]
    (entry,), (code,) = code_in(section, "toml"), code_in(section, "python")
    group, name, target = re.search(r'"(sdp\.\w+)"\]\n(\w+) = "(.+?)"', entry).groups()
    (here / "sdp_acme.py").write_text(f"import acme\n{code}", encoding="utf-8")
    (info := here / "sdp_acme-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: sdp-acme\nVersion: 1\n", encoding="utf-8")
    (info / "entry_points.txt").write_text(f"[{group}]\n{name} = {target}\n", encoding="utf-8")
    monkeypatch.syspath_prepend(here)
    monkeypatch.setitem(
        sys.modules, "acme", types.SimpleNamespace(complete=lambda model, prompt: fill(prompt))
    )
    assert sdp.run(desk.project, seats={"reviewer": "acme:large"})["state"] == "gate"
