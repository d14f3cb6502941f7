"""How large the work may be."""

from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES

MAX_DOCUMENT_BYTES = 5 * MAX_WORK_BYTES  # most of a large PDF or docx is pictures


class TooLarge(InputError):
    def __init__(self, source: str, detail: str = "") -> None:
        super().__init__(
            f"takes the work past the limit of {MAX_WORK_BYTES // 2**20} MB{detail}",
            "Name fewer files, or leave the large ones out with `--exclude` or in .sdpignore.",
            source=source,
        )


def byte_size(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))
