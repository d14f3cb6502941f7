"""A delivery's start options: its forbidden terms, and the lessons of earlier projects."""

import re
from collections.abc import Sequence
from pathlib import Path

from sdp.api.arguments import PathLike, listed
from sdp.api.init import Beginning
from sdp.api.term_files import gather_terms
from sdp.flows.delivery.services.terms import holds_term, merged
from sdp.flows.delivery.summaries import MEMORY
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.flow_data import Term
from sdp.model.work import is_document
from sdp.text.decode import text_or_nothing
from sdp.text.safe import one_line
from sdp.workspace import reply_files

OPTIONS = ("terms", "patterns", "terms_files", "lessons")
MAX_LESSONS = 200
_LESSON = re.compile(r"(?m)^\s*[-*+] +(\S.*)")


def prepare(
    beginning: Beginning,
    terms: Sequence[str] = (),
    patterns: Sequence[str] = (),
    terms_files: Sequence[PathLike] = (),
    lessons: Sequence[PathLike] = (),
) -> Beginning:
    forbidden = merged([], gather_terms(terms, patterns, terms_files))
    carried = [lesson for path in listed(lessons) for lesson in _read_lessons(Path(path), forbidden)]
    for path in beginning.inputs:
        if path.is_dir() and beginning.stage in ("audit", "delivery"):
            cause = Message("start.folder_as_deliverable")
            raise InputError(cause, Message("start.name_each_file"), source=str(path))
    documents = [path for path in beginning.inputs if is_document(path.name) and not path.is_dir()]
    return beginning._replace(
        inputs=[path for path in beginning.inputs if path not in documents],
        documents=documents,
        options={"terms": forbidden, **({"lessons": carried} if carried else {})},
    )


def _read_lessons(path: Path, terms: Sequence[Term]) -> list[str]:
    path = path / MEMORY if path.is_dir() else path
    if not path.is_file():
        raise InputError.of("start.no_lessons_file", memory=MEMORY, source=str(path))
    text = text_or_nothing(reply_files.read_file(path))
    found = list(_LESSON.finditer(text))
    if not 0 < len(found) <= MAX_LESSONS:
        cause = Message("start.too_many_lessons", most=MAX_LESSONS) if found else Message("start.no_lessons")
        raise InputError(cause, Message("start.list_lessons"), source=str(path))
    for lesson in found:
        if name := holds_term(lesson[1], terms):
            line = text.count("\n", 0, lesson.start(1)) + 1
            cause = Message("start.term_in_lesson", name=name)
            raise InputError(cause, Message("start.reword_lesson"), source=str(path), line=line)
    return [one_line(lesson[1]) for lesson in found]
