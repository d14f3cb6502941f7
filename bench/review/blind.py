"""Takes out of a review the marks that tell which way it was asked for. Its style still may."""

import re
from pathlib import Path

_MARKS = [
    (r"^`{4,}\w*[ \t]*$", ""),
    (r"^[^\w\n]*(?:SDP-REPLY|SDP-END|VERDICT|NEED)\b.*$", ""),
    (r"^\[LITE MODE\]", ""),
    (r"\bBLOCK-(\d+)", r"Blocking finding \1"),
    (r"\bSUGGEST-(\d+)", r"Non-blocking finding \1"),
    (r"\b(?:RISK|QUESTION|FOCUS)-(\d+)", r"Point \1"),
    (r"^(?:Quote|引文|引用)[:：][ \t]*", "> "),
    (r"^(?:Why|Fix|原因|理由|修改|改法)[:：][ \t]*", ""),
    (r"\n{3,}", "\n\n"),
]


def blind(review: str, laid_out: Path) -> str:
    for mark, plain in _MARKS:
        review = re.sub(mark, plain, review, flags=re.MULTILINE)
    return review.replace(f"{laid_out}/", "").replace(str(laid_out), "the repository").strip()
