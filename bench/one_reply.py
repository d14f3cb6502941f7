"""In how many source files a function runs while `Project.status()` takes in one ten-line review.

Run from the repository's root: .venv/bin/python -m bench.one_reply [-v]
Every module is imported first, so that imports do not count. `-v` lists the functions of each file.
"""

import importlib
import os
import pkgutil
import sys
import tempfile
from collections import defaultdict
from contextlib import chdir
from pathlib import Path

import sdp

ROOT = Path(sdp.__file__).parent
WORK = "# Cache\n\nOn a write, delete the key, then commit.\n"
REVIEW = """RISK-1: Real.
QUESTION-1: Yes.
FOCUS-1: It is wrong.
BLOCK-1: A reader can put a stale row back
Quote: delete the key, then commit
Why: A read between the two caches the old row.
Fix: Commit first.
VERDICT: revise"""


def project_with_a_saved_reply():
    Path("cache.md").write_text(WORK, encoding="utf-8")
    project = sdp.review("cache.md", risks=["Stale rows."], questions=["One region?"], focus=["The order."])
    handoff = project.status()["handoffs"][0]
    reply = f"SDP-REPLY: {handoff['id']}\n{REVIEW}\nSDP-END\n"
    Path(handoff["reply_path"]).write_text(reply, encoding="utf-8")
    return project


def functions_run_by(action):
    functions = defaultdict(set)

    def note(frame, event, _):
        code = frame.f_code
        if event == "call" and code.co_filename.startswith(f"{ROOT}{os.sep}"):
            functions[Path(code.co_filename).relative_to(ROOT).as_posix()].add(code.co_name)

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return functions


def import_everything():
    for module in pkgutil.walk_packages([str(ROOT)], "sdp."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)


def main():
    import_everything()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        project = project_with_a_saved_reply()
        functions = functions_run_by(project.status)
        assert project.status()["handoffs"][0]["kind"] == "rebut"
    for file in sorted(functions) if "-v" in sys.argv else ():
        print(f"{file:34}", *sorted(name for name in functions[file] if name[0] != "<"))
    print(f"{len(functions)} files, {sum(map(len, functions.values()))} functions")


if __name__ == "__main__":
    main()
