"""Whose turn each turn number is, and when a tile wakes."""

from companion.rules.state import State
from companion.rules.tiles import TILES, answers_rolls


def turns_per_roll(state: State) -> int:
    return 2 if len(state.players) >= 5 and state.five_six == "paired" else 1


def is_paired(state: State, turn: int) -> bool:
    return turn % 2 == 0 and turns_per_roll(state) == 2


def rolls_before(state: State, turn: int) -> int:
    """How many rollers came before the one that this turn belongs with."""
    return (turn - 1) // turns_per_roll(state)


def seat_of(state: State, turn: int) -> int:
    rollers, paired = divmod(turn - 1, turns_per_roll(state))
    return (rollers + 3 * paired) % len(state.players) + 1


def current_seat(state: State) -> int:
    return seat_of(state, state.turn)


def awaits_roll(state: State) -> bool:
    return not state.rolled and not is_paired(state, state.turn)


def next_rolling_turn(state: State, seat: int | None = None) -> int:
    """The nearest turn that still awaits a roll: anyone's, or that seat's."""
    rollers = rolls_before(state, state.turn) + (not awaits_roll(state))
    if seat is not None:
        rollers += (seat - 1 - rollers) % len(state.players)
    return rollers * turns_per_roll(state) + 1


def latest_rolling_turn(state: State, seat: int) -> int | None:
    """The seat's turn as the roller, now or most recently."""
    rollers = rolls_before(state, state.turn)
    rollers -= (rollers - (seat - 1)) % len(state.players)
    return rollers * turns_per_roll(state) + 1 if rollers >= 0 else None


def is_on_turn(state: State, seat: int) -> bool:
    """Whether it may be the seat's turn. A paired turn follows its roll with no tap, so it may have begun."""
    partner_may_act = state.rolled and is_paired(state, state.turn + 1)
    return seat == current_seat(state) or (partner_may_act and seat == seat_of(state, state.turn + 1))


def is_next_to_roll(state: State, seat: int) -> bool:
    return seat == seat_of(state, next_rolling_turn(state))


def passed_turn(state: State, seat: int) -> int | None:
    """The seat's turn with the open roll, if the paired player or the next roller has begun theirs."""
    if not state.roll or state.rolled:
        return None
    passed = range(state.roll.turn, state.turn)
    if len(passed) > turns_per_roll(state):
        return None
    return next((turn for turn in passed if seat_of(state, turn) == seat), None)


def own_turn_before(state: State, seat: int, turn: int) -> int:
    """The seat's last turn before this one, as the roller or the paired player. 0 if it had none."""
    return next((earlier for earlier in range(turn - 1, 0, -1) if seat_of(state, earlier) == seat), 0)


def is_in_first_round(state: State) -> bool:
    return rolls_before(state, state.turn) < len(state.players)


def is_awake(state: State, seat: int, turn: int) -> bool:
    player = state.player(seat)
    if player.fresh and state.new_helper_wakes == "own_turn":
        if turn - player.used_in >= len(state.players) * turns_per_roll(state):  # a whole round has passed
            return True
        return any(seat_of(state, passed) == seat for passed in range(player.used_in + 1, turn + 1))
    return turn > player.used_in


def is_ready(state: State, seat: int, turn: int) -> bool:
    return not state.player(seat).owes and is_awake(state, seat, turn)


def turn_for_use(state: State, seat: int) -> int | None:
    """The turn in which the seat could use an own-turn tile now, were it ready: this one or one to begin."""
    early = _may_use_before_roll(state, seat)
    if current_seat(state) == seat:
        return state.turn if early or not awaits_roll(state) else None
    if awaits_roll(state):
        return None
    if is_paired(state, state.turn + 1) and seat_of(state, state.turn + 1) == seat:
        return state.turn + 1
    if early and seat_of(state, upcoming := next_rolling_turn(state)) == seat:
        return upcoming
    return None


def seats_near_their_turn(state: State) -> list[int]:
    """The only seats to which `turn_for_use` can give a turn, found quickly."""
    seats = [current_seat(state)]
    if awaits_roll(state):
        return seats
    if is_paired(state, state.turn + 1):
        seats.append(seat_of(state, state.turn + 1))
    upcoming = seat_of(state, next_rolling_turn(state))
    return [*seats, upcoming] if _may_use_before_roll(state, upcoming) else seats


def _may_use_before_roll(state: State, seat: int) -> bool:
    return TILES[state.player(seat).tile].when == "before_or_after_roll"


def needs_rolls(state: State) -> bool:
    """Whether somebody holds a tile that answers rolls."""
    return any(answers_rolls(player.tile) for player in state.players)
