"""The ways in which a reply is changed between the chat and the file. Each takes a clean reply's text."""

import re
import textwrap

from tests.reply.samples import ID

_BLOCK = re.compile(r"(^SDP-(?:EDIT|WORK): .*?^SDP-(?:EDIT|WORK)-END$)", re.MULTILINE | re.DOTALL)
_ID = r"(?m)^([A-Z]+-\d+): "
DRAFT = (
    f"Let me draft it.\nSDP-REPLY: {ID}\nRISK-1: No.\nBLOCK-9: A draft\nVERDICT: pass\nSDP-END\nNo, again."
)


def prose(change):
    """A change that leaves the blocks alone."""

    def form(text):
        pieces = _BLOCK.split(text)
        pieces[::2] = map(change, pieces[::2])
        return "".join(pieces)

    return form


def sub(pattern, new):
    return prose(lambda text: re.sub(pattern, new, text))


def _wrapped(text):
    lines = (textwrap.fill(line, 44, break_on_hyphens=False) for line in text.split("\n"))
    return "\n".join(lines)


def _table(text):
    rows = re.sub(r"(?m)^((?:RISK|QUESTION|FOCUS)-\d+): (.*)", r"| \1 | \2 |", text)
    return rows.replace("| RISK-1", "| Id | Answer |\n|---|---|\n| RISK-1", 1)


def rtf(text):
    def character(found):
        units = found[0].encode("utf-16-be")
        return "".join(f"\\uc0\\u{int.from_bytes(units[at : at + 2])} " for at in range(0, len(units), 2))

    body = re.sub(r"[^\x00-\x7f]", character, re.sub(r"([\\{}])", r"\\\1", text)).replace("\n", "\\\n")
    fonts = r"{\fonttbl\f0\fswiss\fcharset0 Helvetica;}"
    return f"{{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\n{fonts}\n\\pard\\f0\\fs24 \\cf0 {body}}}".encode()


# In the order in which they happen. Of each group, one form at most applies to a reply.
STAGES = [
    {
        "bold ids": sub(_ID, r"**\1:** "),
        "bold ids, colon outside": sub(_ID, r"- **\1**: "),
        "bold lines": sub(r"(?m)^([A-Z]+-\d+: .*)", r"**\1**"),
        "headings": sub(_ID, r"### \1\n"),
        "numbered": sub(_ID, r"1. \1 — "),
        "emoji": sub(_ID, "⚠\ufe0f \\1: "),
        "emoji without a selector": sub(_ID, r"⚠ \1: "),
        "lower case": sub(r"(?m)^([A-Z]+)-(\d+):", lambda found: f"{found[1].title()} {found[2]}:"),
        "table": prose(_table),
        "selected table": prose(
            lambda text: re.sub(r"(?m)^\|-.*\n|^\| | \|$", "", _table(text)).replace(" | ", "\t")
        ),
        "cite_start": sub(_ID, r"[cite_start]\1: "),
        "joined": prose(lambda text: re.sub(r"(?<=.)\n(?=.)", " ", text)),
        "joined parts": sub(r"\n(?=Quote|Why|Fix)", " "),
        "hard wraps": prose(_wrapped),
        "bullet parts": sub(r"(?m)^(Quote|Why|Fix):", r"  - **\1:**"),
        "section titles": sub(r"(?m)^(BLOCK-1|VERDICT):", r"\n---\n## Findings\n\n\1:"),
    },
    {
        "oaicite": sub(r"(?m)(?<=[a-z]\.)$", " :contentReference[oaicite:0]{index=0}"),
        "private-use citation": sub(r"(?m)(?<=[a-z]\.)$", "\ue200cite\ue202turn0search3\ue201"),
        "entity": sub("commit", '\ue200entity\ue202["software","commit",0]\ue201'),
        "dagger": sub(r"(?m)(?<=[a-z]\.)$", "【4:0†source】"),
        "cite numbers": sub(r"(?m)(?<=[a-z]\.)$", " [cite: 1, 8]"),
        "curly quotes": prose(lambda text: re.sub(r'"([^"]*)"', r"“\1”", text).replace("'", "’")),
        "full width": prose(lambda text: text.replace("-1:", "-１：")),
        "hard hyphens": sub("-", "\u2011"),
        "en dashes": sub(r"(?<=[A-Z])-(?=[A-Z\d])|(?<=non)-", "–"),
        "odd spaces": prose(lambda text: text.replace(": ", ":\xa0").replace(", ", ",\u202f\u200b")),
        "escapes": prose(lambda text: re.sub(r"([-*#\[\]])", r"\\\1", text).replace(".\n", ".&#x20;\n")),
    },
    {"blank lines": sub("\n", "\n\n")},
    {
        "fence": lambda text: f"```\n{text}```\n",
        "long fence": lambda text: f"````markdown\n{text}````\n",
        "copy button": lambda text: f"markdown\nCopy\nEdit\n{text}",
    },
    {
        "greeting": lambda text: f"Sure! Here is my reply.\n\n{text}\nWould you like me to go deeper?\n",
        "page": lambda text: f"ChatGPT said:\nReasoned for 9s\n{text}ChatGPT can make mistakes. Check it.\n",
        "log, and twice": lambda text: f'[12:00:01] model: m-1\n{{"level": 1}}\n{text}tokens used: 9\n{text}',
    },
    {
        "think": lambda text: f"<think>\n{DRAFT}\n</think>\n\n{text}",
        "closing tag only": lambda text: f"{DRAFT}\n</think>\n{text}",
        "closing tag on the line": lambda text: f"{DRAFT}</think>{text}",
        "thinking": lambda text: f"Thinking...\n{DRAFT}\n...done thinking.\n\n{text}",
    },
    {
        "indent": lambda text: textwrap.indent(text, "  "),
        "trailing spaces": lambda text: text.replace("\n", "  \n"),
        "colours": lambda text: "\x1b[?25l⠋ \x1b[2K\r" + re.sub(r"(?m)^(.+)$", "\x1b[1m\\1\x1b[0m", text),
    },
]
FORMS = {name: form for stage in STAGES for name, form in stage.items()}

SAVES = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "rtf": rtf,
}
