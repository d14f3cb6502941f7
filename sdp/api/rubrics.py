"""Reading a rubric: a venue's own form, or just other weights for the panel's usual criteria."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from sdp.messages import Message
from sdp.model import kinds
from sdp.model.errors import InputError
from sdp.model.rubric import CONFIDENCE, OVERALL, Criterion, Rubric
from sdp.reply.parse.grammar import OWN_NAMES
from sdp.resources import data_dir
from sdp.store.safe_yaml import Node, read_yaml
from sdp.text.prose import key

MOST = 26  # criteria, and questions, of which each gets a letter

_KEYS = ("name", "weights", "page_limit", "scale", "criteria", "overall", "confidence", "questions")
_LONG_NAMES = {"ethics_and_limits": "ethics", "ethics_and_limitations": "ethics"}
_WEIGHTS = Message("rubric.list_weights")
_OWN_WEIGHTS = Message("rubric.own_weights")
_SCALE = Message("rubric.write_scale")
_NUMBER = r"[-+]?\d{1,3}"
_RANGE = re.compile(rf"({_NUMBER}) ?(?:-|–|—|\.\.\.?|…|~|to|到|至) ?({_NUMBER})")
_PREFIXES = (*kinds.EXPOSED, *kinds.FINDINGS, kinds.CONSTRAINT, kinds.RULED_OUT)
_LABELS = (*_PREFIXES, kinds.QUOTE, kinds.WHY, kinds.FIX, kinds.VERDICT)
# A reply's line that opens with one of these means something else.
_TAKEN = {key(name) for one in _LABELS for name in (one.name, *one.also)} | {
    *map(key, OWN_NAMES),
    *("need", "form", "weighted", "overall", "confidence"),
}


def shipped(lang: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((data_dir("templates") / lang / "rubrics").glob("*.yaml"))}


class RubricFile:
    """A rubric as it was typed. Each fault raises an InputError with its line."""

    def __init__(self, given: str, lang: str) -> None:
        path = Path(given).expanduser()
        self.path = path if path.is_file() else shipped(lang).get(given.strip().lower(), path)
        if not self.path.exists():
            advice = Message("rubric.check_path", names=", ".join(shipped(lang)))
            raise InputError(Message("scan.no_file"), advice, source=given)
        self._top = read_yaml(self.path)

    @property
    def is_form(self) -> bool:
        """Whether it has more than weights, and a name for them."""
        top = self._top.value
        keys = {*map(_plain, top)} if isinstance(top, dict) else set()
        return bool(keys.intersection(_KEYS[2:] if "weights" in keys else _KEYS))

    def weights(self, known: Sequence[str]) -> dict[str, int]:
        """The weights that it gives for some of the `known` criteria."""
        top = self._top.value
        entries = top["weights"].value if isinstance(top, dict) and "weights" in top else top
        if not isinstance(entries, dict) or not entries:
            raise InputError(Message("rubric.no_weights"), _WEIGHTS, source=str(self.path))
        weights = {}
        for typed, node in entries.items():
            name = _LONG_NAMES.get(_plain(typed), _plain(typed))
            if name not in known or name in weights:
                cause = Message("rubric.twice" if name in known else "rubric.no_criterion", typed=typed[:40])
                advice = Message("rubric.use_known", known=", ".join(known))
                raise self._fault(node, cause, advice)
            weights[name] = self._per_cent(node)
        if len(weights) == len(known) and not any(weights.values()):
            raise InputError(Message("rubric.all_zero"), _WEIGHTS, source=str(self.path))
        return weights

    def form(self, usual: Mapping[str, int]) -> Rubric:
        """The form. One that names no criteria has the `usual` ones, which come with their weights."""
        top = self._entries(self._top, _KEYS)
        scale = top.get("scale")
        if "weights" in top and ("criteria" in top or not usual):
            raise self._fault(top["weights"], Message("rubric.weights_only_usual"), _OWN_WEIGHTS)
        criteria = self._criteria(top["criteria"], scale) if "criteria" in top else []
        weights = {**usual, **(self.weights([*usual]) if "weights" in top else {})}
        for name, weight in () if criteria else weights.items():
            criteria.append(self._criterion(_field(name), name.replace("_", " "), {}, scale))
            criteria[-1].weight = weight
        rubric = Rubric(
            self._text(top["name"]) if "name" in top else self.path.stem,
            criteria,
            self._summing_up(OVERALL, top.get("overall"), scale),
            self._summing_up(CONFIDENCE, top["confidence"], None) if "confidence" in top else None,
            [self._text(node) for node in self._list(top["questions"])] if "questions" in top else [],
        )
        if limit := top.get("page_limit"):
            rubric.page_rule = self._text(limit)
            if not (pages := re.match(r"[1-9]\d{0,3}(?![\d]|[.,-]\d)", rubric.page_rule)):
                advice = Message("rubric.write_page_limit")
                raise self._fault(limit, Message("rubric.bad_page_limit"), advice)
            rubric.page_limit = int(pages[0])
        return rubric

    def _criteria(self, node: Node, usual: Node | None) -> list[Criterion]:
        named = node.value.items() if isinstance(node.value, dict) else map(self._named, self._list(node))
        found: dict[str, Criterion] = {}
        weights = []
        for name, entry in named:
            parts = self._parts(entry)
            one = self._criterion(_field(name), " ".join(name.split()), parts, usual)
            if key(one.field) in found or len(found) == MOST:
                cause = (
                    Message("rubric.name_twice", name=name[:40])
                    if len(found) < MOST
                    else Message("rubric.too_many", most=MOST)
                )
                raise self._fault(entry, cause, Message("rubric.remove_or_rename"))
            one.weight = self._per_cent(parts["weight"]) if "weight" in parts else 1
            weights.append((entry, "weight" in parts))
            found[key(one.field)] = one
        lacking = [entry for entry, has_weight in weights if not has_weight]
        if 0 < len(lacking) < len(found):
            raise self._fault(lacking[0], Message("rubric.no_weight"), Message("rubric.weigh_all"))
        if not any(one.weight for one in found.values()):
            raise self._fault(node, Message("rubric.none_weighs"), Message("rubric.weigh_one"))
        return list(found.values())

    def _named(self, item: Node) -> tuple[str, Node]:
        """A criterion in a list: `- clarity`, `- clarity: 20`, or `- name: clarity` with its other keys."""
        if not isinstance(item.value, dict):
            return self._text(item), Node({}, item.line)
        rest = {name: node for name, node in item.value.items() if _plain(name) != "name"}
        if names := [node for name, node in item.value.items() if name not in rest]:
            return self._text(names[0]), Node(rest, item.line)
        if len(rest) != 1:
            raise self._fault(item, Message("rubric.no_name"), Message("rubric.add_name"))
        return next(iter(rest.items()))

    def _parts(self, entry: Node) -> Mapping[str, Node]:
        """A criterion's keys. One plain value stands for its scale, its weight or its question."""
        if isinstance(entry.value, str):
            text = entry.value.strip()
            is_weight = re.fullmatch(r"[-\d.,% ]+", text)
            return (
                {"scale" if _RANGE.fullmatch(text) else "weight" if is_weight else "ask": entry}
                if text
                else {}
            )
        if isinstance(entry.value, list) or any(re.fullmatch(_NUMBER, name) for name in entry.value):
            return {"scale": entry}
        return self._entries(entry, ("ask", "scale", "weight"))

    def _summing_up(self, field: str, entry: Node | None, usual: Node | None) -> Criterion:
        parts = self._parts(entry) if entry else {}
        if "weight" in parts:
            raise self._fault(parts["weight"], Message("rubric.scale_only", field=field.lower()), _SCALE)
        return self._criterion(field, field.lower(), parts, usual)

    def _criterion(self, field: str, name: str, parts: Mapping[str, Node], usual: Node | None) -> Criterion:
        one = Criterion(field, name, ask=self._text(parts["ask"]) if "ask" in parts else "")
        if scale := parts.get("scale", usual):
            one.low, one.high, one.meanings = self._scale(scale)
        return one

    def _scale(self, node: Node) -> tuple[int, int, list[tuple[int, str]]]:
        meanings: list[tuple[int, str]] = []
        if isinstance(node.value, str):
            found = _RANGE.fullmatch(node.value.strip())
            ends = [int(end) for end in found.groups()] if found else []
        elif isinstance(node.value, list):
            words = [self._text(item) for item in node.value]
            if any(re.fullmatch(_NUMBER, word) for word in words):
                ends = [int(word) for word in words if re.fullmatch(_NUMBER, word)]
                ends = ends if len(ends) == len(words) else []
            else:
                meanings, ends = list(enumerate(words, 1)), [1, len(words)]
        else:
            for score, meaning in node.value.items():
                if not re.fullmatch(_NUMBER, score):
                    raise self._fault(meaning, Message("rubric.bad_score", score=score[:40]), _SCALE)
                meanings.append((int(score), self._text(meaning)))
            ends = sorted(score for score, _ in meanings)
        if len(ends) < 2 or not -100 <= ends[0] < ends[-1] <= 100:
            raise self._fault(node, Message("rubric.bad_scale"), _SCALE)
        return ends[0], ends[-1], sorted(meanings)

    def _entries(self, node: Node, allowed: Sequence[str]) -> dict[str, Node]:
        found = {}
        for typed, value in node.value.items() if isinstance(node.value, dict) else ():
            if _plain(typed) not in allowed or _plain(typed) in found:
                cause = Message(
                    "rubric.twice" if _plain(typed) in found else "rubric.no_key", typed=typed[:40]
                )
                raise self._fault(value, cause, Message("rubric.use_allowed", allowed=", ".join(allowed)))
            found[_plain(typed)] = value
        return found

    def _list(self, node: Node) -> list[Node]:
        if not isinstance(node.value, list) or not 0 < len(node.value) <= MOST:
            raise self._fault(node, Message("rubric.no_list", most=MOST), Message("rubric.write_list"))
        return node.value

    def _text(self, node: Node) -> str:
        if isinstance(node.value, str) and not node.value.strip():
            raise self._fault(node, Message("rubric.blank"), Message("rubric.blank.next"))
        if not isinstance(node.value, str) or len(node.value.strip()) > 2000:
            advice = Message("rubric.quote_it")
            raise self._fault(node, Message("rubric.bad_text"), advice)
        return " ".join(node.value.split())

    def _per_cent(self, node: Node) -> int:
        """A weight in per cent, from `30`, `30%` or `0.3`."""
        text = node.value.strip().replace(",", ".") if isinstance(node.value, str) else ""
        try:
            number = float(text.rstrip("% "))
        except ValueError:
            number = -1
        number *= 100 if "." in text and "%" not in text and number <= 1 else 1
        if not 0 <= number <= 100 or abs(number - round(number)) > 1e-6:
            raise self._fault(node, Message("rubric.bad_weight", text=text[:40]), _WEIGHTS)
        return round(number)

    def _fault(self, node: Node, cause: str, next_step: str) -> InputError:
        return InputError(cause, next_step, source=str(self.path), line=node.line)


def _plain(typed: str) -> str:
    return "_".join(typed.lower().replace("-", " ").replace("&", " and ").split())


def _field(name: str) -> str:
    """The label under which a reply gives the criterion's score."""
    label = "-".join(re.findall(r"[^\W_]+", name.upper()))
    stem = re.sub(r"\d.*", "", key(label))
    # Capitals tell a score from a line such as "Evidence: ..." in a finding, and Chinese has none.
    is_safe = stem and label.isupper() and stem not in _TAKEN and not label.startswith(("SDP", "FORM-"))
    return (label if is_safe else f"SCORE-{label}")[:40].rstrip("-")
