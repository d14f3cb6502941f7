"""Forbidden terms as people give them: words, patterns and files that list them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from sdp.api.arguments import listed
from sdp.checks import term_list
from sdp.checks.terms import Term as Term
from sdp.checks.terms import term
from sdp.model.errors import InputError
from sdp.store import disk, safe_yaml
from sdp.text.decode import NotText, decode

_YAML_START = re.compile(r"(?m)\A\s*[\[{]|^[\w -]+: *(?:\[|(?:#.*)?\n\s*(?:- |\w+:))|^- \w+: .*\n +\w+: ")


def gather_terms(
    terms: Sequence[str | Term],
    patterns: Sequence[str],
    terms_files: str | Path | Sequence[os.PathLike[str] | str],
) -> list[Term]:
    wanted = [
        term_list.from_argument(item)
        if isinstance(item, str)
        else term(item["text"], item["class"], pattern=item["pattern"])
        for item in listed(terms)
    ]
    wanted += [term(pattern, pattern=True) for pattern in listed(patterns)]
    return wanted + [item for path in listed(terms_files) for item in _read_terms(Path(path))]


def _read_terms(path: Path) -> list[Term]:
    """Reads a file of terms, in YAML or one to a line. Raises InputError."""
    data = disk.read(path, safe_yaml.MAX_BYTES)
    if data is None:
        raise InputError("there is no such file", "Check the path.", source=str(path))
    return parse_terms(data, str(path))


def parse_terms(data: bytes, source: str) -> list[Term]:
    if len(data) > safe_yaml.MAX_BYTES:
        raise InputError(
            f"the file is larger than {safe_yaml.MAX_BYTES:,} bytes", "Shorten it.", source=source
        )
    try:
        text, encoding = decode(data)
    except NotText:
        text, encoding = "\ufffd", ""
    if "\ufffd" in text or text.startswith("{\\rtf"):
        raise InputError("this is not plain text", "Save the list as plain text, in UTF-8.", source=source)
    if not encoding.startswith("utf"):
        cause = "this is not UTF-8, and a term read in the wrong encoding would never be found"
        raise InputError(cause, "Save the list as UTF-8.", source=source)
    text = safe_yaml.as_typed(text)
    named_yaml = re.search(r"(?i)\.(ya?ml|json)(\.txt)?$", source)
    has_structure = re.search(r"(?m)^\s*(?:- |[\[{])|:(?:\s|$)", re.sub(r"(?m)^\s*#.*", "", text))
    if (named_yaml and has_structure) or _YAML_START.search(text):
        terms = term_list.from_yaml(safe_yaml.parse_yaml(text.encode(), source), text, source)
    else:
        terms = term_list.from_lines(text, source)
    if not terms:
        raise InputError("it lists no term", "Write one term on each line.", source=source)
    return terms
