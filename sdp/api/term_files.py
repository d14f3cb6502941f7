"""Forbidden terms as people give them: words, patterns and files that list them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from sdp.api.arguments import listed
from sdp.checks import term_list
from sdp.checks.terms import term
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.flow_data import Term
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
        raise InputError.of("scan.no_file", source=str(path))
    return parse_terms(data, str(path))


def parse_terms(data: bytes, source: str) -> list[Term]:
    if len(data) > safe_yaml.MAX_BYTES:
        raise InputError.of("scan.large_file", max_bytes=safe_yaml.MAX_BYTES, source=source)
    try:
        text, encoding = decode(data)
    except NotText:
        text, encoding = "\ufffd", ""
    if "\ufffd" in text or text.startswith("{\\rtf"):
        raise InputError.of("scan.list_not_text", source=source)
    if not encoding.startswith("utf"):
        cause = Message("scan.list_not_utf8")
        raise InputError(cause, Message("scan.save_list"), source=source)
    text = safe_yaml.as_typed(text)
    named_yaml = re.search(r"(?i)\.(ya?ml|json)(\.txt)?$", source)
    has_structure = re.search(r"(?m)^\s*(?:- |[\[{])|:(?:\s|$)", re.sub(r"(?m)^\s*#.*", "", text))
    if (named_yaml and has_structure) or _YAML_START.search(text):
        terms = term_list.from_yaml(safe_yaml.parse_yaml(text.encode(), source), text, source)
    else:
        terms = term_list.from_lines(text, source)
    if not terms:
        raise InputError.of("scan.empty_list", source=source)
    return terms
