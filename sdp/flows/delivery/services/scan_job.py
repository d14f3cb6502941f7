"""The forbidden-terms scan of a deliverable, and its structure check.

Each file and term makes one finding, and the next scan says whether that finding is resolved.
"""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from sdp.api.deliverable import Deliverable
from sdp.checks.formats import read_document
from sdp.checks.scan import ScanResult, scan_files
from sdp.checks.structure import check_structure
from sdp.flows.delivery import scanning
from sdp.flows.delivery.kinds import PRIORITY
from sdp.flows.delivery.services.calls import deliverable
from sdp.handoff import templates
from sdp.messages import Message
from sdp.messages.page import worded
from sdp.model.codec import digest
from sdp.model.kinds import BLOCK
from sdp.model.reply import Answer, Raised, Reply
from sdp.model.tasks import Task
from sdp.text.safe import one_line
from sdp.workspace.transaction import Transaction

_MOST_PLACES = 20  # listed in one finding


class _Fault(NamedTuple):
    what: str  # names the finding's title among the words
    file: str
    term: str
    priority: str
    line: str  # the place and what stands there
    key: str  # what a waiver of it holds for: no place, since an edit elsewhere moves that

    @property
    def subject(self) -> str:
        return digest([self.what, self.file, self.term])[:10]


def run(txn: Transaction, task: Task) -> Reply:
    state, found = txn.state, deliverable(txn)
    lang = state.settings["lang"]
    words = templates.words(lang, state.flow)["scan"]
    scanned = _scan(found)
    faults = [*_of_scan(found, scanned), *_of_structure(found)]
    waived, groups = set(scanning.waived(state)), dict[str, list[_Fault]]()
    for fault in faults:
        if fault.key not in waived:
            groups.setdefault(fault.subject, []).append(fault)
    reply = Reply("scan", fields={"pictures": ", ".join(scanned["pictures"])})
    for point in map(state.point, task.ask.must_answer if task.ask else ()):
        left = groups.pop(point.parts["Subject"], [])
        reply.fields[point.id] = _keys(left)
        if not left:
            reply.answers.append(Answer(point.id, words["gone"], "resolved"))
        elif point.state != "disputed" or _keys(left) != point.parts[scanning.HITS]:
            reply.answers.append(Answer(point.id, f"{words['still']}\n{_places(left, lang)}", "unresolved"))
    for subject, group in groups.items():
        first = group[0]
        title = one_line(words[first.what].format(file=first.file, term=first.term))
        parts = {PRIORITY.name: first.priority, "Subject": subject, scanning.HITS: _keys(group)}
        reply.raised.append(Raised("", BLOCK.kind, title, _places(group, lang), parts))
    return reply


def _scan(found: Deliverable) -> ScanResult:
    """Scans the files. With no terms, it still tells which of them could not be read."""
    if found.terms:
        return scan_files(found.files, found.terms)
    result = ScanResult(
        ok=False, files=[*found.files], terms=0, hits=[], unreadable=[], pictures={}, encodings={}
    )
    for name in found.files:
        failures = read_document(found.files, name).failures
        result["unreadable"] += [{"name": name, "cause": cause, "next_step": fix} for cause, fix in failures]
    return result


def _of_scan(found: Deliverable, scanned: ScanResult) -> Iterator[_Fault]:
    for name in found.missing:
        yield _Fault("missing", name, "", "P0", "", _key("missing", name))
    for hit in scanned["hits"]:
        line, key = (
            Message("common.at", place=hit["place"], cause=hit["context"]),
            _key(hit["file"], hit["term"], hit["context"]),
        )
        yield _Fault("term", hit["file"], hit["term"], hit["class"], line, key)
    for file in scanned["unreadable"]:
        # Nobody knows what such a place holds, so a waiver is for these bytes alone.
        key = _key(file["cause"], hashlib.sha256(found.files[file["name"]]).hexdigest())
        line = Message("common.then", cause=file["cause"], next_step=file["next_step"])
        yield _Fault("unreadable", file["name"], "", "P0", line, key)


def _of_structure(found: Deliverable) -> Iterator[_Fault]:
    for problem in check_structure(found.files, (), found.sections)["problems"]:
        if problem["code"] != "unreadable":  # the scan has said so
            file, place, line = problem["file"] or "", problem["place"], problem["message"]
            line = Message("common.at", place=place, cause=line) if place else line
            yield _Fault(problem["code"], file, "", "P1", line, _key(file, problem["message"]))


def _key(*parts: str) -> str:
    return digest(parts)[:10]


def _keys(faults: list[_Fault]) -> str:
    return " ".join(dict.fromkeys(fault.key for fault in faults))


def _places(faults: list[_Fault], lang: str) -> str:
    words = templates.words(lang, "delivery")["scan"]
    lines = [worded(fault.line, lang) for fault in faults[:_MOST_PLACES]]
    more = [words["more"].format(len(faults) - len(lines))] if len(faults) > len(lines) else []
    return "\n".join([*lines, *more])
