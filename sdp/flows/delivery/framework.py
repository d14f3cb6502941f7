"""Phase `framework`: the outline, and the promise of files and sections that the last check holds to."""

import re

from sdp.engine.exhibits import Table
from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import open_gate
from sdp.flows.delivery import promise, seats
from sdp.flows.delivery.kinds import ACCEPTANCE, FILES, SECTIONS
from sdp.flows.delivery.promise import OUTLINE, SYNTHESIS
from sdp.flows.delivery.stored import memo
from sdp.messages import Message
from sdp.model.kinds import ONE_OF_EACH
from sdp.model.reply import Problem, Reply
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task
from sdp.text.endings import DOCUMENTS
from sdp.text.titles import BETWEEN_TITLES

HANDOFF = "framework-to-execution.handoff.md"

_SUFFIXES = (".md", ".txt", ".html", ".csv", *DOCUMENTS)  # those that the scan can read
_BEFORE_TITLE = (
    r"[^\w\n]{0,12}(?:(?:slide|section|part|第)? ?[\d.一二三四五六七八九十]{1,6} ?[页节章]?[^\w\n]{1,8})?"
)
_PLAIN_NAME = re.compile(r"(?i)(?!(?:con|prn|aux|nul|com\d|lpt\d)\.)[^\W_][\w .-]{0,70}")


def _ask(state: State, task: Task) -> Ask:
    seat = seats.framer(state.mode)
    return Ask(
        "framework",
        seat,
        "delivery/framework",
        must_answer=promise.unanswered(state, seat),
        least=dict(ONE_OF_EACH),
        variant="lite" if state.mode == "lite" else "",
        needs_files=[OUTLINE],
        data={"files": [*promise.inputs(state), SYNTHESIS, OUTLINE], "writes": [OUTLINE]},
    )


def _items(text: str, separators: str) -> list[str]:
    items = (re.sub(r"^\s*[-*•]\s+", "", item).strip("`'\"“”*。. \t") for item in re.split(separators, text))
    return list(dict.fromkeys(filter(None, items)))


def _files(reply: Reply) -> list[str]:
    text = re.sub(r"[(（][^()（）]*[)）]", "", reply.fields.get(FILES.name, ""))
    return _items(text, r"[|｜,，、;；\n]")


def _sections(reply: Reply) -> list[str]:
    """The promised sections. The outline says whether `Summary, Costs` is one title or two."""
    outline = "\n".join(block.text for block in reply.blocks)
    titles = []
    for item in _items(reply.fields[SECTIONS.name], r"[|｜\n]"):
        parts = _items(item, BETWEEN_TITLES)
        is_list = not _opens_a_line(item, outline) and all(_opens_a_line(part, outline) for part in parts)
        titles += parts if is_list else [item]
    return list(dict.fromkeys(titles))


def _opens_a_line(title: str, outline: str) -> bool:
    return bool(re.search(rf"(?im)^{_BEFORE_TITLE}{re.escape(title)}(?![a-z0-9])", outline))


def _is_usable(name: str) -> bool:
    one = len(re.findall(r"\.[a-z]{2,4}(?: |$)", name.lower())) == 1
    plain = _PLAIN_NAME.fullmatch(name) and name.lower().endswith(_SUFFIXES)
    return bool(plain and one) and name.lower() not in (OUTLINE, SYNTHESIS)


def _vet(state: State, task: Task, reply: Reply) -> list[Problem]:
    problems = promise.only_its_files(state, task, reply)
    names = _files(reply)
    wrong = [name for name in names if not _is_usable(name)]
    if FILES.name in reply.fields and (wrong or not names or len({*map(str.lower, names)}) < len(names)):
        said = (wrong or [reply.fields[FILES.name]])[0][:100]
        message = Message("problem.bad_files", suffixes=", ".join(_SUFFIXES), said=said)
        problems.append(Problem("ambiguous", message, part=FILES.name, detail="files", excerpt=said))
    return problems


def _after_outline(turn: Turn, tasks: list[Task]) -> None:
    state, task = turn.state, tasks[0]
    reply = task.reply or Reply("")
    acceptance = reply.fields[ACCEPTANCE.name]
    memo(state)["promise"] = [
        *(["FILE", name] for name in _files(reply)),
        *(["SECTION", title] for title in _sections(reply)),
        [ACCEPTANCE.name, acceptance],
    ]
    turn.keep_fields(task, ACCEPTANCE.name)
    turn.write(HANDOFF, "framework")
    open_gate(turn)


def _approved(turn: Turn, decision: Decision) -> None:
    turn.write(HANDOFF, "framework")
    promise.settle(turn, decision, memo(turn.state)["promise"], [OUTLINE])


def _tables(state: State) -> list[Table]:
    rows = [[key.lower(), value] for key, value in memo(state).get("promise", ()) if key != ACCEPTANCE.name]
    return [Table("promised", ["kind", "name"], rows)] if rows else []


STAGE = Stage(
    "framework",
    lambda turn: turn.ask("framework"),
    lambda state, mode: [Planned(seats.framer(mode), 1200)],
    tables=_tables,
)
GATE = GateRule("framework", "framework", lambda turn, decision: turn.ask("framework"), _approved)
STEPS = {"framework": Step(_ask, _after_outline, _vet)}
