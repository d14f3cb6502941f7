"""📊 What a stage will cost each seat, in its mode and in the cheaper ones."""

from sdp.engine.flow import Flow, Planned
from sdp.model.points import REVIEWER
from sdp.model.settings import MODES
from sdp.model.state import State
from sdp.views.results.status import Estimate, ModeEstimate, SeatEstimate

_FRAME_CHARS = 3000  # the most that a handoff adds to the work and the points
_CHARS_A_TOKEN = 4
_PIECES_CHARS = 30_000  # a guess at what a handful of findings cite


def estimate(state: State, flow: Flow) -> Estimate | None:
    mine, *others = (_for_mode(state, flow, mode) for mode in MODES[MODES.index(state.mode) :])
    cheaper = [other for other in others if _other_model(state, other) < _other_model(state, mine)]
    return {**mine, "cheaper": cheaper} if mine["seats"] else None


def _other_model(state: State, estimate: ModeEstimate) -> int:
    """The pastes into the other model, whose quota is what the cheaper modes save."""
    others = (REVIEWER, *state.options.get("reviewers", ()))
    return sum(seat["pastes"] for seat in estimate["seats"] if seat["seat"] in others)


def _carried(state: State, planned: Planned) -> tuple[int, int, int]:
    """The chats that a step takes, and the characters and tokens of the work in each."""
    chars, tokens = (state.work.chars, state.work.tokens) if state.work else (0, 0)
    if planned.extent == "whole" or "chat_tokens" not in state.settings:
        return 1, chars, tokens
    if planned.extent == "shares" and state.reviewed:  # it holds only the change, as its handoffs show
        chars = max([0, *(handoff.chars - _FRAME_CHARS for handoff in state.open_handoffs)])
        return (
            max([1, *(len(state.family(task)) for task in state.tasks[:1])]),
            chars,
            chars // _CHARS_A_TOKEN,
        )
    chats = max(1, -(-tokens // state.settings["chat_tokens"]))
    if planned.extent == "shares":
        chats = max([chats, *(len(state.family(task)) for task in state.tasks[:1])])
        return chats, chars // chats, tokens // chats
    if chats == 1 and (planned.extent == "openings" or chars <= state.settings["whole_chars"]):
        return 1, chars, tokens
    shown = min(_PIECES_CHARS, chars, state.settings["chat_tokens"])
    return 1, shown, tokens * shown // chars


def _for_mode(state: State, flow: Flow, mode: str) -> ModeEstimate:
    seats: dict[str, SeatEstimate] = {}
    said = 0  # tokens of the replies so far, which later handoffs carry
    held = 0  # and of blind ones, which count once all of them are in
    for planned in flow.stage(state.stage).plan(state, mode):
        if not planned.blind:
            said, held = said + held, 0
        pool = str(state.settings.get(f"{planned.seat}_pool", ""))
        seat = seats.setdefault(
            planned.seat,
            SeatEstimate(seat=planned.seat, pool=pool, pastes=0, pastes_at_most=0, requests=0, tokens=0),
        )
        chats, chars, tokens = _carried(state, planned)
        parts = chats * -(-(chars + _FRAME_CHARS + said * _CHARS_A_TOKEN) // state.settings["max_chars"])
        seat["pastes_at_most"] += parts
        if planned.sure:
            seat["pastes"] += parts
            seat["requests"] += chats
            seat["tokens"] += chats * (tokens + _FRAME_CHARS // _CHARS_A_TOKEN + said + planned.reply_tokens)
            if planned.blind:
                held += chats * planned.reply_tokens
            else:
                said += planned.reply_tokens
            said = min(said, flow.most_carried or said)
    return {"mode": mode, "seats": list(seats.values())}
