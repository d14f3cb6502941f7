"""An agent's host, on the SDK's own client, and a stand-in program for the reviewer."""

import json
import re
import shlex
import sys
import time
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client

from tests.support import RESOLVED, REVIEW, THREE

_REVIEWER = """
import json, os, re, sys, time
from pathlib import Path
here = Path(__file__).parent
id = re.findall(r"SDP-REPLY: (\\d+-[a-z-]+-[0-9a-f]{4})", sys.stdin.buffer.read().decode())[-1]
with open(here / "calls", "a", encoding="utf-8") as calls:
    print(os.getpid(), id, os.getppid(), file=calls)
while (here / "hold").exists():
    time.sleep(0.02)
replies = json.loads((here / "replies").read_bytes())
kind = id.partition("-")[2].rpartition("-")[0]
print(f"SDP-REPLY: {id}\\n{replies[kind]}\\nSDP-END") if replies else sys.exit("Out of quota.")
"""


class Reviewer:
    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.hold = folder, folder / "hold"
        (folder / "reviewer.py").write_text(_REVIEWER, encoding="utf-8")
        self.route = "cmd:" + shlex.join([sys.executable, str(folder / "reviewer.py")])
        self.says(review=REVIEW, check=RESOLVED)

    def says(self, **by_kind):
        (self.folder / "replies").write_text(json.dumps(by_kind), encoding="utf-8")

    @property
    def calls(self):
        """Of each: its process id, the handoff, and the id of the process that asked."""
        path = self.folder / "calls"
        return [line.split() for line in path.read_text("utf-8").splitlines()] if path.exists() else []


class Host:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client
        self.largest = 0  # bytes of one result

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def raw(self, tool, /, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        blocks = [block.text for block in result.content]
        self.largest = max(self.largest, len("".join(blocks).encode()))
        return result.is_error, blocks

    def text(self, tool, /, **arguments):
        """The whole result, read piece by piece as its notes say."""
        failed, blocks = self.raw(tool, **arguments)
        assert not failed, blocks
        whole = blocks[0]
        while len(blocks) > 1 and (go_on := re.search(r"more\(result=(\d+), piece=(\d+)\)", blocks[1])):
            _, blocks = self.raw("more", result=int(go_on[1]), piece=int(go_on[2]))
            whole += blocks[0]
        return whole

    def __call__(self, tool, /, **arguments):
        return json.loads(self.text(tool, **arguments))

    def refused(self, tool, /, **arguments):
        failed, blocks = self.raw(tool, **arguments)
        assert failed, blocks
        return blocks[0]

    def start(self, **arguments):
        return self("start_review", **{"paths": ["cache.md"], **THREE, **arguments})

    def reply(self, body, **arguments):
        id = self("status", **arguments)["handoffs"][0]["id"]
        return self("submit", handoff=id, reply=wrap(id, body), **arguments)

    def run(self, **arguments):
        found = self("run_seat", **arguments)
        while found["running"]:
            found = self("poll_run", project=found["status"]["project"])
        return found


def wrap(id, body):
    return f"SDP-REPLY: {id}\n{body}\nSDP-END\n"


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def connected(server):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Host(portal, client)
