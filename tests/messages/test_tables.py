"""Every message in the tables, as the page words it."""

import json
import re
from string import Formatter

import pytest

from sdp.cli.main import COMMANDS
from sdp.messages import FOLDER, Message, entry, table
from sdp.messages.page import worded
from sdp.model.codec import clone, from_data, to_stored
from sdp.model.work import Work
from tests.messages.source import AREAS, PACKAGE, blanks, codes

COMMAND = re.compile(rf"`(sdp|git|pipx?|ollama)\b|\bsdp ({'|'.join(COMMANDS)})\b|(?<![\w-])(--[a-z]|-C\b)")
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


def on_page(code, lang):
    return entry(code, lang).get("page", entry(code, lang)["text"])


def own_words(wording):
    return "".join(literal for literal, *_ in Formatter().parse(wording))


def test_each_message_has_a_chinese_wording():
    assert {path.stem for path in (FOLDER / "zh").glob("*.json")} == AREAS | {"terms"}
    assert [area for area in AREAS if table(area, "zh").keys() != table(area, "en").keys()] == []
    with_words = [code for code in codes() if re.search(r"[a-z] [a-z]", own_words(on_page(code, "en")))]
    assert [code for code in with_words if not CHINESE.search(on_page(code, "zh"))] == []


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_no_message_on_the_page_names_a_command(lang):
    shown = {code: on_page(code, lang) + entry(code, lang).get("report", "") for code in codes()}
    assert [code for code in shown if COMMAND.search(shown[code])] == []


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_none_of_the_pages_own_words_names_a_command(lang):
    words = json.loads((PACKAGE / f"web/static/words/{lang}.json").read_bytes())
    assert [key for key, text in words.items() if COMMAND.search(text)] == []


def test_a_step_or_a_choice_that_names_a_command_opens_an_action():
    said = [code for code in codes() if code.startswith(("step.", "choice.", "alarm."))]
    doing = re.compile(r"`sdp (approve|reject|apply|ask|skip|undo|set|mode|forbid|run|test|prove|next)\b")
    assert [code for code in said if doing.search(entry(code)["text"]) and "actions" not in entry(code)] == []


def test_the_terminals_wordings_name_only_commands_that_exist():
    named = {name for code in codes() for name in re.findall(r"`sdp ([a-z]+)", entry(code)["text"])}
    assert named - set(COMMANDS) == set()


def facts_for(code):
    texts = [entry(code)["text"], on_page(code, "en"), on_page(code, "zh")]
    numbers = {name for text in texts for _, name, spec, _ in Formatter().parse(text) if spec}
    return {name: 12345 if name in numbers else f"<{name}>" for name in blanks(entry(code), *texts)}


def test_every_message_is_stored_as_its_english_and_comes_back_with_its_code():
    for message in (Message(code, **facts_for(code)) for code in codes()):
        inside = Message("common.at", place="a.md", cause=message)
        stored = json.loads(json.dumps(to_stored(Work(left_out={message: inside}))))
        assert stored["left_out"] == {str(message): f"a.md: {message}"}
        ((name, why),) = clone(from_data(Work, stored)).left_out.items()
        assert (worded(name, "zh"), worded(why, "zh")) == (worded(message, "zh"), worded(inside, "zh"))


@pytest.mark.parametrize("code", ["gone.gone", "left_out.gone", "left_out.ignored", "left_out.link"])
def test_a_message_that_another_version_stored_stays_its_english(code):
    stored = {"left_out": {"a.md": "as it was once worded"}, "coded": [{"code": code}]}
    assert worded(from_data(Work, stored).left_out["a.md"], "zh") == "as it was once worded"
