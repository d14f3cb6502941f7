"""Reads and writes the measure's text files."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jsonschema

from bench.review.errors import BenchError


def read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise BenchError(f"{path}: the file is not UTF-8", "Save it as UTF-8.") from error


def holds_text(path: Path) -> bool:
    return path.is_file() and bool(read(path).strip())


def write(path: Path, text: str) -> None:
    """Writes a file atomically: a reader sees the old one or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.write_text(text, encoding="utf-8", newline="\n")
    draft.replace(path)


def parse_json(text: str, source: Path) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BenchError(
            f"{source}:{error.lineno}: not JSON: {error.msg}", "Mend the file, or delete it."
        ) from error


def read_json(path: Path) -> Any:
    return parse_json(read(path), path)


def read_reply_json(path: Path) -> Any:
    """Reads a model's JSON. Its fence is blanked, not cut, so that an error's line is the file's."""
    return parse_json(re.sub(r"^```.*$", "", read(path), flags=re.MULTILINE), path)


def write_json(path: Path, value: object) -> None:
    write(path, json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def write_rows(path: Path, rows: Sequence[object]) -> None:
    """Writes a JSON array with one item to a line."""
    write(path, "[\n" + ",\n".join(json.dumps(row) for row in rows) + "\n]\n")


def check_shape(value: object, schema: dict[str, Any], source: Path, next_step: str) -> None:
    if error := jsonschema.exceptions.best_match(jsonschema.Draft202012Validator(schema).iter_errors(value)):
        raise BenchError(f"{source}: at {error.json_path}: {error.message[-300:]}", next_step)
