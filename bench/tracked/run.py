"""Do tracked changes accept and reject to the right text in LibreOffice?

    python bench/tracked/run.py FOLDER [--seed 1] [--edits 12] [--keep DIR]

Each docx in FOLDER goes through a review whose replies are seeded edits, and then `sdp apply`. LibreOffice
accepts and rejects the result, and the original too. It needs `soffice`, and a Python with `uno`.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from contextlib import chdir
from itertools import dropwhile
from pathlib import Path

from odt import paragraphs
from seeding import seeds

import sdp

CHECKS = ("opens", "accepts", "rejects", "formatting", "others", "review copy")


class Writer:
    def __init__(self, python):
        command = [python, str(Path(__file__).with_name("writer.py"))]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, path, then, pdf=""):
        saved = path.with_name("saved.odt")
        request = {"path": str(path), "then": then, "odt": str(saved), "pdf": str(pdf)}
        print(json.dumps(request), file=self.process.stdin, flush=True)
        found = json.loads(self.process.stdout.readline())
        return found | {"paragraphs": paragraphs(saved) if found["opens"] else []}


def lines(found):
    """Writer's paragraphs, cut at line breaks, without the empty ones."""
    parts = (part for paragraph in found["paragraphs"] for part in paragraph["text"].split("\n"))
    return [" ".join(part.split()) for part in parts if part.strip()]


def review(project, name, edits):
    """Plays a review with a finding for each edit, approves it and applies it."""
    ids = [f"SUGGEST-{number}" for number in range(1, len(edits) + 1)]
    findings = [
        f"{id}: Change this ({edit.kind})\nQuote: {edit.quote}" for id, edit in zip(ids, edits, strict=True)
    ]
    blocks = [f"SDP-EDIT: {name}\n{edit.line}\nSDP-WITH\n{edit.new_line}\nSDP-EDIT-END" for edit in edits]
    for reply in (
        ["RISK-1: Real.", "QUESTION-1: Yes.", "FOCUS-1: Fine.", *findings, "VERDICT: pass"],
        [*(f"{id}: accepted. Changed." for id in ids), *blocks],
    ):
        text = "\n".join([f"SDP-REPLY: {project.status()['handoffs'][0]['id']}", *reply, "SDP-END"])
        if not (taken := project.submit(text))["ok"]:
            raise sdp.InputError(f"the seeded reply was refused: {taken['problems'][0]['message']}", "")
    alarms = project.gate()["alarms"]
    project.approve("final")
    project.apply()
    return ids, [alarm.rpartition(": ")[2] for alarm in alarms if "becomes a comment" in alarm]


