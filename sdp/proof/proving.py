"""Running a reproducer on the reviewed and the present version, and judging what that shows.

A failure alone shows nothing: a syntax error fails too. So the reproducer also runs with the work's files
emptied. What it does there as well does not come from the work, in whatever language it is written.
"""

import re
from functools import cached_property

from sdp.engine.questions import same_work
from sdp.handoff import templates
from sdp.model.evidence import Proof, ProofResult
from sdp.model.points import PERSON
from sdp.proof.runner import Runner, how_it_ended, stored_run, without_secrets
from sdp.reply.reproducers import SIGN, Reproducer
from sdp.scratch.process import Ended
from sdp.text.markdown import fenced
from sdp.workspace.kept_commands import Command

_OUTPUT_CHARS = 800
_SIGNED = re.compile(rf"^\W{{0,4}}{SIGN}\b", re.MULTILINE)
_CRASH = re.compile(r"error|exception|panic", re.IGNORECASE)  # from a runner that prints all on one stream
_VARYING = re.compile(r"0x[0-9a-f]+|\d+[.,]\d+|\d+ ?m?s\b|\d{4,}|tmp\w+", re.IGNORECASE)
_RESULTS: dict[str, ProofResult] = {
    "reproduced": "reproduced",
    "gone": "gone",
    "still_there": "still_there",
    "not_reproduced": "not_reproduced",
    "only_now": "not_reproduced",
    "unclear_now": "unproven",
    "crashes": "unproven",
    "without_the_work": "unproven",
}


def prove(runner: Runner, reproducer: Reproducer, command: Command) -> tuple[Proof, str]:
    """Runs a reproducer on both versions. Gives the proof, and its entry for the finding's thread."""
    state = runner.txn.state
    trial = _Trial(runner, reproducer, command)
    case = trial.judge()
    runs = [stored_run(ended, version, _OUTPUT_CHARS) for version, ended in trial.ended.items()]
    proof = Proof(reproducer.by, without_secrets(reproducer.code), _RESULTS[case], runs, state.version)
    words = templates.words(state.settings["lang"], "")
    said = words["proofs"]
    whose = said["own" if reproducer.by == PERSON else "whose"].format(
        by=words["seats"].get(reproducer.by, reproducer.by), command=proof.code
    )
    lines = [said[case].format(whose=whose, reviewed=reproducer.version, version=state.version)]
    for run in runs:
        lines.append(f"v{run.version}: {how_it_ended(state, run.status)}")
        lines += [fenced(run.output)] if run.output not in ("", SIGN) else []
    return proof, "\n".join(lines)


class _Trial:
    def __init__(self, runner: Runner, reproducer: Reproducer, command: Command) -> None:
        self.runner, self.reproducer, self.command = runner, reproducer, command
        self.ended: dict[int, Ended] = {}

    def judge(self) -> str:
        state, reviewed = self.runner.txn.state, self.reproducer.version
        then = self._run(reviewed)
        now = None if same_work(state, reviewed, state.version) else self._run(state.version)
        if _is_clean(then):
            return "only_now" if now and self._shows_fault(now) else "not_reproduced"
        mended = now is not None and _is_clean(now)
        if mended and self._shows_fault(then):
            return "gone"
        if self._is_as_without_the_work(then):
            return "without_the_work"
        # Where only the work differs, the work caused the crash, unless the fault was to show by the sign.
        if mended and (SIGN not in self.reproducer.code or then.status is None):
            return "gone"
        if not self._shows_fault(then):
            return "crashes"
        if now is None:
            return "reproduced"
        return (
            "still_there"
            if self._shows_fault(now) and not self._is_as_without_the_work(now)
            else "unclear_now"
        )

    def _shows_fault(self, ended: Ended) -> bool:
        """Whether a run shows the fault: by the sign, a failed assertion, or a bad status with no error."""
        if SIGN in self.reproducer.code or _is_signed(ended):
            return _is_signed(ended)
        is_quiet = not ended.err and not _CRASH.search(ended.out)
        return bool(ended.status) and (is_quiet or "assertion" in (ended.out + ended.err).lower())

    def _is_as_without_the_work(self, ended: Ended) -> bool:
        return _gist(ended) == _gist(self._without_the_work)

    @cached_property
    def _without_the_work(self) -> Ended:
        version, language = self.reproducer.version, self.reproducer.language
        self.runner.tell("Running it with the files of the work emptied, to see that it depends on them…")
        return self.runner.run(self.command, version, language=language, emptied=self.runner.names(version))

    def _run(self, version: int) -> Ended:
        self.runner.tell(f"Running it on a scratch copy of v{version}…")
        self.ended[version] = self.runner.run(self.command, version, language=self.reproducer.language)
        return self.ended[version]


def _is_signed(ended: Ended) -> bool:
    return bool(_SIGNED.search(ended.out))


def _is_clean(ended: Ended) -> bool:
    return ended.status == 0 and not _is_signed(ended)


def _gist(ended: Ended) -> tuple[int | None, str, str]:
    """How it ended, without the times, addresses and process ids that differ from run to run."""
    return ended.status, _VARYING.sub("", ended.out), _VARYING.sub("", ended.err)
