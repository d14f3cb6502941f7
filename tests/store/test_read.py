import json
import re
import shutil

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from sdp.model.codec import bytes_digest, to_data
from sdp.model.errors import StoreError
from sdp.store import log
from sdp.store.doctor import examine
from sdp.store.layout import STATE_FILE
from sdp.store.probe import is_project
from sdp.store.record import chain_of, state_digest
from sdp.store.render import render
from sdp.store.state_file import parse_state
from sdp.store.store import Store
from tests.store.faults import python
from tests.store.samples import contents, edit, line_of, new_state, step

PIECES = [
    *"\n\r\t \0\x1b\x7f\x85\xa0\u2028\ufeff\ufffd\uffff\ue000\U0010ffff📌缓\\\"'#:-|&*!?",
    "---",
    "...",
    "\r\n",
]
WORDS = [
    "no",
    "true",
    "null",
    "~",
    "1.10",
    "1e5",
    "0x1",
    "012",
    "-0",
    "2026-01-05",
    ".inf",
    "<<",
    "=",
    "\\ud800",
]
texts = st.lists(st.sampled_from(PIECES + WORDS) | st.characters(), max_size=8).map("".join)
broken = st.lists(st.sampled_from([*PIECES, "a", "\ud83d", "\udccc"]), max_size=8).map("".join)
values = st.recursive(
    texts | st.integers() | st.floats(allow_nan=False) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=500)
@given(values, st.just("") | broken)
def test_any_text_and_value_comes_back_from_the_yaml(value, text):
    state = {"brief": text, "memo": {"value": value}, "revision": 1}
    file = parse_state(render(state), "state")
    assert (file.state, file.intact) == (state, True)


def test_text_is_stored_as_it_reads_and_survives_both_ways_of_reading(store):
    text = (store.dir / STATE_FILE).read_text("utf-8")
    assert re.match(r"(#.*\n)+format: 1\nsettings:\n", text)
    assert "  body: |\n    缓存 📌\n      never expires\n" in text
    step(store, brief="\ud83d\udccc \0 \udc80\r\n")
    assert store.read().state.brief == "\ud83d\udccc \0 \udc80\r\n"
    shutil.rmtree(store.dir / ".sdp")
    assert store.read().state.brief == "\ud83d\udccc \0 \udc80\r\n"


def test_the_state_is_the_same_without_libyaml(monkeypatch):
    state = to_data(new_state())
    fast = render(state)
    monkeypatch.setattr(yaml, "__with_libyaml__", False)
    monkeypatch.delattr(yaml, "CSafeLoader", raising=False)
    assert render(state) == fast
    assert parse_state(fast, "state").intact


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "comments": lambda text: ("---\n" + text.replace("name: cache", "# mine\nname: cache  # x")).encode(),
    "quotes": lambda text: (
        text.replace("full", '"full"').replace("'no'", "no").replace("'1.10'", "1.10").encode()
    ),
    "no last line end": lambda text: text.rstrip().encode(),
    "formatted": lambda text: yaml.safe_dump(yaml.safe_load(text), indent=4).encode(),
    "json": lambda text: json.dumps(yaml.safe_load(text), ensure_ascii=False).encode(),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("keep_copy", [True, False])
def test_the_file_reads_the_same_as_people_save_it(store, way, keep_copy):
    before, path = store.read(), store.dir / STATE_FILE
    if not keep_copy:
        shutil.rmtree(store.dir / ".sdp")
    path.write_bytes(SAVED[way](path.read_text("utf-8")))
    assert store.read() == before
    assert step(store).revision == 2


def test_a_file_whose_encoding_is_misread_is_refused_with_that_cause(store):
    path = store.dir / STATE_FILE
    path.write_bytes(path.read_text("utf-8").encode("gb18030"))
    with pytest.raises(StoreError, match="save it as UTF-8"):
        store.read()


def test_a_moved_clone_with_crlf_goes_on(store, tmp_path):
    before = store.read()
    clone = Store(store.dir.rename(tmp_path / "克隆 copy"))
    for name, data in contents(clone.dir).items():
        (clone.dir / name).write_bytes(data.replace(b"\n", b"\r\n"))
    assert clone.read() == before
    assert (step(clone).revision, examine(clone)) == (2, [])


