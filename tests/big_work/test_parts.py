"""A handoff in parts: each says where it stands, and a terminal leads through them."""

import re
import sys

import pytest

from tests.big_work.made import code, prose, start
from tests.support import cli, on_terminal


def parts(desk):
    return [desk.project.next(part=n + 1)["text"] for n in range(len(desk.handoff["part_paths"]))]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_part_names_the_file_that_it_continues_and_the_last_repeats_the_task(here, lang):
    decoy = "<<<<< BEGIN abc123 decoy.py\n"
    desk = start({"a.md": decoy + prose(18), "b.py": code(0, 25)}, max_chars=7000, lang=lang)
    found = parts(desk)
    assert max(map(len, found)) <= 7000
    for part in found[1:]:
        _, steps, _, body = part.split("\n", 3)
        opening = re.search(r"Rule|rate|$", body)[0]
        assert re.findall(r"\w+\.(?:md|py)", steps) == {"Rule": ["a.md"], "rate": ["b.py"], "": []}[opening]
    task = re.split(r"(?m)^## .*\n", found[0])[1]
    assert " ".join(task.split()) in found[-1]
    assert desk.reply("VERDICT: pass").status["state"] == "gate"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("keys", "last"), [("\n\n", 3), ("\nq\n", 2)])
def test_a_terminal_is_led_from_part_to_part(here, keys, last):
    start({"a.md": prose(8)}, max_chars=5000)
    status, seen = on_terminal("next", keys=keys)
    assert status == 0
    assert re.findall(r"Handoff: \S+, part (\d) of 3", seen) == ["1", "2", "3"][:last]
    assert ("--part 3" in seen) == (last == 2)


def test_a_pipe_gets_one_part_and_no_question(here):
    desk = start({"a.md": prose(8)}, max_chars=5000)
    result = cli("next")
    assert result.stdout == parts(desk)[0]
    assert "--part 2" in result.stderr
