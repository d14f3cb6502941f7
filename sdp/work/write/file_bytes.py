"""Encodes a file's new text so that what stays keeps its bytes."""

import re
from bisect import bisect_right
from collections import Counter
from contextlib import suppress

from sdp.model.errors import InputError
from sdp.text.decode import split_encoding
from sdp.work.compare.align import same_ends, shared_lines, split_lines

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def file_bytes(name: str, text: str, encoding: str, before: bytes, utf8: bool) -> bytes:
    """The bytes of a file that had `before`, with this text in it."""
    mark, codec = split_encoding(encoding)
    old = _raw_lines(before.removeprefix(mark), codec)
    try:
        return mark + _join_lines(text, old, codec)
    except UnicodeEncodeError as error:
        char = error.object[error.start]
    if utf8:
        with suppress(UnicodeEncodeError):
            return _join_lines(text, [(line, line.encode("utf-8")) for line, _ in old], "utf-8")
    raise InputError.of(
        "apply.encoding",
        codec=codec,
        char=char,
        number=ord(char),
        source=name,
        line=text.count("\n", 0, text.find(char)) + 1,
    )


def _raw_lines(data: bytes, codec: str) -> list[tuple[str, bytes]]:
    """Each line with its own end, as text and as it is stored."""
    if "\n".encode(codec) == b"\n":
        return [(line.decode(codec, "replace"), line) for line in data.splitlines(keepends=True)]
    return [(line, line.encode(codec)) for line in _LINE.findall(data.decode(codec, "replace"))]


def _join_lines(text: str, old: list[tuple[str, bytes]], codec: str) -> bytes:
    """Encodes the text. What stays keeps its bytes, so mixed line ends and stray bytes survive."""
    bodies = [line.rstrip("\r\n") for line, _ in old]
    ends = [line[len(body) :] for (line, _), body in zip(old, bodies, strict=True)]
    usual = max(counts := Counter(filter(None, ends)), key=counts.__getitem__, default="\n")
    new = split_lines(text)
    before = [body + "\n" if end else body for body, end in zip(bodies, ends, strict=True)]
    written: list[bytes] = []
    i = j = 0
    for next_i, next_j in [*shared_lines(before, new), (len(old), len(new))]:
        for at in range(j, next_j):
            # A changed line stands for the old one in its place, and the last for the last.
            was = next_i - 1 if at == next_j - 1 else min(i + at - j, next_i - 1)
            line = new[at].replace("\n", ends[was] or usual if was >= i else usual)
            written.append(_changed_line(line, *old[was], codec) if was >= i else line.encode(codec))
        written += [raw for _, raw in old[next_i : next_i + 1]]
        i, j = next_i + 1, next_j + 1
    cr, lf = "\r".encode(codec), "\n".encode(codec)
    for at in range(1, len(written)):
        if written[at] == lf and written[at - 1].endswith(cr):  # the two would read as one line end
            written[at] = cr + lf
    return b"".join(written)


def _changed_line(line: str, old: str, raw: bytes, codec: str) -> bytes:
    """Encodes a line. Where the old one has bytes that encoding would not give back, its two ends stay."""
    if old.encode(codec, "replace") == raw or len(raw) > 100_000:
        return line.encode(codec)
    head, tail = same_ends(old, line)

    def offset(chars: int) -> int:
        cuts = range(len(raw) + 1)
        return bisect_right(cuts, chars, key=lambda cut: len(raw[:cut].decode(codec, "replace"))) - 1

    data = raw[: offset(head)] + line[head : len(line) - tail].encode(codec) + raw[offset(len(old) - tail) :]
    return data if data.decode(codec, "replace") == line else line.encode(codec)