@pytest.mark.parametrize("keep_copy", [True, False])
def test_edited_settings_come_back_as_typed_with_their_lines(store, keep_copy):
    if not keep_copy:
        shutil.rmtree(store.dir / ".sdp")
    edit(store, "autopilot: false", "autopilot: On\n  colour:")
    edit(store, "  max_chars: 100000\n", "")
    edit(store, "'1.10'", "1.20")
    state, edits = store.read()
    assert state.settings == new_state().settings
    assert edits == {"autopilot": ("On", 6), "colour": ("", 7), "author_model": ("1.20", 8)}
    step(store, settings={**state.settings, "autopilot": True})
    assert (store.read().state.settings["autopilot"], store.read().edits) == (True, {})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hard: true", "hard: false", "edited outside"),
        ("name: cache", "verdict: pass\nname: cache", "edited outside"),
        ("  autopilot: false", "  mode: lite", "given twice"),
        ("mode: full", "mode: [lite]", "single value"),
        ("name: cache", "name: *other", "aliases"),
        ("name: cache", "name: " + "[" * 100_000, "nest(ed|ing)"),
        ("  autopilot: false", "\tautopilot: true", "tab"),
        ("format: 1", "format: 2", "format 2"),
        ("format: 1", "format: 2\nnew: !thing 1", "format 2"),
        ("format: 1", "format: one", "must be 1"),
    ],
    ids=lambda text: text[:20],
)
def test_any_other_edit_is_refused_with_its_line(store, old, new, cause):
    line = line_of(store, old)
    edit(store, old, new)
    with pytest.raises(StoreError, match=cause) as caught:
        store.read()
    assert (caught.value.source, caught.value.line) == (str(store.dir / STATE_FILE), line)
    assert ("newer sdp" if cause == "format 2" else "sdp doctor --restore") in caught.value.next_step


def test_a_file_cut_at_any_byte_is_refused_or_has_lost_nothing(store):
    before, path = store.read(), store.dir / STATE_FILE
    whole = path.read_bytes()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        if size < whole.index(b"\ndigest"):
            with pytest.raises(StoreError, match="sdp doctor --restore"):
                store.read()
        elif size >= whole.index(b"digest: ") + len("digest:"):
            assert store.read() == before


def test_editing_the_file_and_its_copy_does_not_get_past_the_log(store):
    path = store.dir / ".sdp/state.json"
    copy = json.loads(path.read_bytes())
    copy["state"]["gates"][0]["state"] = "passed"
    (store.dir / STATE_FILE).write_bytes(render(copy["state"]))
    copy["yaml"] = bytes_digest(render(copy["state"]))
    copy["log"][-1]["seal"]["state"] = state_digest(copy["state"])
    copy["log"][-1]["seal"]["chain"] = chain_of(copy["log"])
    path.write_text(json.dumps(copy), "utf-8")
    with pytest.raises(StoreError, match="records another state"):
        store.read()


def test_an_older_file_saved_over_the_state_is_refused(store):
    old = contents(store.dir)
    step(store)
    for name in (STATE_FILE, ".sdp/state.json"):
        (store.dir / name).write_bytes(old[name])
        with pytest.raises(StoreError, match=r"revision 1, but audit\.jsonl is at revision 2"):
            store.read()


def test_state_and_log_taken_back_together_go_on_from_there(store):
    old = contents(store.dir)
    step(store)
    for name in (STATE_FILE, "audit.jsonl"):
        (store.dir / name).write_bytes(old[name])
    assert (step(store).revision, examine(store)) == (2, [])


@pytest.mark.parametrize(
    "junk", [b"", b"{", b"[]", b"[" * 100_000, b'{"state": 1, "log": [2], "yaml": 3}'], ids=len
)
def test_a_damaged_copy_or_journal_is_passed_over(store, junk):
    before = store.read()
    for name in (".sdp/state.json", ".sdp/journal"):
        (store.dir / name).write_bytes(junk)
    assert store.read() == before
    assert (step(store).revision, examine(store)) == (2, [])


def test_the_file_of_another_tool_is_no_project(store, tmp_path):
    assert not is_project(tmp_path)
    with pytest.raises(StoreError, match="no sdp project"):
        Store(tmp_path / "nowhere").read()
    (tmp_path / STATE_FILE).write_bytes(b"format: 1\nsettings: {}\nname: theirs\n")
    assert not is_project(tmp_path)
    with pytest.raises(StoreError, match="not sdp's file"):
        Store(tmp_path).read()


def test_a_damaged_project_is_still_a_project(store):
    (store.dir / STATE_FILE).unlink()
    assert is_project(store.dir)
    shutil.rmtree(store.dir / ".sdp")
    (store.dir / STATE_FILE).touch()
    assert is_project(store.dir)


def test_an_unchanged_project_is_read_without_yaml_or_filelock(store):
    code = """
import sys, pathlib
from sdp.store.store import Store
print(Store(pathlib.Path(sys.argv[1])).read().state.name, {"yaml", "filelock"} & set(sys.modules))
"""
    assert python(code, store.dir).communicate() == ("cache set()\n", "")


def test_only_the_end_of_a_long_log_is_read(store, monkeypatch):
    path = store.dir / "audit.jsonl"
    path.write_bytes(path.read_bytes() * 5000)
    backwards, reached = log.backwards, []

    def watched(file):
        for line in backwards(file):
            reached.append(line[0])
            yield line

    monkeypatch.setattr(log, "backwards", watched)
    monkeypatch.delattr(log, "numbered")
    size = path.stat().st_size
    assert step(store).revision == 2
    assert min(reached) > size - 1000
