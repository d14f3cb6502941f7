"""The settings: the one part of a project's state that people may change at any time."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple
from unicodedata import normalize

from sdp.messages import LANGUAGES, Message
from sdp.model.errors import InputError

Value = str | int | bool

MODES = ("full", "lite", "same-model")
SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Setting(NamedTuple):
    name: str
    default: Value
    help: str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 1000)

    def parse(self, value: object) -> Value:
        """The setting's value, from text as it was typed or from a value of the right type."""
        text = " ".join(str(value).split())
        if isinstance(self.default, bool):
            if text.lower() not in SWITCH:
                raise self._refuse(text, Message("common.on_or_off"))
            return SWITCH[text.lower()]
        if isinstance(self.default, int):
            return self._number(text)
        if not self.choices:
            return text
        word = normalize("NFKC", text).lower().replace("_", "-").replace(" ", "-")
        if word not in self.choices:
            raise self._refuse(
                text, Message("common.either", others=", ".join(self.choices[:-1]), last=self.choices[-1])
            )
        return word

    def _number(self, text: str) -> int:
        low, high = self.bounds
        head, *groups = text.replace("_", ",").replace(" ", ",").split(",")
        digits = head + "".join(groups)
        whole = digits.isdecimal() and len(digits) < 12 and all(len(group) == 3 for group in groups)
        if not whole or not low <= int(digits) <= high:
            raise self._refuse(text, Message("common.whole_number", low=low, high=high))
        return int(digits)

    def _refuse(self, text: str, allowed: str) -> InputError:
        return InputError.of("move.bad_setting", name=self.name, text=text[:60], allowed=allowed)


COMMON = (
    Setting("mode", "full", "who reviews, and how often", MODES),
    Setting("lang", "en", "language of handoffs, repair notes and the report", LANGUAGES),
    Setting("autopilot", False, "soft gates pass by themselves"),
    Setting("max_chars", 100_000, "a longer handoff goes out in numbered parts", bounds=(1000, 50_000_000)),
    Setting("allow_secrets", False, "send work that seems to hold a key or a token"),
    Setting("test_seconds", 600, "a test command or a reproducer is ended after this", bounds=(1, 86_400)),
    Setting("scratch_megabytes", 1000, "the most that a scratch copy takes", bounds=(1, 1_000_000)),
    Setting("figures", True, "the work's pictures go with its handoffs"),
    Setting("author_model", "", "label of the author's chat tab"),
    Setting("reviewer_model", "", "label of the reviewer's chat tab"),
    Setting("author_pool", "", "the quota that the author's seat draws on"),
    Setting("reviewer_pool", "", "the quota that the reviewer's seat draws on"),
)

# A flow that has these lets a model ask for material.
REQUESTS = (
    Setting(
        "requests", 2, "times that a model may ask for more material in one handoff; 0 is off", bounds=(0, 10)
    ),
    Setting("request_chars", 24_000, "the most material that one request gets", bounds=(500, 5_000_000)),
)


# A flow has these if any of its steps shows big work in part.
BIG_WORK = (
    Setting(
        "whole_chars",
        40_000,
        "of longer work, rebut and check carry only what is cited",
        bounds=(0, 50_000_000),
    ),
    Setting(
        "chat_tokens",
        120_000,
        "longer work is reviewed in shares, a chat for each",
        bounds=(1000, 50_000_000),
    ),
)


def setting_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def find_setting(known: Iterable[Setting], name: str) -> Setting:
    by_name = {setting.name: setting for setting in known}
    setting = by_name.get(setting_name(name))
    if setting is None:
        raise InputError.of("move.no_such_setting", name=name[:60], names=", ".join(by_name))
    return setting


def parse_settings(known: Iterable[Setting], given: Mapping[str, object]) -> dict[str, Value]:
    found = ((find_setting(known, name), value) for name, value in given.items())
    return {setting.name: setting.parse(value) for setting, value in found}
