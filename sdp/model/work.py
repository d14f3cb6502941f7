"""One version of the files under review."""

from sdp.model.codec import Stored

MAX_WORK_BYTES = 20 * 1024 * 1024


class Source(Stored):
    """The user's own file behind a file of the work, as it was when last read."""

    path: str  # from the work's root, with forward slashes
    digest: str  # of its text (of its bytes, if read-only); "" if it was found deleted
    encoding: str = "utf-8"
    read_only: bool = False  # a PDF or docx, which comes as text and cannot be written back
    text: str = ""  # kept only where it was merged, and so is in no version


class Work(Stored):
    """The texts under review, and where they came from."""

    files: dict[str, str] = {}  # name to text, with LF line ends
    sources: dict[str, Source] = {}  # by name; a file that a model made has none
    paths: list[str] = []  # what the user named, from the root
    diff_base: str = ""  # the commit that `--diff` compares with
    base: dict[str, str] = {}  # the files as that commit has them
    left_out: dict[str, str] = {}  # name to reason
    documents: dict[str, str] = {}  # name to sha256, of those kept byte for byte
    commits: list[str] = []  # the messages of the commits since `diff_base`, the oldest first

    @property
    def read_only(self) -> list[str]:
        as_text = (name for name, source in self.sources.items() if source.read_only and name in self.files)
        return [*self.documents, *as_text]
