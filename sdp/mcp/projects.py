"""The tools that start a project and take part in it. Their docstrings are what the agent reads."""

from collections.abc import Sequence
from typing import Any, Literal

from sdp.api import internal
from sdp.api.init import init
from sdp.api.project import Project
from sdp.flows.review.services.library import review
from sdp.mcp.scope import Scope
from sdp.mcp.status import commands_for_person, short_status
from sdp.model.errors import IllegalMove, InputError
from sdp.model.points import AUTHOR
from sdp.views.results.status import Status, Taken

Language = Literal["en", "zh"]
VIA = "mcp"


class ProjectTools:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def start_review(
        self,
        paths: Sequence[str] = (),
        diff: str = "",
        risks: Sequence[str] = (),
        questions: Sequence[str] = (),
        focus: Sequence[str] = (),
        once: bool = False,
        lang: Language = "en",
        model: str = "",
        purpose: str = "",
        context: Sequence[str] = (),
    ) -> dict[str, Any]:
        """Start a review of files or folders, or of what changed since the git ref `diff`.

        Give at least one each of `risks` (how the work could fail), `questions` (what you are unsure of)
        and `focus` (where to look hardest): the reviewer must answer every one. If a kind is missing, your
        first handoff asks for it. `once`: one review, no rebuttal. `model`: your own model's name.
        `purpose`: what the work is for. `context`: files to be read but not reviewed, such as conventions.
        """
        given = {"risk": risks, "question": questions, "focus": focus}
        points = [(kind, text) for kind, texts in given.items() for text in texts if text.strip()]
        if points:
            self.scope.require_seat(AUTHOR, "naming risks, questions and a focus")
        # With no path, a diff would reach all of a repository that begins above the folder.
        places = self.scope.paths(paths or (["."] if diff else []))
        settings = self.scope.start_settings(lang, model)
        beside = self.scope.paths(context)
        project = review(
            *places, diff=diff or None, once=once, settings=settings, purpose=purpose, context=beside
        )
        for kind, text in points:
            project.answer(kind, text, by=AUTHOR)
        return status_with_left_out(self.scope, project)

    def start_project(
        self,
        name: str,
        flow: Literal["review", "research", "delivery"],
        brief: str,
        inputs: Sequence[str] = (),
        terms: Sequence[str] = (),
        lang: Language = "en",
        model: str = "",
    ) -> dict[str, Any]:
        """Start a flow from a brief, at its first stage. `inputs` are files that exist already.

        review: write something new and have it reviewed. research: from ideas to a paper. delivery: documents
        for a client, whom the names in `terms` must not reach. For an agenda or a debate, use
        `start_discussion`. `model`: your own model's name.
        """
        places, settings = self.scope.paths(inputs), self.scope.start_settings(lang, model)
        project = init(name, brief=brief, flow=flow, inputs=places, terms=terms, settings=settings)
        return status_with_left_out(self.scope, project)

    def status(self, project: str = "") -> dict[str, Any]:
        """Say where a project stands and what to do next. It takes in replies that the person has saved."""
        return short_status(self.scope, self.scope.open(project).status())

    def next_handoff(self, project: str = "", handoff: str = "", whole: bool = False) -> str:
        """Read your next handoff, or the one with this id. It ends with the skeleton of your reply.

        After a refused reply you get the repair note, which asks only for what is missing; `whole` gives
        the handoff again. Steps about pasting and saving are for people: you answer with `submit`.
        """
        opened = self.scope.open(project)
        status = opened.status()
        if not (found := self.scope.own_handoff(status, handoff)):
            raise self._not_open(status, handoff)
        exchange = opened.exchange(found["id"])
        figures = f"\nOpen its figures in {path}\n" if (path := found["figures_path"]) else ""
        return exchange["note"] if exchange["note"] and not whole else exchange["text"] + figures

    def submit(self, handoff: str, reply: str, project: str = "") -> dict[str, Any]:
        """Hand in your reply to the handoff with this id, from `SDP-REPLY` to `SDP-END`.

        Fix the work by editing the files first, or by blocks in the reply, never both. If `ok` is false, the
        reply is kept: submit only what `repair_note` asks for, under the same id. A reply of `NEED:` lines
        gets its `material`, and the handoff stays open.
        """
        opened = self.scope.open(project)
        id, earlier = self._handoff_for(opened, handoff, reply)
        taken = earlier or opened.submit(reply, to=id, via=VIA)
        result = _without_reply(taken)
        if taken["repair_path"]:
            result["repair_note"] = opened.exchange(taken["handoff"] or id)["note"]
        if taken["material_path"]:
            result["material"] = opened.next(to=taken["handoff"] or id)["text"]
        return {**result, "status": short_status(self.scope, opened.status())}

    def validate(self, handoff: str, reply: str, project: str = "") -> dict[str, Any]:
        """Judge a reply as `submit` would, and change nothing."""
        opened = self.scope.open(project)
        id, earlier = self._handoff_for(opened, handoff, reply)
        return _without_reply(earlier or opened.validate(reply, to=id))

    def answer(self, point: str, text: str, project: str = "") -> dict[str, Any]:
        """Answer one finding as the author, with no handoff. Edit the files first.

        `text` opens with its status: "fixed. How" or "disputed. Evidence" for a blocking finding,
        "accepted. How" or "rejected. Why" for a suggestion. `risk`, `question` or `focus` as `point`
        raises a new one.
        """
        self.scope.require_seat(AUTHOR, "answering a point")
        opened = self.scope.open_to_change(project)
        thread = opened.answer(point, text, by=AUTHOR)
        said = {"point": thread["id"], "state": thread["state"], "flags": thread["flags"]}
        return {**said, "status": short_status(self.scope, opened.status())}

    def add_files(self, paths: Sequence[str], project: str = "") -> dict[str, Any]:
        """Bring files into the work: more code, an experiment's results, or a discussion's documents."""
        opened = self.scope.open_to_change(project)
        opened.add(*self.scope.paths(paths), by=AUTHOR)
        return status_with_left_out(self.scope, opened)

    def ask_reviewer(self, name: str, project: str = "") -> dict[str, Any]:
        """Have the seat with this name give one more blind review. It costs a paste or a request."""
        opened = self.scope.open_to_change(project)
        opened.ask(name)
        return short_status(self.scope, opened.status())

    def show(self, point: str, project: str = "") -> dict[str, Any]:
        """Show one point, such as BLOCK-1: its text, its file and line, and every answer to it."""
        return {**self.scope.read_unless_blind(project, lambda opened: opened.show(point))}

    def gate(self, project: str = "") -> dict[str, Any]:
        """Show all that is to be decided at the open gate, and the commands with which a person decides.

        No tool approves or rejects. Tell the person what blocks and what is flagged, and stop.
        """
        opened = self.scope.open(project)
        view: dict[str, Any] = {**opened.gate()}
        del view["shown"], view["coded"]
        choices = commands_for_person(self.scope, str(opened.dir), view.pop("choices"))
        long = {key: view.pop(key) for key in ("points", "remarks", "changes")}
        return {"for_the_person": choices, **view, **long}

    def diff(self, project: str = "", old: int | None = None, new: int | None = None) -> str:
        """Show what changed between two versions of the work: by default the first and the present one."""
        found = self.scope.read_unless_blind(project, lambda opened: opened.diff(old, new))
        return found["diff"] or f"Nothing differs between v{found['old']} and v{found['new']}."

    def report(self, project: str = "", findings_only: bool = False) -> object:
        """Give the result so far, in Markdown. `findings_only`: each finding with its file and line."""
        return self.scope.read_unless_blind(project, Project.report)[
            "findings" if findings_only else "markdown"
        ]

    def _handoff_for(self, project: Project, id: str, reply: str) -> tuple[str, Taken | None]:
        """Returns the id that the reply is for and, if a host repeats a call, the first call's result."""
        status = project.status(peek=True)
        if found := self.scope.own_handoff(status, id):
            return found["id"], None
        if (new := internal.replacement(project, id)) and self.scope.own_handoff(status, new):
            return id, None
        try:
            if (taken := project.validate(reply, to=id))["already"]:
                return id, taken
        except IllegalMove:
            pass
        raise self._not_open(status, id)

    def _not_open(self, status: Status, id: str) -> InputError:
        cause = f"{id[:60]!r} is not the id of an open handoff" if id else "no handoff is open"
        return InputError(cause, short_status(self.scope, status)["next"])


def status_with_left_out(scope: Scope, project: Project) -> dict[str, Any]:
    """Returns the status, and the files that were left out of the work."""
    return {**short_status(scope, project.status()), "left_out": project.work()["left_out"]}


def _without_reply(taken: Taken) -> dict[str, Any]:
    """Returns the judgement without the reply, which the agent has, and without paths."""
    dropped = ("reply", "source", "repair_path", "material_path")
    return {key: fact for key, fact in taken.items() if key not in dropped}
