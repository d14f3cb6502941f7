"""The error for a file that holds no reply at all, or one past the limits."""

from sdp.model.reply import ProblemCode

MAX_LINES = 200_000


class Unreadable(Exception):
    """No reply can be read from the file. `code` and `detail` are those of the problem to report."""

    def __init__(self, code: ProblemCode, detail: str, excerpt: str = "") -> None:
        super().__init__(code, detail)
        self.code, self.detail, self.excerpt = code, detail, excerpt
