"""Claims: their type, the answers that they need, and how far they are proven."""

import re
from collections.abc import Callable

from sdp.flows.debate.documents import citations, document_names
from sdp.flows.debate.kinds import CLAIM, LEVEL, SOURCE, TYPE
from sdp.flows.debate.stored import Settled, memo
from sdp.flows.discussion.reading import AGREE, DISAGREE, OVER_LIMIT, owing, standing, votes, word_of
from sdp.flows.discussion.substance import adds_something, says_nothing
from sdp.flows.discussion.team import speakers
from sdp.flows.discussion.turn_taking import Spoken
from sdp.messages import Message
from sdp.model.points import Point
from sdp.model.reply import Problem, Reply
from sdp.model.state import State

DISSENT_KEPT = 48  # claims
_UNSOURCED = {"unverified", "quote_not_found", "quote_elsewhere"}
_EVIDENCE = re.compile(
    r"(?<!no )(?<!without )(?<!没有)(?<![无缺])"
    r"(?:evidence|sources?|counter-?example|证据|来源|反例|依据)\W{0,3}[:：]",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"(?:counter-?example|calculation|反例|计算)\W{0,3}[:：]", re.IGNORECASE)
_WITHOUT_LABEL = re.compile(rf"^\W*{_EXAMPLE.pattern}", re.IGNORECASE)
_LINK = re.compile(r"https?://\w")


def open_claims(state: State) -> list[Point]:
    return [point for point in state.points if point.kind == CLAIM.kind and point.state == "open"]


def owed_by(state: State, member: str) -> list[str]:
    return [claim.id for claim in open_claims(state) if owing(claim, [member])]


def has_evidence(text: str, documents: list[str]) -> bool:
    """Whether the text names evidence, true or not. A document that does not exist is none."""
    if cited := citations(text, documents):
        return any(cited)
    named = (_WITHOUT_LABEL.sub("", rest) for rest in _EVIDENCE.split(text, maxsplit=1)[1:])
    return bool(_LINK.search(text)) or any(not says_nothing(rest) or _has_example(rest) for rest in named)


def _has_example(text: str) -> bool:
    """Whether the text gives a counter-example, which needs no source."""
    return any(not says_nothing(rest) for rest in _EXAMPLE.split(text)[1:])


def vet_answers(state: State, reply: Reply) -> list[Problem]:
    problems, documents = [], document_names(state)
    for answer in reply.answers:
        if answer.status == DISAGREE.word and not has_evidence(answer.text, documents):
            detail, message = "evidence", Message("problem.no_evidence", point=answer.point)
        elif answer.status == AGREE.word and not adds_something(answer.text):
            detail, message = "addition", Message("problem.adds_nothing", point=answer.point)
        else:
            continue
        problems.append(
            Problem(
                "no_reason", message, answer.point, answer.line, member=reply.member, detail=detail, once=True
            )
        )
    return problems


def record_claims(state: State, spoken: Spoken) -> None:
    documents = document_names(state)
    for claim in spoken.raised:
        parts, cited = claim.parts, citations(claim.text, documents)
        parts |= {TYPE.name: word_of(parts, TYPE), LEVEL.name: word_of(parts, LEVEL)}
        parts["Round"] = str(spoken.line["round"])
        if parts[TYPE.name] == "evidence" and not cited and says_nothing(parts.get(SOURCE.name, "")):
            parts[TYPE.name] = "inference"
            claim.flag("no_source")
        if not all(cited):
            claim.flag("unverified")
        elif cited and claim.file not in ("", *cited) and "quote_ambiguous" not in claim.flags:
            claim.flag("quote_elsewhere")
    for answer in (answer for answer in spoken.reply.answers if answer.status):
        claim = state.point(answer.point)
        claim.state = "open"  # one member's word does not settle it
        if answer.status == DISAGREE.word and not has_evidence(answer.text, documents):
            claim.flag("no_evidence")
        if answer.status == AGREE.word and not adds_something(answer.text):
            claim.flag("bare_agreement")
        if not all(citations(answer.text, documents)):
            claim.flag("unverified_answer")


def settle_claims(state: State, *, raised_by: int = 0, last: bool = False) -> None:
    """Settles each claim that all have answered, or that some have if it is from round `raised_by`.

    One that nobody answered is put again, until the `last` settling.
    """
    now = memo(state)
    names = speakers(now["team"])
    for claim in open_claims(state):
        due = last or (votes(claim) and int(claim.parts["Round"]) <= raised_by)
        if owing(claim, names) and not due:
            continue
        claim.state = standing(claim, names)
        now["ledger"][claim.id] = Settled(
            title=claim.title,
            member=claim.member,
            type=claim.parts[TYPE.name],
            level=claim.parts[LEVEL.name],
            standing=claim.state,
            proven=is_proven(claim),
        )


def is_proven(claim: Point) -> bool:
    sourced = claim.parts[TYPE.name] == "evidence" and not _UNSOURCED & {*claim.flags}
    return sourced and claim.parts[LEVEL.name] == "practical" and claim.state in ("agreed", "partly-agreed")


def shelvable(state: State) -> Callable[[Point], bool]:
    """A test for the points that may be shelved. The latest dissent stays, for the manager to weigh."""
    kept = [point.id for point in state.points if point.state == "contested"][-DISSENT_KEPT:]
    settled = ("agreed", "partly-agreed", "contested", "unanswered", OVER_LIMIT, "superseded")
    return lambda point: point.state in settled and point.id not in kept
