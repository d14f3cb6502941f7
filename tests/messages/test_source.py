"""A message that is written into the source has no code and no Chinese. These tests find it."""

import ast
import re
from fnmatch import fnmatch

import pytest

from sdp.messages import entry
from tests.messages.source import (
    blanks,
    callee,
    calls,
    codes,
    error_names,
    is_prose,
    modules,
    named_codes,
    texts,
)

# Files that hold words for another reader. Their errors need a code like any other.
OTHER_READERS = {
    "a model, in a handoff": """
        handoff/* routes/base.py  work/documents/* work/trimming/notebook.py work/compare/diff.py
        checks/formats/office.py checks/formats/pdf.py checks/secrets.py reply/parse/from_json.py""",
    "the reader of replies": """
        flows/*/kinds.py flows/research/design.py reply/clean/no_findings.py reply/parse/draft.py""",
    "a table or a setting, which has words of its own": """
        flows/delivery/closing.py flows/delivery/seats.py flows/research/novelty.py""",
    "a person at the terminal": """
        demo/running.py proof/* routes/agents/* watch/clipboard.py watch/seating.py model/work.py
        web/guard.py""",
    "a program, or a file that sdp writes": """
        api/start.py memory/search.py model/codec.py reply/schema.py scratch/copying.py
        scratch/redirect.py store/layout.py store/render.py system.py views/places.py views/formats/sarif.py
        work/read/exclusions.py work/tracked/* workspace/transaction.py""",
}


def uncoded(name, tree):
    """The words of a module that could reach the page as they are."""
    exempt = any(fnmatch(name, pattern) for pattern in " ".join(OTHER_READERS.values()).split())
    found = [(line, text) for line, text in texts(tree) if is_prose(text) and not exempt]
    for call in (call for call in calls(tree) if callee(call) in error_names()):
        worded = [word for word in call.args if isinstance(word, ast.Constant | ast.JoinedStr | ast.IfExp)]
        found += [(line, text) for word in worded for line, text in texts(word) if " " in text]
    for whole in (node for node in ast.walk(tree) if isinstance(node, ast.BinOp | ast.FormattedValue)):
        parts = [part for part in ast.iter_child_nodes(whole) if isinstance(part, ast.Call)]
        found += [(part.lineno, "joined to a text") for part in parts if callee(part) == "Message"]
    return sorted({f"{name}:{line}: {text}" for line, text in found})


def test_no_message_is_written_into_the_source():
    assert [one for name, tree in modules().items() for one in uncoded(name, tree)] == []


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("api/new.py", 'warnings.append(f"{name} has not been read yet.")'),
        ("api/new.py", 'cause = "the file is locked"\nraise InputError(cause, advice)'),
        ("api/new.py", 'cause = Message("work.binary") + note'),
        ("proof/new.py", 'raise IllegalMove("too late", advice)'),
        ("proof/new.py", 'raise Unusable(cause, "Try later." if soon else advice)'),
    ],
)
def test_a_new_message_in_the_source_is_found(name, source):
    assert len(uncoded(name, ast.parse(source))) == 1


def unused(known):
    """The codes that no source names. A part that is filled in at run time must be a text of the source."""
    trees = modules().values()
    named = {code for tree in trees for code in named_codes(tree)}
    words = {text.lower() for tree in trees for _, text in texts(tree)}
    shapes = [re.escape(code).replace(r"\{\}", "(.+)") for code in named if "{}" in code]
    asked = {
        code
        for tree in trees
        for call in calls(tree)
        if callee(call).endswith(".of")
        for code in named_codes(call)
    }

    def is_used(code):
        if code.endswith(".next") and code not in named:
            cause = code.removesuffix(".next")
            return cause in asked or (cause in known and cause not in named and is_used(cause))
        filled = (found[1].lower().split(".") for shape in shapes if (found := re.fullmatch(shape, code)))
        return code in named or any(words.issuperset(parts) for parts in filled)

    return [code for code in known if not is_used(code)]


def test_each_message_is_used():
    assert unused(codes()) == []


def test_a_message_that_nothing_uses_is_found():
    spare = ["gate.spare", "alarm.spare", "problem.ambiguous.spare", "gate.none_open.next"]
    assert unused([*spare, "gate.none_open"]) == spare


def test_each_code_in_the_source_has_a_message():
    named = {code for tree in modules().values() for code in named_codes(tree) if "{}" not in code}
    assert named - set(codes()) == set()


def test_each_call_gives_the_facts_that_the_wordings_and_actions_need():
    lacking, checked = [], 0
    for name, tree in modules().items():
        for call in calls(tree):
            is_error, given = callee(call).endswith(".of"), {word.arg for word in call.keywords}
            if (
                not (is_error or callee(call) in ("Message", "Doubt", "Routine"))
                or None in given
                or not call.args
            ):
                continue
            for code in (code for code in named_codes(call.args[0]) if "{}" not in code):
                checked += 1
                for one in (code, f"{code}.next") if is_error else (code,):
                    needed = blanks(entry(one), entry(one, "zh")) - given
                    lacking += [f"{name}:{call.lineno}: {one} needs {fact}" for fact in needed]
    assert lacking == []
    assert checked > len(codes()) / 2
