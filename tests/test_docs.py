"""Every command and block of Python in the docs and in `--help` is run, so that it stays true.

A new example fails here until it has its line in its page's or command's story, in tests/manual/.
"""

import os
import re

import pytest

pytest.register_assert_rewrite("tests.manual")

from tests.manual import help_stories, page_stories  # noqa: E402
from tests.manual.examples import PAGES, Example, command_names, in_help, in_page  # noqa: E402
from tests.manual.machine import switched_on  # noqa: E402
from tests.manual.reader import Reader  # noqa: E402

EXEMPT = {
    r"(pipx|uv tool) install ": "an install needs the network",
    r"(\w+=\S+ )?scripts/test\b": "it is the test command itself",
    r"python bench/": "a bench measures, and is slow or needs data from outside the repository",
}


def to_run(examples):
    return [e for e in examples if e.python or not any(re.match(start, e.text) for start in EXEMPT)]


@pytest.fixture
def follow(tmp_path, monkeypatch):
    if os.name == "nt":
        pytest.skip("the examples are for a POSIX shell")

    def follow(stories, title, examples):
        name = re.sub(r"\W", "_", title.lower())
        you = Reader(to_run(examples), machine, monkeypatch)
        if story := getattr(stories, name, None):
            story(you)
        left = [example.text for example in you.left]
        assert not left, f"These were not run. Add them to `{name}` in {stories.__file__}: {left}"

    with switched_on(tmp_path.resolve() / "home", monkeypatch) as machine:
        yield follow


@pytest.mark.parametrize("page", [name for name in PAGES if to_run(in_page(PAGES[name]))])
def test_a_page_works_as_written(follow, page):
    follow(page_stories, page.removesuffix(".md"), in_page(PAGES[page]))


@pytest.mark.parametrize("command", list(command_names()))
def test_a_commands_examples_work_as_written(follow, command):
    assert in_help(command), "Its help has no example."
    follow(help_stories, command, in_help(command))


def test_each_exemption_is_still_needed():
    lines = [example.text for page in PAGES.values() for example in in_page(page)]
    assert [start for start in EXEMPT if not any(re.match(start, line) for line in lines)] == []


@pytest.mark.parametrize(
    "page",
    [
        "```sh\n# First:\nsdp log \\\n  --last 3\n```",
        "```console\n$ sdp log --last 3\n```",
        "```text\nsdp log --last 3\nNext: some output\n```",
        "Then:\n\n    sdp log --last 3\n",
        "1. Then:\n\n   ```\n   sdp log --last 3\n   ```\n",
    ],
)
def test_a_command_is_found_in_any_kind_of_block(page):
    assert in_page(page) == [Example("sdp log --last 3")]


def test_an_example_that_its_story_leaves_out_fails(follow):
    with pytest.raises(AssertionError, match=r"not run.*sdp log"):
        follow(help_stories, "sdp undo", [Example("sdp undo"), Example("sdp log")])
