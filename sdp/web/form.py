"""The fields of a request, each checked for its type."""

import base64
import json
import os
from pathlib import Path
from typing import Any, TypeVar

from sdp.api.uploads.storing import Staging, Upload
from sdp.messages import Message
from sdp.model.errors import InputError

T = TypeVar("T", str, int, bool)


class Form:
    def __init__(self, body: bytes) -> None:
        try:
            # Half of a surrogate pair, which a browser can send, could be written to no file.
            whole = json.dumps(json.loads(body), ensure_ascii=False).encode("utf-8", "replace")
            self._fields = json.loads(whole)
        except (ValueError, RecursionError):
            raise _unusable(Message("page.not_json")) from None
        if not isinstance(self._fields, dict):
            raise _unusable(Message("page.not_an_object"))

    def get(self, name: str, default: T) -> T:
        value: T = self._fields.get(name, default)
        if type(value) is not type(default):
            raise _unusable(Message("page.wrong_type", name=name))
        return value

    def need(self, name: str) -> str:
        if not (text := self.get(name, "")):
            raise _unusable(Message("page.missing", name=name))
        return text

    def count(self, name: str) -> int:
        if not 0 <= (number := self.get(name, 0)) <= 1000:
            raise _unusable(Message("page.out_of_range", name=name))
        return number

    def texts(self, name: str) -> list[str]:
        values = self._fields.get(name, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise _unusable(Message("page.not_texts", name=name))
        return values

    def lines(self, name: str) -> list[str]:
        """A box's text, with one item on each line."""
        return [line.strip() for line in self.get(name, "").splitlines() if line.strip()]

    def tables(self, name: str) -> list[dict[str, Any]]:
        values = self._fields.get(name, [])
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise _unusable(Message("page.not_objects", name=name))
        return values

    def part(self, name: str) -> "Form":
        return Form(json.dumps(self.table(name)).encode())

    def table(self, name: str) -> dict[str, Any]:
        values = self._fields.get(name, {})
        if not isinstance(values, dict):
            raise _unusable(Message("page.not_a_table", name=name))
        return values

    def names(self, name: str) -> dict[str, str]:
        return {key: str(value) for key, value in self.table(name).items()}

    def paths(self) -> list[Path]:
        return [_typed(path) for path in self.texts("paths") if path.strip()]

    def uploads(self) -> list[Upload]:
        return [Upload(key, _decoded(key, data)) for key, data in self.table("uploads").items()]

    def files(self, place: Staging) -> list[Path]:
        """The typed paths and the uploads, which are there until the request is over."""
        return [*self.paths(), *map(place.lend, self.uploads())]

    def file(self, place: Staging) -> Path | None:
        if len(paths := self.files(place)) > 1:
            raise InputError.of("page.one_file", count=len(paths))
        return next(iter(paths), None)


def _typed(text: str) -> Path:
    """A typed path, without the quotes that file managers put around it."""
    if "\0" in text:
        raise InputError.of("page.null_in_path")
    return Path(os.path.expanduser(text.strip().strip("\"'")))


def _decoded(name: str, data: object) -> bytes:
    try:
        return base64.b64decode(str(data), validate=True)
    except ValueError:
        raise InputError.of("page.broken_upload", source=name[:80]) from None


def _unusable(why: str) -> InputError:
    return InputError.of("page.bad_request", why=why)
