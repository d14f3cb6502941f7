"""Valid replies to any handoff, made from nothing but the skeleton at its end."""

import random
import re

_LINE = re.compile(r"(?P<name>[\w-]+): (?:<(?P<status>[^<>]*)>\. )?<(?P<blank>[^<>]*)>")
_OR = re.compile(r", | or |、| 或 ")
_RANGE = re.compile(r"(\d+) (?:to|到) (\d+)")
_WORDS = [
    "cache",
    "bound",
    "proof",
    "error",
    "order",
    "claim",
    "trial",
    "noise",
    "scale",
    "table",
    "drift",
    "seed",
]


def fill(handoff, *, say=None, counts=None, rng=None, member=None):
    """`say`: by id, prefix or field, the status or value to give. `counts`: new points by prefix.

    `member` maps a member's name to more of `say`. What is not said is the first choice, or with `rng` any.
    """
    skeleton = handoff.rsplit("````", 2)[1].strip().splitlines()
    return _Puppet(handoff, say or {}, counts or {}, rng, member or {}).fill(skeleton)


class _Puppet:
    def __init__(self, handoff, say, counts, rng, member):
        self.handoff, self.base, self.say, self.counts, self.member = handoff, say, say, counts, member
        self.rng, self.words = rng, rng or random.Random(handoff[:60])
        self.blocking = False
        self.lines = []

    def fill(self, skeleton):
        lines = list(skeleton)
        while lines:
            line = lines.pop(0)
            if line.startswith("SDP-MEMBER: "):
                self.say = {**self.base, **self.member.get(line[12:], {})}
            if line.startswith(("SDP-WORK: ", "SDP-EDIT: ")):
                end = lines.index(line[:8] + "-END")
                lines = lines[end + 1 :]
                self._file(line)
            elif found := _LINE.fullmatch(line):
                parts = []
                while (
                    found["name"][-1].isdigit()
                    and (part := _LINE.fullmatch(lines[0]))
                    and part["name"].istitle()
                ):
                    parts.append(lines.pop(0).partition(":")[0])
                self._line(found, parts)
            else:
                self.lines.append(line)
        return "\n".join(self.lines) + "\n"

    def _text(self):
        return " ".join(self.words.sample(_WORDS, 4)) + f" {self.words.randrange(10**9)}."

    def _file(self, line):
        names = re.findall(r"^<<<<< BEGIN \w+ (.+)$", self.handoff, re.MULTILINE)
        settled = self.handoff.partition("<<<<< BEGIN")[0].partition("cannot be edited")[2]
        names = [name for name in names if name != "diff" and not name.startswith("(")]
        free = [name for name in names if (name == "paper.md" or name not in settled)]
        name = line[10:] if line.startswith("SDP-WORK") else "paper.md" if "paper.md" in free else free[-1]
        text = f"# {self._text()}" if name.endswith(".py") else self._text()
        self.lines += [f"SDP-WORK: {name}", f"# Text\n\n{text}", "SDP-WORK-END"]

    def _choose(self, name, choices):
        wanted = self.say.get(name) or self.say.get(name.rpartition("-")[0])
        return wanted if wanted in choices else self.rng.choice(choices) if self.rng else choices[0]

    def _line(self, found, parts):
        name, blank = found["name"], found["blank"]
        prefix, _, number = name.rpartition("-")
        if found["status"]:
            status = self._choose(name, _OR.split(found["status"]))
            self.blocking |= status in ("unresolved", "must-fix")
            bolder = f"\nBolder: {self._text()}" * (status == "survives")
            self.lines.append(f"{name}: {status}. Because of {self._text()}{bolder}")
        elif f"[{name}]" in self.handoff:
            self.lines.append(f"{name}: Yes, {self._text()}")
        elif number.isdigit():
            repeated = f"{prefix}-{int(number) - 1}: <{blank}>" in self.handoff.rsplit("````", 2)[1]
            for n in range(0 if repeated else self._count(prefix)):
                self.blocking |= prefix == "BLOCK"
                self.lines.append(f"{prefix}-{int(number) + n}: {self.say.get('title') or self._text()}")
                self.lines += [f"{p}: {self.say.get('title') or self._text()}" for p in parts if p != "Quote"]
        else:
            self.lines.append(f"{name}: {self._value(name, blank)}")

    def _count(self, prefix):
        if prefix in self.counts:
            return self.counts[prefix]
        if prefix == "BLOCK" and re.search(r"(?:least|至少提出|至少) 5", self.handoff):
            return 5
        if prefix in ("BLOCK", "SUGGEST", "RULED-OUT", "CONSTRAINT"):
            return self.rng.randrange(2) if self.rng else 0
        if prefix == "IDEA" and "kind: red-team" in self.handoff:
            return 0
        return 3 if prefix in ("IDEA", "PRIOR", "FLAW") else 1

    def _value(self, name, blank):
        if name in self.say:
            return self.say[name]
        if name == "PAPERS-SCANNED":
            return self.rng.choice([0, 60]) if self.rng else 0
        if bounds := _RANGE.fullmatch(blank):
            return self.words.randint(*map(int, bounds.groups()))
        if name in ("VERDICT", "DECISION", "OVERALL-RISK", "ARCHETYPE"):
            choices = _OR.split(blank)
            return self._choose(name, choices[1:] if self.blocking else choices)
        return self._text()
