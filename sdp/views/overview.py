"""What a page needs beside the status: the words of a language, the versions, and the moves that are open."""

from typing import TypedDict

from sdp.engine.undo import last_try
from sdp.handoff import templates
from sdp.messages import LANGUAGES
from sdp.model.state import State
from sdp.views.next_step import has_work_to_apply
from sdp.workspace.history import whole_stage
from sdp.workspace.transaction import Transaction


class GateMoves(TypedDict):
    """What the open gate allows beside abandoning."""

    needs_pick: bool
    again: bool
    extends: bool
    back_to: list[str]


class Overview(TypedDict):
    brief: str
    criteria: str
    constraints: list[str]
    versions: list[int]  # those that led to the present one
    raised_in: dict[str, int]  # by point, the version in which its quote was found
    yours: list[str]  # the points that wait for the person's own answer
    gate_stages: dict[str, str]  # by gate, the stage that it ends
    decided: int  # how many decisions are on record
    can_undo: bool
    can_apply: bool
    moves: GateMoves | None
    words: dict[str, dict[str, str]]  # `flags`, `tables` and `rules`, by name


def overview(txn: Transaction, lang: str) -> Overview:
    state = txn.state
    lang = lang if lang in LANGUAGES else state.settings["lang"]
    words = templates.words(lang, state.flow)
    return Overview(
        brief=state.brief,
        criteria=state.options.get("criteria", ""),
        constraints=list(state.constraints),
        versions=[version.number for version in state.lineage],
        raised_in={point.id: point.version for point in state.points if point.file},
        yours=[id for ask in state.open_asks if ask.by == "person" for id in ask.must_answer],
        gate_stages={rule.id: rule.stage for rule in txn.flow.gates},
        decided=len(whole_stage(txn).decisions),
        can_undo=bool(state.undo or last_try(state)),
        can_apply=has_work_to_apply(state),
        moves=_moves(txn, state),
        words={
            "flags": dict(words["flags"]),
            "tables": dict(words["tables"]),
            "rules": dict(words.get("rules", {})),
        },
    )


def _moves(txn: Transaction, state: State) -> GateMoves | None:
    if not state.open_gate:
        return None
    rule = txn.flow.gate(state.open_gate.id)
    return GateMoves(
        needs_pick=rule.picks is not None,
        again=not rule.why_not_again(state),
        extends=rule.extends,
        back_to=[*txn.flow.before(state.stage), state.stage] if len(txn.flow.stages) > 1 else [],
    )
