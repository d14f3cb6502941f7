"""Findings that are the rows of a table."""

import re

from sdp.importer.findings.candidate import Candidate, Evidence, praises, says_nothing
from sdp.importer.ratings.later_rounds import cell_settles, is_status
from sdp.importer.ratings.severity import Scale
from sdp.importer.ratings.tags import bracketed
from sdp.importer.text.labels import label
from sdp.importer.text.lines import Form, Line, split_row

_KEY = re.compile(r"#|id|no\.?|ref|编号|序号", re.I)
_SEVERITY = re.compile(r"sev|priorit|^pri|level|blocking|严重|优先级|级别|等级", re.I)
# In order of preference.
_TITLES = [
    re.compile(
        r"title|finding|issue|problem|concern|defect|bug|gap|weakness|标题|问题|缺陷|发现|改进[项点]", re.I
    ),
    re.compile(r"description|summary|comment|detail|what|observation|描述|说明|内容|意见", re.I),
    re.compile(r"risk|item|suggestion|recommendation|风险|建议", re.I),
]
_TALLY = re.compile(r"count|total|number of|likelihood|probability|数量|个数|问题数|概率|可能性", re.I)
_NO_SEVERITY = re.compile(r"confiden|certain|effort|cost|complex|size|置信|把握|工作量|成本|难度|复杂", re.I)
_WIDEST = 20


def read_table(
    lines: list[Line], rows: range, scale: Scale, kind: str | None, evidence: Evidence
) -> list[Candidate]:
    """Reads rows as findings. With no `kind` from its section, a table needs a severity column."""
    names = split_row(lines[rows.start].text)
    if len(names) > _WIDEST or any(len(name) > 60 or _TALLY.search(name) for name in names):
        return []
    body = {index: cells for index in rows[1:] if len(cells := split_row(lines[index].text)) > 1}
    severity = next((at for at, name in enumerate(names) if _SEVERITY.search(name)), None)
    if severity is None and (kind is not None or any(_TITLES[0].search(name) for name in names)):
        severity = _graded_column(names, list(body.values()), scale)
    status = max((at for at, name in enumerate(names) if is_status(name)), default=-1)
    title = _title_column(names, list(body.values()), severity)
    if title is None or (severity is None and kind is None):
        return []
    key = next((at for at, name in enumerate(names) if _KEY.fullmatch(name) or _keyed(at, body)), None)
    found = []
    for index, cells in body.items():
        row = dict(enumerate(cells))
        opening, word = row.pop(title, ""), row.get(-1 if severity is None else severity, "")
        if cells == names or says_nothing(opening) or praises(opening) or praises(word):
            continue
        if cell_settles(row.get(status, "")) or word.lower() == "question":
            continue
        own = rate(word, "" if severity is None else names[severity], scale)
        candidate = Candidate(
            opening, kind or "" if own is None else own, "", index, index + 1, evidence, rows.start
        )
        candidate.key = row.get(-1 if key is None else key, "")
        for at, cell in row.items():
            text = f"{names[at]}: {cell}" if at < len(names) else cell
            if cell and at != key:
                candidate.cells.append(Line(lines[index].number, text, Form.TEXT, text))
        found.append(candidate)
    return found


def rate(value: str, name: str, scale: Scale) -> str | None:
    """Gives the kind of finding that a severity field or cell names, if any."""
    value = value.strip()[:200]
    if re.match("block|是否", name, re.I) and (answer := re.match(r"(yes\b|是)|no\b|否", value, re.I)):
        return "blocking" if answer[1] else "suggestion"
    first = re.split(r"[(（.。,，;；:：—–]| - ", value, maxsplit=1)[0]
    rating = (
        scale.tag(value)
        or bracketed(first, scale)
        or scale.tag(value.partition(" ")[0])
        or scale.colour(value)
    )
    return rating.kind if rating else None


def _keyed(column: int, body: dict[int, list[str]]) -> bool:
    last = next(reversed(body.values()), [""])
    return column == 0 and bool(re.fullmatch(r"[A-OQ-Z]{0,5}-?\d{1,3}", last[0]))


def _graded_column(names: list[str], rows: list[list[str]], scale: Scale) -> int | None:
    """Finds the column that holds severities, whatever its name."""
    for at, name in enumerate(names):
        cells = [row[at] for row in rows if at < len(row) and row[at].strip(":- ")]
        graded = sum(bool(scale.tag(cell)) for cell in cells)
        if not _NO_SEVERITY.search(name) and 3 * graded > 2 * len(cells):
            return at
    return None


def _title_column(names: list[str], rows: list[list[str]], severity: int | None) -> int | None:
    for pattern in _TITLES:
        fitting = [at for at, name in enumerate(names) if at != severity and pattern.search(name)]
        # "Issue" may head a column of numbers, and "Issue type" one of single words.
        wordy = [at for at in fitting if any(len(row[at].encode()) > 9 for row in rows if at < len(row))]
        if wordy := [
            at for at in wordy if label(names[at])[0] != "PLACE" and not re.search("[Tt]ype|类型", names[at])
        ]:
            return wordy[0]
    return None
