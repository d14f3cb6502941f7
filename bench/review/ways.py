"""The ways to ask for a review."""

from dataclasses import dataclass
from pathlib import Path

from bench.review.cases import Case
from bench.review.errors import BenchError
from bench.review.layout import work

_ASK_CHANGE = "Review this change. Say for each finding whether it blocks merging."
_ASK_DOCUMENT = {
    "": "Review this document. Say for each finding whether it blocks accepting it.",
    "zh": "请评审这份文档，并说明每条意见是否严重到不改就不能通过。",
}
_MAY_READ = (
    "You may read the repository at {folder}, which has this checked out, and nothing else. "
    "Change nothing in it, and do not build or run its code."
)


@dataclass(frozen=True)
class Chat:
    """One prompt, as a person would type it."""

    may_read: bool = False

    def prompt(self, case: Case, folder: Path) -> str:
        ask = _ASK_DOCUMENT[case.lang] if case.is_prose else _ASK_CHANGE
        leave = f"\n{_MAY_READ.format(folder=folder)}" if self.may_read else ""
        return f"{ask}{leave}\n\n{work(case, folder)}"


@dataclass(frozen=True)
class Sdp:
    """`sdp review` with these options, followed until the first review is taken in."""

    options: tuple[str, ...]
    other_program: bool = False  # the `sdp` that `--sdp` names, not this checkout's
    until: str = "review"  # the kind of handoff that asks for the review
    stage: str = ""  # with it, `sdp init` starts another flow at this stage

    def arguments(self, case: Case) -> list[str]:
        return [*self._command(case), "--lang", case.lang or "en", "--allow-secrets", *self.options]

    def _command(self, case: Case) -> list[str]:
        if not self.stage:
            return ["review", *([case.document] if case.is_prose else ["--diff", "HEAD~1"])]
        if not case.is_prose:
            raise BenchError(f"{case.id}: this way takes only documents", "Add `--kind prose`.")
        return ["init", "bench", "--from", self.stage, "--input", case.document, "--brief", case.purpose]


WAYS: dict[str, Chat | Sdp] = {
    "plain": Chat(),
    "agent": Chat(may_read=True),
    "sdp": Sdp(("--once",)),
    "no-requests": Sdp(("--once", "--set", "requests=0")),
    "chinese": Sdp(("--once", "--lang", "zh")),
    "release": Sdp(("--once",), other_program=True),
    "author-first": Sdp(("--mode", "full")),
    "panel": Sdp(("--panel",), until="panel-review"),  # its first chat alone
    "audit": Sdp(("--flow", "delivery", "--mode", "full"), until="audit", stage="audit"),  # its first round
    "lite": Sdp(("--mode", "lite")),
    "same-model": Sdp(("--mode", "same-model")),
}
