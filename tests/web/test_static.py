import json
import re

from sdp.registry import FLOWS, all_kinds, get_flow
from sdp.web.app import STATIC

WORDS = {lang: json.loads((STATIC / "words" / f"{lang}.json").read_bytes()) for lang in ("en", "zh")}
SCRIPTS = {path.relative_to(STATIC).as_posix(): path.read_text("utf-8") for path in STATIC.rglob("*.js")}


def test_each_english_word_has_a_chinese_one_with_the_same_blanks():
    def blanks(lang):
        return {key: set(re.findall(r"\{\w+\}", WORDS[lang][key])) for key in WORDS["en"]}

    assert blanks("zh") == blanks("en")


def test_each_word_that_a_script_asks_for_exists():
    asked = {key for script in SCRIPTS.values() for key in re.findall(r'\bt\(\s*"([\w.]+)"', script)}
    assert len(asked) > 100
    assert asked <= set(WORDS["en"])


def test_only_one_module_writes_html():
    writes = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser")
    assert [name for name, script in SCRIPTS.items() if writes.search(script)] == ["js/dom.js"]


def test_each_step_stage_and_setting_has_a_chinese_word():
    flows = [*map(get_flow, FLOWS)]
    names = {f"step:{kind.name}" for kind in all_kinds()}
    names |= {f"stage:{name}" for flow in flows for name in (*flow.stage_names, *(g.id for g in flow.gates))}
    names |= {f"setting:{setting.name}" for flow in flows for setting in flow.settings}
    assert names <= set(WORDS["zh"])
