"""Keys, tokens and passwords in the work, which should not be pasted into a chat."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from string import ascii_letters, digits
from typing import NamedTuple


class Secret(NamedTuple):
    file: str
    line: int
    kind: str
    masked: str  # enough to recognise it, too little to use it


# Each starts with fixed text and is bounded, so a search is quick and linear. The group is the secret part.
# A space parts two forms of one kind.
_TOKENS = {
    "Anthropic key": r"sk-ant-([\w-]{32,300})",
    "OpenAI-style key": r"sk-(?:proj-|svcacct-|admin-|or-v1-)?([\w-]{32,300})",
    "AWS access key": r"A[KS]IA([A-Z0-9]{16})\b",
    "GitHub token": r"g(?:h[pousr]|ithub_pat)_(\w{36,255})",
    "GitLab token": r"glpat-([\w-]{20,300})",
    "Google key": r"AIza([\w-]{35})",
    "Google client secret": r"GOCSPX-([\w-]{24,100})",
    "Slack token": r"xox[abeprs]-([\w-]{20,300})",
    "Slack webhook": r"hooks\.slack\.com/services/T\w{6,20}/B\w{6,20}/(\w{20,50})",
    "Stripe key": r"sk_live_(\w{20,250}) rk_live_(\w{20,250})",
    "Hugging Face token": r"hf_([A-Za-z0-9]{30,100})",
    "Groq key": r"gsk_([A-Za-z0-9]{40,100})",
    "xAI key": r"xai-([A-Za-z0-9]{40,120})",
    "npm token": r"npm_([A-Za-z0-9]{36})",
    "PyPI token": r"pypi-AgE([\w-]{50,400})",
    "SendGrid key": r"SG\.([\w-]{22}\.[\w-]{43})",
    "JSON web token": r"eyJ(?<![\w-]eyJ)([\w-]{10,2000}+\.eyJ[\w-]{10,8000}+\.[\w-]{20,2000})",
}
_TOKEN_RULES = [(kind, re.compile(one, re.ASCII)) for kind, forms in _TOKENS.items() for one in forms.split()]
# Each token has 20 such signs in a row, as few lines do. Searching only those lines first is quicker.
_TOKEN_SIGNS = str.maketrans(dict.fromkeys(f"{ascii_letters}{digits}_-", "w"))
# A header alone is how documents and parsers speak of a key; a body must follow.
_PRIVATE_KEY = re.compile(
    r"(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(?:[^-]|-(?!--)){0,300}?[A-Za-z0-9+/]{40}"
)
_KEY_BODY = re.compile(r"[A-Za-z0-9+/=]++(?:(?:\\[rn]|[\s\"'>,+-]){1,40}+[A-Za-z0-9+/=]{16,}+)*+")
_URL = re.compile(r"://[^\s:/@'\"]{0,100}:(?!\d{1,5}[?#])([^\s/@'\"]{3,200})@([\w.\[\]-]{1,200})")
_ASSIGNED = re.compile(
    r"(?i)(?:(?:api|access|secret|private|account|auth|signing)[_-]?key|secret|token|passw(?:or)?d|密码|密钥)"
    r"[\"'`]?[ \t]{0,20}(?:=>|:=|[=:：])[ \t]{0,20}[\"'`]?([\w+/=.~!@#%^&*-]{12,300}+)(?![(\[])"
    r"|(?:bearer|authorization: basic) ([\w+/=.~-]{20,300})",
    re.ASCII,
)
# Each match of `_ASSIGNED` holds one of these. Finding them first is many times quicker.
_CUES = ("key", "secret", "token", "passw", "密码", "密钥", "bearer ", "authorization: ")
_PLACEHOLDER = re.compile(
    r"(?i)example|sample|placeholder|redacted|change.?(?:me|this)|replace|dummy|your[_-]|[_-]here|fake[_-]"
    r"|x{5}|\*{3}|0{8}|\.\.\.|…|12345678|abcdefgh|[<>{}]|^[$%]"
)
_STOCK_PASSWORD = re.compile(
    r"(?i)(?:my|your|the|db|some)?[_-]?(?:pass(?:w(?:or)?d)?|pwd?|secret|token|test|admin|root|user|guest|postgres"
    r"|mysql|foo|bar|x+|密码)\d{0,4}|(?-i:[A-Z_]+)|\[.*\]|x-oauth-basic"
)
_CLEAN: set[int] = set()  # hashes of texts with no secret, since a start and each handoff search the same


def find_secrets(files: Mapping[str, str]) -> list[Secret]:
    found = []
    for name, text in files.items():
        if hash(text) in _CLEAN:
            continue
        line, counted, covered = 1, 0, 0
        # Where two rules see one secret, the one that starts first, or is listed first, names it.
        for start, end, kind, masked in sorted(_hits(text), key=lambda hit: hit[0]):
            if start >= covered:
                line += text.count("\n", counted, start)
                counted, covered = start, end
                found.append(Secret(name, line, kind, masked))
        if not covered:
            _CLEAN.add(hash(text))
    return found


def secret_values(text: str) -> set[str]:
    """The parts that must not be shown: a key, a password, or each line of a private key."""
    values = set()
    for start, end, kind, masked in _hits(text) if find_secrets({"": text}) else ():
        value = text[start:end]
        if kind == "private key" and (body := _KEY_BODY.match(text, end - 40)):
            values |= {
                line.lstrip("+") for line in re.findall(r"[A-Za-z0-9+/=]{16,}", body[0].replace("\\n", " "))
            }
        elif kind in _TOKENS:
            values.add(value[len(masked.removesuffix("****")) :])
        else:  # a password that could be a word is one only in its place
            values.add(f":{value}@" if len(value) < 8 or value.isalpha() else value)
    return values - {""}


def _hits(text: str) -> Iterator[tuple[int, int, str, str]]:
    narrow = text.encode("ascii", "replace").decode()  # as long as the text, and quicker to search
    long_words = _lines_with(narrow.translate(_TOKEN_SIGNS), "w" * 20)
    likely = "".join(narrow[start:end] for start, end in long_words)
    for kind, pattern in _TOKEN_RULES:
        for hit in pattern.finditer(narrow) if pattern.search(likely) else ():
            before = text[max(0, hit.start() - 2) : hit.start()]
            in_word = before[-1:].isascii() and before[-1:].isalnum() and before != "\\n"
            if not in_word and _is_random(hit[1]):
                yield hit.start(), hit.end(), kind, hit[0][: min(hit.start(1) - hit.start(), 12)] + "****"
    for hit in _PRIVATE_KEY.finditer(text):
        yield hit.start(), hit.end(), "private key", hit[1]
    for hit in _URL.finditer(text):
        password = hit[1].removesuffix("]") if "[:" in hit[0] else hit[1]  # as in user[:password]@host
        if not _PLACEHOLDER.search(password) and not _STOCK_PASSWORD.fullmatch(password):
            yield hit.start(1), hit.end(1), "password in a URL", f"****@{hit[2]}"
    lower = narrow.lower()
    lines = sorted({line for cue in _CUES for line in _lines_with(lower if cue.isascii() else text, cue)})
    for hit in (hit for line in lines for hit in _ASSIGNED.finditer(text, *line)):
        group = 1 if hit[1] else 2
        if _is_random(hit[group]) and _is_mixed(hit[group]):
            yield hit.start(group), hit.end(group), "key or password", hit[group][:2] + "****"


def _lines_with(text: str, part: str) -> Iterator[tuple[int, int]]:
    """The start and end of each line that holds the part."""
    end = 0
    while (at := text.find(part, end)) >= 0:
        end = text.find("\n", at) + 1 or len(text)
        yield text.rfind("\n", 0, at) + 1, end


def _is_random(value: str) -> bool:
    """Whether a value looks random: no placeholder, repeated pattern, or words joined by dashes."""
    if _PLACEHOLDER.search(value) or re.fullmatch(
        r"(?:[a-z\d]{1,3}[_-]|[a-z]{1,15}\d{0,2}[_-])++[a-z]{0,15}\d{0,4}", value
    ):
        return False
    shares = [count / len(value) for count in Counter(value).values()]
    return -sum(share * math.log2(share) for share in shares) >= 2.7


def _is_mixed(value: str) -> bool:
    """Whether letters and digits alternate more often than in a name such as `settings.oauth2_token`."""
    turns = len(re.findall(r"[A-Za-z](?=\d)|\d(?=[A-Za-z])", value))
    cases = len(re.findall(r"[a-z][A-Z]", value))
    is_name = re.fullmatch(r"[A-Za-z_]\w{0,30}(?:\.[A-Za-z_]\w{0,30})+", value)
    return not is_name and (turns >= 3 or (turns >= 1 and cases >= max(3, len(value) / 5)))
