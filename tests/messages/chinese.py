"""A project that is run in Chinese, with model-written replies made from each handoff's skeleton."""

import re
from itertools import count

from sdp.api.plain import keeping_codes
from sdp.messages import each_text
from sdp.messages.page import for_page
from sdp.model.errors import SdpError
from sdp.web import views
from sdp.web.lookups import LOOKUPS
from tests.support import Desk

WORK = "# 摘要\n\n缓存十分钟后过期。\n\n# 成本\n\n改价时先删除键，再提交事务。\n"
_BLANK = re.compile(r"(?P<label>[\w-]+): (?:<(?P<words>[^<>]*)>\. )?<(?P<blank>[^<>]*)>")
# Two words in a row, or one that is a sentence. Any other word is a name: of a state, a file or a field.
_ENGLISH = re.compile(r"(?<![\w./-])[A-Za-z][a-z']*(?:,? (?:[a-z']+|\d+)(?![\w/=-]|\.\w)|\. )")
# Tags, code, and the marks in the text of the work, which is shown as the models read it.
_MARKUP = re.compile(r"\[(?:not shown:|slide|speaker).*?]|<[^<>]*>|```.*?```|`[^`\n]*`", re.DOTALL)
# These are for models and programs, or the page shows them from another key.
_UNSHOWN = ("coded", "pastes", "diff", "help", "files", "reply", "claims")
_USUAL = {
    **dict.fromkeys(
        ["Quote", "Builds-on", "Reproducer", "BLOCK", "SUGGEST", "ASK", "RULED-OUT", "CONSTRAINT"]
    ),
    "Type": "inference",
    "Level": "theoretical",
    "Needs": "none",
    "After": "none",
    "Owner": "安",
    "Due": "2999-03-01",
    "FILES": "方案.md",
    "SECTIONS": "摘要 | 成本",
}


class _NoLoop:
    is_running, busy, seats, messages = True, False, {}, ()


def english_in(data, place=""):
    """Each piece of English in a result, with where it stands."""
    if isinstance(data, str):
        return {f"{place}: {found[0]}" for found in _ENGLISH.finditer(_MARKUP.sub("|", data))}
    if isinstance(data, dict):
        if "html" in data:  # which is shown in place of the text
            data = {**data, "text": ""}
        shown = {key: item for key, item in data.items() if key not in _UNSHOWN}
        if "label" in data:
            del shown["name"]
        names = shown if place.endswith("left_out") else ()
        return english_in([*names], place).union(*(english_in(v, f"{place}.{k}") for k, v in shown.items()))
    return set().union(*(english_in(one, place) for one in data)) if isinstance(data, list | tuple) else set()


class Reader(Desk):
    """Someone who reads no English. `seen` is all that the page and the report were given to show them."""

    def __init__(self, project):
        super().__init__(project)
        self.seen, self._numbers = [], count(1)
        self.look("start")

    def do(self, move, *args, **options):
        """Makes a move as the page does, and sees its result or its refusal."""
        with keeping_codes():
            try:
                result = move(*args, **options)
            except SdpError as error:
                result = {"ok": False, "error": [error.placed, error.advice]}
        self.seen.append(for_page(result, "zh")["result"])
        return self.seen[-1]

    def look(self, *names):
        page = self.do(views.standing, self.project, _NoLoop, "zh")
        words = page["overview"]["words"]["tables"]
        for table in page["gate"]["tables"] if page["gate"] else ():  # as `tables.js` words them
            table.update(each_text(table, lambda cell: words.get(cell, cell)))
        for name in names:
            assert "error" not in self.do(LOOKUPS[name], self.project, {"lang": "zh"})

    def send(self, body):
        taken = self.do(self.project.submit, self.wrap(body))
        self.look()
        return taken

    def speak(self, more="", **say):
        """Answers the open handoff, as `filled` does and with `more`."""
        taken = self.send(self.filled(**say) + more)
        assert taken["ok"], taken["problems"]

    def filled(self, words=(), **values):
        """A reply with the first of `words` that fits each answer, and with `values` by label or prefix."""
        handoff, lines, skipping = self.handoff, [], False
        text = self.project.exchange(handoff["id"])["text"]
        skeleton = text.rpartition("SDP-REPLY: ")[2].partition("\n")[2].partition("SDP-END")[0]
        skeleton = re.sub(r"(?s)SDP-EDIT: .*?SDP-EDIT-END\n", "", skeleton)
        skeleton = re.sub(r"(?s)(SDP-WORK: .*?\n).*?(?=SDP-WORK-END)", rf"\1{WORK}", skeleton)
        values = {**_USUAL, "From": "".join(re.findall(r"\[((?:CLAIM|POINT)-\d+)]", text)[:1]), **values}
        for line in skeleton.splitlines():
            if not (found := _BLANK.fullmatch(line)):
                lines.append(line)
                continue
            label, sentence = found["label"], f"第{next(self._numbers)}条意见，在高峰时同样成立。"
            value = values.get(label, values.get(label.rpartition("-")[0], ""))
            skipping = value is None if label.isupper() else skipping
            if label in handoff["must_answer"]:
                allowed = re.split("、| 或 ", found["words"] or "")
                word = next((word for word in words if word in allowed), allowed[0])
                lines.append(f"{label}: {word}. {sentence}" if word else f"{label}: {sentence}")
                lines += [f"Bolder: {sentence}"] * (word == "survives")
            elif not skipping and value is not None:
                first = re.match(r"[\w-]+(?= 到 |、| 或 )", found["blank"], re.ASCII)
                lines.append(f"{label}: {value or (first[0] if first else sentence)}")
        return "\n".join(lines) + "\n"

    def decide(self, move, **options):
        self.look("report")
        result = self.do(move, self.project.gate()["id"], **options)
        self.look()
        return result

    def to_the_end(self, **say):
        """Goes on while it can. Each kind of handoff, and each gate, first gets a try that is refused."""
        tried = set()
        while (status := self.status)["state"] in ("waiting", "gate"):
            step = self.handoff["kind"] if status["handoffs"] else f"gate {status['stage']}"
            if status["handoffs"]:
                if step not in tried:
                    assert not self.send("BLOCK-99: resolved. 没有这一条。")["ok"]
                    self.do(self.project.undo)
                self.speak(**say)
            else:
                gate = self.project.gate()
                assert "error" in self.decide(self.project.reject)
                self.decide(
                    self.project.approve, pick=gate["picks"][:1], waive=gate["blocking"], note="可以。"
                )
            tried.add(step)
        return status["state"]

    def english(self):
        self.look("report", "log", "work", "start")
        return sorted(english_in([*self.seen, {"report.md": self.project.report()["markdown"]}]))
