"""Drives an `sdp` command through its JSON, so that any version of it can be measured."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.review import files
from bench.review.errors import BenchError

# -P keeps the reviewed repository, which is the working folder, out of Python's import path.
THIS_SDP = (sys.executable, "-P", "-m", "sdp")


@dataclass(frozen=True)
class Paste:
    """One message to a chat. Those with one `handoff` go to the same chat."""

    text: str
    handoff: str = ""
    kind: str = "review"
    parts: int = 1


@dataclass(frozen=True)
class Program:
    command: Sequence[str]
    project: Path

    def start(self, arguments: Sequence[str], folder: Path) -> Paste:
        status = self._run(*arguments, "--dir", str(self.project), cwd=folder)
        return self.paste(status["handoffs"][0])

    def submit(self, reply: Path, handoff: str) -> list[dict[str, Any]]:
        """Hands a reply in, and gives the handoffs that are open after it."""
        self._run("submit", str(reply.absolute()), "--to", handoff)
        return list(self._run("status")["handoffs"])

    def script(self, paste: Paste, body: str, leads_to: str, source: Path) -> Paste:
        """Answers a paste with a planted reply, made from `source`, and gives the next paste."""
        reply = self.project.with_name("scripted.md")
        files.write(reply, f"SDP-REPLY: {paste.handoff}\n{body}SDP-END\n")
        still_open = self.submit(reply, paste.handoff)
        if [handoff["kind"] for handoff in still_open] != [leads_to]:
            raise BenchError(
                f"{source}: sdp did not take the {paste.kind} that was made from it ({reply})",
                "Mend the file, or delete it and ask the planter again.",
            )
        return self.paste(still_open[0])

    def points(self) -> list[dict[str, Any]]:
        return list(self._run("status")["points"])

    def paste(self, handoff: dict[str, Any]) -> Paste:
        first = self._run("next", "--to", handoff["id"])
        rest = [
            self._run("next", "--to", handoff["id"], "--part", str(n)) for n in range(2, first["parts"] + 1)
        ]
        text = "\n".join(part["text"] for part in [first, *rest])
        return Paste(text, handoff["id"], handoff["kind"], first["parts"])

    def _run(self, *arguments: str, cwd: Path | None = None) -> Any:
        # With the user's own settings, `--once` would send the work by a kept route.
        env = {name: value for name, value in os.environ.items() if not name.startswith("SDP_")}
        env["SDP_CONFIG_DIR"] = str(self.project.with_name("no-settings"))
        done = subprocess.run(
            [*self.command, *arguments, "--json"],
            cwd=cwd or self.project,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        # Status 1 is a refused reply or a blocking finding; 3 and 4 are waits.
        if done.returncode not in (0, 1, 3, 4) or not done.stdout.startswith("{"):
            raise BenchError(
                f"{self.project}: `sdp {arguments[0]}` failed: {(done.stderr or done.stdout).strip()}",
                "Mend that, and run this command again.",
            )
        return json.loads(done.stdout)