def measure(original, folder, writer, options):
    path = Path(shutil.copy(original, folder / "document.docx"))
    before = {then: writer.ask(path, then) for then in ("Accept", "Reject")}
    settings = {"allow_secrets": True, "max_chars": 10**7}
    with chdir(folder):
        project = sdp.review(path, risks=["r"], questions=["q"], focus=["f"], settings=settings)
    rng = random.Random(f"{options.seed} {original.name}")
    edits = seeds(project.work()["files"][path.name], lines(before["Accept"]), rng, options.edits)
    if not edits or not project.work()["tracked"]:
        raise sdp.InputError("it is read-only" if edits else "no paragraph to edit", "")
    ids, reasons = review(project, path.name, edits)
    (folder / "review.docx").write_bytes(project.docx())
    accepted = writer.ask(path, "Accept", folder / "tracked.pdf" if options.keep else "")
    rejected, copy = writer.ask(path, "Reject"), writer.ask(folder / "review.docx", "Reject")
    if not (accepted["opens"] and copy["opens"]):
        return Counter(edits=len(edits)), dict.fromkeys(CHECKS, False), reasons
    comments = [text for author, text in accepted["comments"] if author == "sdp"]
    own = {id: [text for text in comments if re.search(rf"^{id} \(", text, re.MULTILINE)] for id in ids}
    by_hand = {id for id in ids if {text.startswith("Please make this edit") for text in own[id]} == {True}}
    made = {edit.shown: edit.wanted for id, edit in zip(ids, edits, strict=True) if id not in by_hand}
    wanted = [new for line in lines(before["Accept"]) for new in made.get(line, [line])]
    touched = {
        one["text"] for one in before["Accept"]["paragraphs"] if made.keys() & {*lines({"paragraphs": [one]})}
    }
    kept = [
        one for one in before["Accept"]["paragraphs"] if one["text"].strip() and one["text"] not in touched
    ]
    checks = {
        "opens": "sdp" in accepted["authors"] or not made,
        "accepts": lines(accepted) == wanted
        and not accepted["left"]
        and _empty(accepted) <= _empty(before["Accept"]),
        "rejects": _outline(rejected) == _outline(before["Reject"]) and not rejected["left"],
        "formatting": _filled(rejected) == _filled(before["Reject"])
        and {*map(_looks, kept)} <= {*map(_looks, accepted["paragraphs"])},
        "others": _others(accepted) == _others(before["Accept"]),
        "review copy": _outline(copy) == _outline(before["Reject"])
        and {text.partition(" ")[0] for author, text in copy["comments"] if author == "sdp"} == {*ids},
    }
    if options.keep:
        seen = {
            "edits": edits,
            "wanted": wanted,
            "before": before,
            "accepted": accepted,
            "rejected": rejected,
        }
        (folder / "seen.json").write_text(json.dumps(seen | {"copy": copy}), encoding="utf-8")
    counts = Counter(edits=len(edits), comments=len(by_hand), named=sum(map(bool, own.values())))
    counts["with others' changes"] = int(bool(before["Accept"]["authors"]))
    return counts, checks, reasons


def _outline(found):
    """Each paragraph's exact text and its style's name, the empty ones too.

    But not those at the top: Writer adds one there to any docx that opens with a table and has a comment.
    """
    paragraphs = dropwhile(lambda one: not one["text"], found["paragraphs"])
    return [(one["text"], one["style"].partition(" ")[0]) for one in paragraphs]


def _empty(found):
    return sum(not text for text, _ in _outline(found))


def _filled(found):
    return [one for one in found["paragraphs"] if one["text"]]


def _looks(paragraph):
    """All of its formatting but a page's start, which passes to it when the paragraph above is removed."""
    return re.sub(" (break-before=page|page-number=auto)", "", json.dumps(paragraph))


def _others(found):
    return {*found["authors"]} - {"sdp"}, sorted(note for note in found["comments"] if note[0] != "sdp")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--edits", type=int, default=12, help="in each document, at most")
    parser.add_argument("--keep", type=Path, help="a new folder for the results, each with a PDF to look at")
    parser.add_argument("--python", default="/usr/bin/python3", help="one that can import uno")
    options = parser.parse_args()
    writer, total, passed, why = Writer(options.python), Counter(), Counter(), Counter()
    with tempfile.TemporaryDirectory() as scratch, writer.process:
        for original in sorted(options.folder.glob("*.docx")):
            (folder := Path(options.keep or scratch).resolve() / original.stem).mkdir(parents=True)
            try:
                counts, checks, reasons = measure(original, folder, writer, options)
            except sdp.InputError as error:
                print(f"{original.name}: not measured, {error.cause}", flush=True)
                continue
            total += counts + Counter(documents=1)
            passed.update(name for name in CHECKS if checks[name])
            why.update(reasons)
            failed = ", ".join(name for name in CHECKS if not checks[name])
            print(f"{original.name}: {dict(counts)}, {f'FAILED {failed}' if failed else 'right'}", flush=True)
    print(
        f"\n{dict(total)}", *(f"{name}: {passed[name]} of {total['documents']}" for name in CHECKS), sep="\n"
    )
    print(f"became comments: {total['comments'] / (total['edits'] or 1):.1%}")
    print(*(f"  {count} {reason}" for reason, count in why.most_common()), sep="\n")
    raise SystemExit(any(passed[name] < total["documents"] for name in CHECKS))


if __name__ == "__main__":
    main()
