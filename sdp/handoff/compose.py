"""Composes a handoff's text from its tasks, their points and the work."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import frontmatter
from msgspec import Struct, field

from sdp.handoff import templates
from sdp.handoff.skeleton import skeleton, whole_section
from sdp.messages import Message, term
from sdp.model.codec import digest
from sdp.model.evidence import TestRun
from sdp.model.figures import Figures
from sdp.model.material import Excerpt
from sdp.model.points import PERSON, Point, Remark
from sdp.model.request import Expect
from sdp.model.state import State
from sdp.model.tasks import Ask, Handoff


class Shown(Struct):
    """The work and what goes with it, as a handoff shows them."""

    files: Sequence[tuple[str, str]]  # name and text
    to_scan: Mapping[str, str]  # the texts of the work that those come from, which must hold no secret
    diff: str = ""  # since the version that the seat last saw
    as_hunks: bool = False
    read_only: Sequence[str] = ()
    tracked: Sequence[str] = ()
    left_out: Sequence[str] = ()
    commits: str = ""  # their messages
    listed: Sequence[str] = ()  # each file of a diff, with how it changed
    context: Sequence[tuple[str, str]] = ()  # name and text
    more_context: Sequence[str] = ()  # names of those that must be asked for
    quoted: Sequence[Excerpt] = ()  # the material from outside the work that findings quote
    tests: Sequence[TestRun] = ()
    may_ask: bool = False
    outline: str = ""  # of the whole work, where `files` has only pieces of it
    most_served: int = 0  # characters, for one request beside an outline
    labels: Sequence[str] = ()  # of those pieces: the file's name with the lines
    extent: str = "whole"  # how they were chosen
    share: tuple[int, int] | None = None  # which, and of how many
    figures: Figures = field(default_factory=Figures)

    @property
    def lacks_parts(self) -> bool:
        """Whether a reader of the user's files would see something that the handoff cannot show."""
        return bool(self.figures.missing) or any("[not shown: " in text for _, text in self.files)

    @property
    def beside(self) -> dict[str, str]:
        """All that is enclosed beside the work, by name."""
        beside = {
            term("the diff"): self.diff,
            term("the commit messages"): self.commits,
            term("the outline"): self.outline,
        }
        beside |= {Message("place.output", command=one.command): one.run.output for one in self.tests}
        quoted: dict[str, str] = {
            Message("place.from_line", name=one.file, number=one.line): one.text for one in self.quoted
        }
        return {**beside, **quoted, **dict(self.context)}

    @property
    def labelled(self) -> list[tuple[str, str]]:
        return [
            (self.labels[at] if self.labels else name, text) for at, (name, text) in enumerate(self.files)
        ]


class Composed(NamedTuple):
    text: str
    task: str  # the passage of it that says what to do


def compose(
    state: State, handoff: Handoff, expects: Sequence[Expect], material: Shown, reply_path: str
) -> Composed:
    lang = state.settings["lang"]
    words = templates.words(lang, state.flow)
    tasks = state.tasks_of(handoff.id)
    asks = state.asks_of(handoff.id)
    ask = asks[0]
    fixed = (*material.read_only, *state.locked)
    editable = any(name not in fixed for name, _ in material.files) or bool(
        material.outline and not material.files
    )
    sections = [whole_section(e, a, editable=editable) for e, a in zip(expects, asks, strict=True)]
    asked = _points(state, [id for a in asks for id in a.must_answer])
    shown = _points(state, [id for a in asks for id in a.show])
    enclosed = material.beside | dict(material.labelled)
    values: dict[str, Any] = {
        "w": words,
        "state": state,
        "ask": ask,
        "tasks": tasks,
        "material": material,
        "editable": editable,
        "asked": asked,
    }
    task = templates.render(f"{lang}/{ask.template}.md.j2", **values).strip()
    body = templates.render(
        "handoff.md.j2",
        state.flow,
        **values,
        task=task,
        context=[point for point in shown if point not in asked],
        stated=[point for point in state.points if point.kind == "constraint"],
        ruled_out=_ruled_out(state, asks),
        approved=[p for p in state.points if p.state == "picked" or p.kind == "prior"],
        remarks=[r for r in state.remarks if _is_news(r, handoff) and not ask.data.get("blind")],
        token=boundary_token(handoff.id, [*enclosed, *enclosed.values()]),
        reply_path=reply_path,
        skeleton=skeleton(handoff.id, sections, words, figures=bool(material.figures.pages)),
    )
    text = _with_frontmatter(state, handoff, ask, reply_path, body)
    return Composed(text.encode("utf-8", "replace").decode(), task)


def _with_frontmatter(state: State, handoff: Handoff, ask: Ask, reply_path: str, body: str) -> str:
    before = [state.handoff(id) for id in handoff.depends_on]
    post = frontmatter.Post(
        body,
        id=handoff.id,
        kind=handoff.kind,
        sender=before[-1].seat if before and before[-1] else PERSON,
        receiver=handoff.seat,
        created=handoff.created,
        depends_on=handoff.depends_on,
        produces=reply_path,
        **ask.data.get("frontmatter", {}),
    )
    return frontmatter.dumps(post, sort_keys=False) + "\n"


def _is_news(remark: Remark, handoff: Handoff) -> bool:
    return remark.handoff in handoff.depends_on or not remark.handoff


def _points(state: State, ids: Sequence[str]) -> list[Point]:
    by_id = {point.id: point for point in state.points}
    return [by_id[id] for id in dict.fromkeys(ids)]


def _ruled_out(state: State, asks: Sequence[Ask]) -> list[tuple[Point, str]]:
    """The points that are ruled out, each with its reason, so that no seat raises them again."""
    elsewhere = {id for ask in asks for id in (*ask.must_answer, *ask.show)}
    found = []
    for point in state.points:
        if point.kind == "ruled-out":
            found.append((point, point.body))
        elif _is_not_to_return(state, point) and point.id not in elsewhere:
            found.append((point, [entry.text for entry in point.thread if entry.status == point.state][-1]))
    return found


def _is_not_to_return(state: State, point: Point) -> bool:
    return point.is_ruled_out or (point.is_set_aside if state.reviewed else point.state == "rejected")


def boundary_token(handoff: str, texts: Sequence[str]) -> str:
    """A mark for the boundary lines, which occurs nowhere in the texts that they enclose."""
    token = digest(handoff)[:6]
    while any(token in text for text in texts):
        token = digest(token)[: len(token) + 1]
    return token
