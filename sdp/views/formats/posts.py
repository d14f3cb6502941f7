"""What is posted on a pull request: a short comment, or a review with comments on lines of the diff."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple, TypedDict

from sdp.handoff import templates
from sdp.model.codec import digest
from sdp.model.errors import InputError
from sdp.model.kinds import BLOCK
from sdp.model.points import PERSON, Point
from sdp.views import refused
from sdp.views.cautions import cautions, stage_alarms
from sdp.views.formats.diff_lines import DiffLines
from sdp.views.formats.masking import Masker
from sdp.views.places import Place, Places, all_findings
from sdp.workspace import branch
from sdp.workspace.history import all_stages
from sdp.workspace.left_out import summary
from sdp.workspace.transaction import Transaction


class LineComment(TypedDict):
    path: str
    line: int
    side: Literal["LEFT", "RIGHT"]
    body: str


class GitHubReview(TypedDict):
    """The body of `POST /repos/{owner}/{repo}/pulls/{number}/reviews`."""

    commit_id: str
    event: Literal["COMMENT"]  # approving a pull request is left to a person
    body: str
    comments: list[LineComment]


class _Finding(NamedTuple):
    point: Point
    place: Place


class _Room(NamedTuple):
    lines: int
    chars: int

    def holds(self, text: str) -> bool:
        return text.count("\n") <= self.lines and len(text) <= self.chars


_MOST_WHOLE = 100
_SCREEN = _Room(40, 4000)
_GITHUB = _Room(60_000, 60_000)  # it refuses a text of more than 65,536 characters


def comment(txn: Transaction) -> str:
    """The standing of the review and its open findings, in one screen of Markdown."""
    post = _Post(txn)
    return post.summary(post.standing, _SCREEN)


def github_review(txn: Transaction, posted: str = "") -> GitHubReview:
    """A finding goes on its line of the diff, or into the text if it has none or `posted` has its mark."""
    post = _Post(txn)
    if not post.commits:
        raise InputError.of("report.no_commit")
    lines = DiffLines(post.places, post.commits)
    comments, rest = [], []
    for finding in post.standing:
        marks = [f"sdp-{digest([one.id, one.text])}" for one in finding.point.wordings]
        if not any(mark in posted for mark in marks) and (line := lines.of(finding.point)):
            text = f"{post.one(finding)}\n<!-- {marks[0]} -->\n"
            comments.append(LineComment(path=line.path, line=line.number, side=line.side, body=text))
        else:
            rest.append(finding)
    body = post.summary(rest, _GITHUB, on_lines=len(comments))
    return GitHubReview(commit_id=post.commits.head, event="COMMENT", body=body, comments=comments)


class _Post:
    def __init__(self, txn: Transaction) -> None:
        state, stages = txn.state, all_stages(txn)
        self.places, self.commits = Places(txn), branch.reviewed_commits(txn)
        findings = [*map(self.places.carried, all_findings(stages))]
        standing = [point for point in findings if point.stands and point.state != "waived"]
        standing.sort(key=lambda point: (not point.blocks, point.kind == "suggestion"))
        self.standing = [*map(self._placed, standing)]
        last = stages[-1]
        left_out = branch.left_out_since(txn) | self.places.work(state.version).left_out
        words, moved = templates.words(state.settings["lang"], state.flow), branch.not_covered(txn)
        self._mask, self._mask_note = Masker(txn), words["report"]["masked"]
        # What the person or `apply` wrote is most likely in the later commits.
        is_written = state.applied_version == state.version or all(v.by == PERSON for v in state.versions)
        may_lack = [] if moved and is_written else findings
        self._page = partial(
            templates.render,
            "post.md.j2",
            w=words,
            moved=moved,
            lang=state.settings["lang"],
            state=state,
            commits=self.commits,
            standing=standing,
            uncommitted=[self._placed(point) for point in may_lack if self._lacks_fix(point)],
            under_review=any(task.ask and task.ask.template == "review" for task in state.tasks),
            closed=[point for point in findings if point not in standing],
            repeats=[self._placed(point) for point in map(self.places.carried, last.repeats)],
            alarms=[
                *filter(None, [moved]),
                *stage_alarms(last, txn.flow),
                *(one for one in cautions(last) if one.code != "alarm.repeats"),
                *map(refused.alarm, last.left_behind),
            ],
            left_out=[name for name, _ in summary(left_out)],
        )

    def _render(self, **values: object) -> str:
        text = self._page(**values)
        return text if (masked := self._mask(text)) == text else f"{masked}\n{self._mask_note}\n"

    def _placed(self, point: Point) -> _Finding:
        """The finding with its place, but with no line if an earlier review's line could not be followed."""
        state, place = self.places.txn.state, self.places.of(point)
        is_old = point.version <= state.reviewed and point.version != state.version
        is_lost = is_old and "quote_outside" not in point.flags
        return _Finding(point, place._replace(line=None) if is_lost else place)

    def _lacks_fix(self, point: Point) -> bool:
        """Whether the finding was resolved by edits, with no commit since it was raised."""
        if not (self.commits and self.commits.uncommitted and point.kind == BLOCK.kind):
            return False
        then = self.places.work(point.version).git
        was_fixed = point.state == "resolved" and point.version < self.places.txn.state.version
        return bool(was_fixed and then and then.head == self.commits.head)

    def one(self, finding: _Finding) -> str:
        text = self._render(only=finding)
        return text if _GITHUB.holds(text) else self._render(only=finding, brief=True)

    def summary(self, findings: Sequence[_Finding], room: _Room, on_lines: int = 0) -> str:
        """Gives each finding a line while there is room, and then, the gravest first, its whole text."""

        def text(listed: int, whole: Sequence[_Finding]) -> str:
            rest = len(findings) - listed
            return self._render(
                only=None, listed=findings[:listed], whole=whole, rest=rest, on_lines=on_lines
            )

        counts = range(1, len(findings) + 1)
        listed = bisect_left(counts, True, key=lambda count: not room.holds(text(count, ())))
        whole: list[_Finding] = []
        for finding in findings[:_MOST_WHOLE] if listed == len(findings) else ():
            if room.holds(text(listed, [*whole, finding])):
                whole.append(finding)
        return text(listed, whole)
