"""One version of the files under review."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from sdp.messages import Message
from sdp.model.codec import Stored, text_digest
from sdp.text.endings import DOCUMENTS, LATEX_MAIN, MARKDOWN

MAX_WORK_BYTES = 20 * 1024 * 1024
TEX_COMMENTS = Message("left_out.latex_comments")  # their name among what is left out
SHOWING_TAG = r"<(?:img|video|audio|source|embed|object|iframe)\s"


def is_document(name: str) -> bool:
    """Whether it is a PDF or an Office file, which the work holds as text."""
    return name.lower().endswith(DOCUMENTS)


@lru_cache(maxsize=8)  # each share of a large file asks
def has_image_marks(markdown: str) -> bool:
    return "![" in markdown or bool(re.search(SHOWING_TAG, markdown, re.IGNORECASE))


class Trim(Stored):
    """Which part of a file the work holds."""

    kind: Literal["comments", "uncited", "cells", "data_urls"]  # of LaTeX, BibTeX, a notebook and Markdown
    cited: list[str] = []  # the keys, for a bibliography
    whole: str = ""  # the digest of all of the text, by which `status` sees quickly that it is unchanged


class Source(Stored):
    """The user's own file behind a file of the work, as it was when last read."""

    path: str  # from the work's root, with forward slashes
    digest: str  # of its text (of its bytes, if read-only); "" if it was found deleted
    encoding: str = "utf-8"
    read_only: bool = False  # a PDF or an Office file, which comes as text and is never written as that
    text: str = ""  # as read. Kept only with an `original`, or where it was merged and so is in no version
    trim: Trim | None = None  # then the digest, too, is of the part that the work holds
    original: str = ""  # sha256 of the project's copy of a docx that takes edits as tracked changes


class Tracking(Stored):
    """How a diff follows its repository, and what git said when it was last read."""

    head: str = ""  # the commit; none before a repository's first
    base_ref: str = ""  # the branch whose merge base is the base. With none, the base stays
    head_ref: str = ""  # the branch under review
    from_commits: bool = False  # the texts are those of `head`, not of the working tree
    uncommitted: bool = False  # the user's files differed from `head`
    renamed: dict[str, str] = {}  # present name to that in the base commit
    filtered: list[str] = []  # files whose text is what a filter made of the user's
    whole: list[str] = []  # files that the user added though they do not differ, and which are shown whole


class LineChange(NamedTuple):
    """Lines of the old text, counted from 0, and those that stand for them in the new."""

    old: range
    new: range


class Commits(Stored):
    """The commits that a review of a diff is about."""

    base: str
    head: str
    uncommitted: bool = False  # the work has edits that `head` lacks

    def __str__(self) -> str:
        return f"{self.base[:7]}..{self.head[:7]}" + (" and uncommitted edits" if self.uncommitted else "")


class Work(Stored):
    """The texts under review, and where they came from."""

    files: dict[str, str] = {}  # name to text, with LF line ends
    sources: dict[str, Source] = {}  # by name; a file that a model made has none
    paths: list[str] = []  # what the user named, from the root
    diff_base: str = ""  # the commit that `--diff` compares with
    base: dict[str, str] = {}  # the files as that commit has them, under their present names
    left_out: dict[str, str] = {}  # name to reason
    documents: dict[str, str] = {}  # name to sha256, of those kept byte for byte
    commits: list[str] = []  # the messages of the commits since `diff_base`, the oldest first
    git: Tracking | None = None  # a diff without it keeps its base, and knows no renames
    excluded: list[str] = []  # the patterns of `--exclude`
    tex_comments: bool = False  # LaTeX files are read with their comments

    def source(self, name: str) -> Source:
        """The user's file behind a name. For one that a model made, it is where that file would be."""
        return self.sources.get(name, Source(name, ""))

    def digest_of(self, name: str) -> str:
        """The digest of a file's text, or "" if the work lacks the file."""
        return text_digest(self.files[name]) if name in self.files else ""

    def has_own_lines(self, name: str) -> bool:
        """Whether the text's lines are those of the user's file."""
        source = self.source(name)
        reshaped = source.trim and source.trim.kind in ("uncited", "cells")
        return not (reshaped or source.read_only or name in self.documents)

    def origin(self, name: str) -> str:
        """The file's name in the base commit."""
        return self.git.renamed.get(name, name) if self.git else name

    @property
    def reads_commits(self) -> bool:
        """Whether its texts come from a commit, and not from the user's files."""
        return bool(self.git and self.git.from_commits)

    @property
    def is_only_text(self) -> bool:
        """Whether each file is held as it is, and none is a paper or seems to name a picture."""
        return not any(source.read_only or source.trim for source in self.sources.values()) and not any(
            name.lower().endswith(LATEX_MAIN) or (name.lower().endswith(MARKDOWN) and has_image_marks(text))
            for name, text in self.files.items()
        )

    @property
    def read_only(self) -> list[str]:
        as_text = (name for name, source in self.sources.items() if source.read_only and name in self.files)
        return [*self.documents, *(name for name in as_text if not self.sources[name].original)]

    @property
    def tracked(self) -> list[str]:
        """The docx files whose text a reply may edit."""
        return [name for name, source in self.sources.items() if source.original and name in self.files]
