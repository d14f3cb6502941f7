"""The code that a recording runs: its tests, with a model's edits, and its reproducers. Each needs a yes."""

import sys
from collections.abc import Callable, Sequence

from sdp.api import internal
from sdp.api.project import Project
from sdp.system import shell_words
from sdp.views.results.status import HandoffInfo

# Shows a person the code, puts the question, and says whether the answer was yes.
Confirm = Callable[[str, str], bool]


def prove_before(
    project: Project, handoff: HandoffInfo, confirm: Confirm, tell: Callable[[str], None]
) -> None:
    """Offers the reproducers of the findings that this handoff is about, so that it shows what they prove."""
    for id in handoff["must_answer"]:
        point = project.show(id)
        found = project.reproducers(id) if point["kind"] == "blocking" else None
        code = [one["code"] for one in found["reproducers"] if not one["lacks"]] if found else []
        if found and code and confirm("\n\n".join(code), f"Run what the reviewers wrote to reproduce {id}?"):
            for entry in project.prove(id, shown=found["shown"])["thread"][len(point["thread"]) :]:
                tell(f"{id}: {entry['text'].splitlines()[0]}")


def allow_tests(project: Project, tests: Sequence[str], confirm: Confirm) -> bool:
    """Asks whether the tests may run, where the project waits for them. True if they now may."""
    if not any(test["result"] == "due" for test in project.status()["tests"]):
        return False
    question = f"Run `{'`, `'.join(tests)}` with this edit of a model's, and with its later ones?"
    if not confirm(project.diff()["diff"], question):
        return False
    python = shell_words([sys.executable])
    internal.name_tests(project, {name: name.replace("python", python, 1) for name in tests})
    return True
