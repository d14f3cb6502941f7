"""Loading the templates and each language's words."""

from contextlib import suppress
from functools import cache
from typing import Any

import jinja2
import yaml

from sdp.handoff.figures import contents
from sdp.messages import table
from sdp.messages.page import worded
from sdp.resources import __version__, data_dir
from sdp.text import markdown
from sdp.text.readable import readable
from sdp.text.safe import one_line

Words = dict[str, Any]


@cache
def words(lang: str, flow: str) -> Words:
    """The language's common words, and over them the flow's own, section by section."""
    merged: Words = {}
    for layer in (*_layers(lang, ""), *(_layers(lang, flow) if flow else ())):
        for section, entries in layer.items():
            merged.setdefault(section, {}).update(entries)
    merged["terms"] = {**(table("terms", lang) if lang != "en" else {}), **merged["terms"]}
    return merged


@cache
def _layers(lang: str, folder: str) -> list[Words]:
    path = data_dir("templates") / lang / folder / "words.yaml"
    if not path.is_file():
        return []
    loaded = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    base = loaded.pop("builds_on", "")
    return [*(_layers(lang, base) if base else ()), loaded]


def render(name: str, flow: str = "", /, **values: Any) -> str:
    """Renders a template. A flow's own `templates/FLOW/NAME` goes before the common one."""
    return environment().select_template([f"{flow}/{name}", name] if flow else [name]).render(values)


def quoted(text: str) -> str:
    """Opens each line with `>`, so that none can pass for a point or a heading of ours."""
    return "\n".join(f"> {line}".rstrip() for line in text.strip().splitlines())


def hanging(text: str) -> str:
    """The first line as it is, and the rest quoted under it."""
    first, *rest = text.strip().splitlines() or [""]
    return "\n".join([first, quoted("\n".join(rest))]).strip()


@cache
def environment() -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(data_dir("templates")),
        bytecode_cache=_bytecode_cache(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters.update(quoted=quoted, hanging=hanging, line=one_line)
    jinja.filters.update(md=markdown.escaped, prose=markdown.block_quote, fenced=markdown.fenced)
    jinja.filters.update(worded=worded, code=markdown.as_code, quotation=markdown.quotation)
    jinja.filters.update(readable=readable, contents=contents)
    return jinja


def _bytecode_cache() -> jinja2.BytecodeCache | None:
    """Jinja's cache of compiled templates, in a temporary folder of the user's own."""
    try:
        return _Cache(pattern=f"sdp-{__version__}-%s.cache")
    except (OSError, RuntimeError):
        return None


class _Cache(jinja2.FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):  # a full disk must not stop a command for the sake of a cache
            super().dump_bytecode(bucket)
