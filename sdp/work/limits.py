"""How large the work may be."""

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES

MAX_DOCUMENT_BYTES = 5 * MAX_WORK_BYTES  # most of a large PDF or docx is pictures


class TooLarge(InputError):
    def __init__(self, source: str, detail: str = "") -> None:
        super().__init__(
            Message("work.too_large", most=MAX_WORK_BYTES // 2**20, detail=detail),
            Message("work.name_fewer"),
            source=source,
        )


def byte_size(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))
