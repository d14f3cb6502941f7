"""Seats finished reviews of one case side by side in a real project, and counts what that gives."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import chdir
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import sdp
from bench.review import files
from bench.review.cases import Case
from bench.review.conversation import Conversation
from bench.review.errors import BenchError
from bench.review.judge import JUDGED

FOLDER = "_seats"
# The seated project has no author, so it asks none of the author's points.
_ANSWER = re.compile(
    r"^\W*(?:RISK|QUESTION|FOCUS)-\d.*\n(?:(?!\W*(?:[A-Z]+-\d|VERDICT|SDP-)).*\n)*", re.MULTILINE
)


class Sitting(NamedTuple):
    """One choice of ways, as the reviewers of one case."""

    case: str
    ways: tuple[str, ...]
    findings: list[Any]  # each as `sdp show` gives it
    passages: int
    faults: int  # that are known; 0 until each of its reviews is judged
    named: int
    blocked: int


def sittings(run: Path, case: Case, talks: Sequence[Conversation], laid_out: Path) -> Iterator[Sitting]:
    """Each choice of one or more of the reviews."""
    judged = {t.way: files.read_json(t.folder / JUDGED) for t in talks if (t.folder / JUDGED).exists()}
    faults = len(case.faults) if len(judged) == len(talks) else 0
    for count in range(1, len(talks) + 1):
        for chosen in combinations(talks, count):
            ways = tuple(talk.way for talk in chosen)
            folder = run.absolute() / FOLDER / case.id / "+".join(ways)
            try:
                points = _seat(folder, case, chosen, laid_out).report()["points"]
            except sdp.SdpError as error:
                raise BenchError(f"{folder}: {error.summary}", error.next_step) from error
            said = [finding for way in ways for finding in judged[way]] if faults else []
            yield Sitting(
                case.id,
                ways,
                [point for point in points if point["kind"] in ("blocking", "suggestion")],
                sum(point["kind"] == "passage" for point in points),
                faults,
                len({fault for finding in said for fault in finding["names"]}),
                len({fault for finding in said if finding["blocking"] for fault in finding["names"]}),
            )


def _seat(folder: Path, case: Case, talks: Sequence[Conversation], laid_out: Path) -> sdp.Project:
    """A project with these reviews in it. Those that sdp asked for are handed in, and the others imported."""
    shutil.rmtree(folder, ignore_errors=True)
    imports = {folder / f"{talk.way}.md": talk.review() for talk in talks if not talk.command}
    for path, text in imports.items():
        files.write(path, text)
    with chdir(laid_out), patch.dict(os.environ, SDP_CONFIG_DIR=str(folder / "settings")):
        project = sdp.review(
            *([case.document] if case.is_prose else []),
            diff=None if case.is_prose else "HEAD~1",
            once=not imports,
            import_review=list(imports),
            reviewers=[talk.way for talk in talks if talk.command],
            settings={"allow_secrets": True, "lang": case.lang or "en", "max_chars": 50_000_000},
            dir=folder / "project",
        )
        for point in project.status()["points"]:
            if point["kind"] == "unrated":  # its severity changes no count
                project.answer(point["id"], "suggestion")
        for talk in talks:
            if talk.command:
                _hand_in(project, talk)
    return project


def _hand_in(project: sdp.Project, talk: Conversation) -> None:
    """Gives the seat's handoff each reply of the chat, its requests for material too."""
    id = next(handoff["id"] for handoff in project.status()["handoffs"] if handoff["seat"] == talk.way)
    for reply in talk.review_replies():
        taken = project.submit(_ANSWER.sub("", reply.replace(talk.review_pastes[0].handoff, id)), to=id)
        if taken["ok"] and not taken["needs"]:
            return
    causes = "; ".join(problem["message"] for problem in taken["problems"])
    raise BenchError(f"{talk.folder}: sdp does not take this review in ({causes})", "Leave the case out.")
