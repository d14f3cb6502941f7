"""Runs every command that takes --json, and notes the keys that it prints and its exit status."""

import json
from pathlib import Path
from unittest.mock import patch

import sdp
from sdp.views.results.status import Status
from tests import support
from tests.contract.shapes import seen
from tests.contract.stored import HERE, finish, next_reply, unpack
from tests.reviewers.table import STALE, STALE_TOO, Table, review
from tests.support import DESIGN, Desk, cli

_ERRORS = ("for a refusal", "for wrong use")
_THREE = ("--risk", "Stale prices.", "--question", "One region?", "--focus", "The write order.")


class Tour:
    def __init__(self):
        self.lines, self.dir = set(), None

    def __call__(self, command, *args, when="", input=None):
        """`when` names a case with an exit status of its own."""
        ran = cli(*(["-C", self.dir] if self.dir else []), *command.split(), *args, "--json", input=input)
        self.lines.add(f"exit {ran.exit_code} from {command} {when}".strip())
        data = json.loads(ran.stdout)
        name = "json error" if ran.exit_code == 2 else f"json {command}"
        assert (ran.exit_code > 0, ran.exit_code == 2) == (bool(when), when in _ERRORS), ran.output
        if isinstance(data, list):  # the log
            self.lines.update(seen(name, [dict.fromkeys(set.intersection(*map(set, data)))]))
        elif command != "status" and Status.__required_keys__ <= data.keys():
            self.lines.add(f"{name} has the keys of status")
            self.lines.update(seen(name, {key: data[key] for key in data.keys() - Status.__required_keys__}))
        else:
            self.lines.update(seen(name, data))
        return data

    def library(self, project):
        """The results that have no type to read."""
        self.lines.update(f"result Project has .{name}" for name in vars(project) if name[0] != "_")
        self.lines.update(seen("result Project.report", project.report()))
        self.lines.update(seen("result Project.sarif", project.sarif()))
        for line in project.log():
            self.lines.update(seen(f"result Project.log {line['event']}", line))


def commands():
    """In an empty folder, with the route `acme` installed."""
    run = Tour()
    for part in (_review, _reviewers, _evidence, _ending, _routes, _files, _discussion):
        Path("cache.md").write_text(DESIGN, encoding="utf-8")
        run.dir = None
        part(run)
    for archive in sorted(HERE.glob("format-1/*.zip")):
        _stored(run, archive)
    return run.lines


def _review(run):
    run.dir = run("review", "cache.md", *_THREE)["dir"]
    desk, reply = Desk(sdp.Project(run.dir)), Path("reply.md")
    for command in (
        "note Be brief.",
        "mode full",
        "autopilot off",
        "set",
        "set lang en",
        "answer risk Load.",
    ):
        run(*command.split())
    run("undo")
    run("next")
    for body, when in (("VERDICT: pass", "for a refused reply"), (support.REVIEW, "")):
        reply.write_text(desk.wrap(body), encoding="utf-8")
        run("validate", reply, when=when)
        run("submit", reply, when=when)
    run("read", reply)
    reply.write_text(desk.wrap(support.REBUT), encoding="utf-8")
    run("validate", reply)
    run("submit", reply)
    desk.drop(support.RESOLVED)
    (desk.dir / "dialogue/stray.md").write_text("A shopping list.", encoding="utf-8")
    run("status")
    run("run", when="at a gate")
    run("reject", "final", "--note", "Say why.")
    run("run", when="while it waits")
    desk.drop("Not yet.")
    run("status")
    Path("more.md").write_text("More.\n", encoding="utf-8")
    run("add", "more.md")
    run("show", "BLOCK-9", when="for a refusal")
    run("status", "--no-such-option", when="for wrong use")
    run("reject", "--abandon")
    run("status")
    run.library(desk.project)


def _reviewers(run):
    table = Table.seat("ann", "bob").say(ann=review(STALE), bob=review(STALE_TOO))
    run.dir = table.dir
    run("show", "BLOCK-1")
    run("unjoin", "BLOCK-1")
    run("ask", "cy")
    run("skip", "cy")
    run("status")
    run.library(table.project)


def _evidence(run):
    desk = Desk.start().reply(support.REVIEW)
    run.dir = desk.dir
    run("test", "exit 1", when="if one fails")
    run("test", "exit 0")
    run("prove", "BLOCK-1", "--command", "exit 0")
    run.library(desk.project)


def _ending(run):
    desk = Desk.start().reply(support.REVIEW, support.REBUT, support.RESOLVED)
    run.dir = desk.dir
    with patch("sdp.cli.commands.reviewing.approve.has_terminal", return_value=True):
        run("approve", "final", input="y\n")
    for command in ("run", "watch", "diff", "report", "log", "apply"):
        run(command)
    run("show", "BLOCK-1")
    run.library(desk.project)
    (desk.dir / "PROJECT_STATE.yaml").write_text("cut", encoding="utf-8")
    run("doctor", when="for a damaged project")
    run("doctor", "--restore")


def _routes(run):
    once = ("review", "cache.md", *_THREE, "--once", "--seat", "reviewer=acme:free")
    run(*once, when="with --once, if something blocks")
    run("demo")
    run("seat", "author", "file")
    run("skill install")
    run.dir = Desk.start().dir
    run("run", "--seat", "reviewer=acme:down", when="if a route fails")
    run("run", "--seat", "reviewer=acme:free", when="while it waits")
    run.library(sdp.Project(run.dir))
    run.dir = Desk.start(three=False, author="me").dir
    run("status")
    run("run", when="while it needs input")


def _files(run):
    Path("broken.docx").write_bytes(b"PK and no more")
    run("scan", "cache.md", "--term", "Falcon")
    run("scan", "cache.md", "broken.docx", "--term", "price", when="for a hit")
    run("check", "cache.md")
    run("check", "cache.md", "--section", "Costs", when="for a problem")
    run("snapshot", "cache.md", "--to", "sent")
    run("snapshot", "--verify", "sent")
    Path("sent/cache.md").write_text("Changed.", encoding="utf-8")
    run("snapshot", "--verify", "sent", when="for a difference")


def _discussion(run):
    run.dir = run("init", "db", "--flow", "debate", "--brief", "Cache?", "--input", "cache.md")["dir"]
    run("team")
    run("search", "price")
    run("say", "The budget is fixed.")
    run("skip", run("status")["handoffs"][0]["members"][0])
    run.library(sdp.Project(run.dir))


def _stored(run, archive):
    project = unpack(archive, Path.cwd() / archive.stem)
    run.dir = project.dir

    def look(status):
        run.lines.update(seen("json status", status))
        if status["state"] == "gate":
            run("show", next(gate["id"] for gate in status["gates"] if gate["state"] == "open"))
        else:
            handoff = status["handoffs"][0]
            taken = project.validate(next_reply(project, handoff).read_bytes(), to=handoff["id"])
            run.lines.update(seen("result Project.validate", taken))

    if archive.stem == "delivery":
        run("forbid")
    finish(project, look)
    run("status")
    run.library(project)
