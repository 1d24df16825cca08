"""What each seat can do or owes, by the state. Whether a call takes the screen is decided in `calls`."""

from typing import Literal, NamedTuple

from companion.rules import board, play, turns
from companion.rules.state import State
from companion.rules.tiles import DIGUR, GREGOR, HILDA, RYAN, THOROLF

Kind = Literal[
    "thorolf", "hilda", "must_exchange", "flip_or_exchange", "own_turn", "up_next", "hilda_if_blocked"
]
_URGENCY = {
    "thorolf": 0,
    "hilda": 1,
    "must_exchange": 2,
    "flip_or_exchange": 2,
    "own_turn": 3,
    "up_next": 4,
    "hilda_if_blocked": 5,
}


class Prompt(NamedTuple):
    kind: Kind
    seat: int


def prompts(state: State) -> list[Prompt]:
    if state.ended:
        return []
    near = turns.seats_near_their_turn(state)
    due = [
        Prompt(kind, seat)
        for seat, player in enumerate(state.players, 1)
        if seat in near or player.owes or player.tile == HILDA  # nobody else can be due
        for kind in _due(state, seat)
    ]
    return sorted(due, key=lambda prompt: (_URGENCY[prompt.kind], prompt.seat))


def owed(state: State, seat: int) -> Literal["must_exchange", "flip_or_exchange"] | None:
    player = state.player(seat)
    if not player.owes:
        return None
    return "must_exchange" if player.moon else "flip_or_exchange"


def is_useless(state: State, seat: int) -> bool:
    """Whether the board shows that the seat's tile can do nothing now. It may be used all the same."""
    if not state.board:
        return False
    player = state.player(seat)
    if player.tile == DIGUR:
        land = board.robbed_land(state.board)
        return land.terrain == "desert" if land else state.board.robber_known
    if player.tile == RYAN:
        return board.has_built(state.board, seat) and not board.seats_ahead(state, seat)
    return player.tile == GREGOR and not player.knights


def _due(state: State, seat: int) -> list[Kind]:
    tile = state.player(seat).tile
    if debt := owed(state, seat):
        seven = tile == THOROLF and state.roll and state.roll.total == 7 and state.roll.thorolf == seat
        return ["thorolf", debt] if seven else [debt]
    if play.why_not_now(state, seat) or is_useless(state, seat):
        return []
    if tile == HILDA:
        return _hilda(state, seat)
    return ["own_turn" if turns.current_seat(state) == seat else "up_next"]


def _hilda(state: State, seat: int) -> list[Kind]:
    thrown = play.open_roll(state)
    if thrown.declined:
        return []
    learned = thrown.total in state.player(seat).numbers
    if not (harvest := thrown.harvest):
        return ["hilda_if_blocked" if learned else "hilda"]
    # A learned number may stand for a building that was never entered, and the robber may be on that one.
    if harvest.gains[seat - 1] or (learned and not harvest.robber_hit):
        return [] if harvest.robber_known else ["hilda_if_blocked"]
    return ["hilda"]
