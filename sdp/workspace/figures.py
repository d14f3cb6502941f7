"""The files of figures that go with a project's handoffs."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec

from sdp.messages import Message
from sdp.model.codec import bytes_digest, digest, text_digest
from sdp.model.errors import missing_extra
from sdp.model.figures import Figures, proof_code
from sdp.model.tasks import Handoff
from sdp.model.work import Work
from sdp.work.compare import diff
from sdp.work.figures.figure import Figure
from sdp.workspace import layout, own_files
from sdp.workspace.transaction import Transaction


def for_texts(txn: Transaction, work: Work, shown: Sequence[tuple[str, str]]) -> Figures:
    """The figures of the named texts that a handoff shows. Their file is made unless the project has it."""
    going, missing = _planned(txn, work, shown)
    if not going and not missing:
        return Figures()
    key = digest([[(one.label, one.stamp or bytes_digest(one.load())) for one in going], missing])[:10]
    if txn.files.read(layout.figures_record(key)) and txn.files.read(layout.figures(key)):
        return txn.files.load(layout.figures_record(key), Figures)
    made = Figures(key, missing=missing)
    if going:
        from sdp.work.figures.drawing import draw  # loads Pillow and PDFium

        data, made.pages, undrawn = draw(going, proof_code(key))
        made.missing |= undrawn
        if made.pages:
            txn.files.write(layout.figures(key), data)
    txn.files.save(layout.figures_record(key), made)
    return made


def so_far(txn: Transaction, work: Work, handoffs: Iterable[Handoff]) -> Figures:
    """All that went with the handoffs, and what did not. Before the first, what is known to be missing."""
    keys = dict.fromkeys(handoff.figures for handoff in handoffs if handoff.figures)
    records = [layout.figures_record(key) for key in keys if txn.files.read(layout.figures_record(key))]
    if not records:
        going, missing = _planned(txn, work, None)
        return Figures("", [one.label for one in going], missing)
    made = [txn.files.load(record, Figures) for record in records]
    pages = [label for one in made for label in one.pages]
    return Figures(
        "", pages, {name: why for one in made for name, why in one.missing.items() if name not in pages}
    )


def _planned(
    txn: Transaction, work: Work, shown: Sequence[tuple[str, str]] | None
) -> tuple[list[Figure], dict[str, str]]:
    """The figures that can go, each once, and the others with their reasons."""
    if work.is_only_text or not (own_files.within_reach(txn, work) and (found := _found(txn, work))):
        return [], {}
    texts: dict[str, str] = {}
    for name, text in diff.shown(work) if shown is None else shown:
        texts[name] = texts.get(name, "") + text
    figures = {one.label: one for one in found if one.file in texts and one.words in texts[one.file]}
    missing = {label: one.missing for label, one in figures.items() if one.missing}
    going = [one for one in figures.values() if not one.missing]
    if why := going and _why_none_go(txn, work):
        return [], missing | {Message("left_out.figures", file=one.file): why for one in going}
    return going, missing


def _found(txn: Transaction, work: Work) -> list[Figure]:
    """All of the work's figures. They are looked for once, however many shares it has."""
    from sdp.work.figures.finding import find  # loads the readers of LaTeX and notebooks

    if txn.files.figures and txn.files.figures[0] is work:
        return txn.files.figures[1]
    edited = [
        name
        for name, source in work.sources.items()
        if name in work.files and not source.read_only and text_digest(work.files[name]) != source.digest
    ]
    users = {name: own_files.as_last_read(txn, work, name) for name in edited}
    txn.files.figures = work, find(work, own_files.root(txn, work), users)
    return txn.files.figures[1]


def _why_none_go(txn: Transaction, work: Work) -> str:
    if not txn.state.settings.get("figures", True):
        return Message("left_out.figures_off")
    if work.reads_commits:
        return Message("left_out.reads_commits")
    if not all(map(find_spec, ("PIL", "pypdfium2", "resvg_py", "lxml"))):
        lacking = missing_extra("office", Message("left_out.sending_figures"))
        return Message("common.then", cause=lacking.why, next_step=lacking.advice)
    return ""
