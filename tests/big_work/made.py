"""Long work, made to measure: every function and every section has words of its own."""

import re
from pathlib import Path

import sdp
from tests.support import Desk

NONE = {"risks": ["none"], "questions": ["none"], "focus": ["none"]}


def function(n):
    steps = "".join(f"    total += rate_{n}_{step} * {step}\n" for step in range(20))
    return f"def price_{n}(total):\n{steps}    return total  # end of {n}\n\n\n"


def code(first, count):
    return "import decimal\n\n\n" + "".join(function(n) for n in range(first, first + count))


def section(n):
    rules = "".join(f"Rule {n}-{rule} says that a parcel waits {rule} days.\n\n" for rule in range(20))
    return f"## {n}. Depot {n}\n\n{rules}"


def prose(count):
    return "# Handbook\n\n" + "".join(map(section, range(count)))


def folder(files=20, each=6):
    return {f"src/m{n:02}.py": code(n * each, each) for n in range(files)}


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def start(files, points=NONE, **settings):
    write(files)
    return Desk(sdp.review(*dict.fromkeys(name.split("/")[0] for name in files), **points, settings=settings))


def finding(quote, why="It is wrong."):
    return f"BLOCK-1: A wrong figure\nQuote: {quote}\nWhy: {why}\nVERDICT: revise"


def enclosed(text):
    """The label and the text of each piece of the work in a handoff."""
    found = re.findall(r"(?ms)^<<<<< BEGIN (\w+) ([^\n]+)\n(.*?)\n>>>>> END \1$", text)
    return [(label, body) for _, label, body in found if label[0] not in "(（" and label != "diff"]


def shown(text):
    return "\n".join(body for _, body in enclosed(text))


def texts(desk):
    return [desk.project.exchange(handoff["id"])["text"] for handoff in desk.status["handoffs"]]
