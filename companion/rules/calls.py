"""The verdict on the open roll: a call is due, is unsure, or cannot apply. Only the last is silent."""

from typing import Literal, NamedTuple

from companion.rules import board, play, robber, turns
from companion.rules import events as e
from companion.rules.state import State
from companion.rules.tiles import HILDA, THOROLF, answers_rolls

# The fact that an unsure call lacks:
Missing = Literal[
    "robber",  # where he is
    "knight",  # whether he came to this number before the roll, or after
    "numbers",  # which totals pay the seat
    "token",  # the number of a hex that the seat has built on
    "kept",  # whether the seat kept this tile after its last use
    "taken",  # whether the seat took this tile from the offer, after using another
    "turn",  # whether the seat took this tile a turn before it said so
    "throw",  # what an earlier throw showed, and so whose turn this is
    "roller",  # who rolled, after rolls had lapsed
]


class Verdict(NamedTuple):
    """A call that must take the screen."""

    tile: str
    seat: int
    missing: Missing | None = None  # None: it is due


def verdict(state: State) -> Verdict | None:
    """The call that the open roll still makes. None if none can apply, or it has been answered."""
    if state.ended or not state.roll:
        return None
    tile = THOROLF if state.roll.total == 7 else HILDA
    seat = state.holder(tile)
    if not seat:
        return _if_taken(state, tile)
    if call := _as_held(state, tile, seat):
        return call
    player = state.player(seat)
    if player.owes and not player.moon and not is_answered(state):
        return _if(play.flip(state, e.Flip(seat)), Verdict(tile, seat, "kept"))
    if player.or_used_in and not player.owes:
        return _if(play.as_taken_earlier(state, seat), Verdict(tile, seat, "turn"))
    return None


def is_answered(state: State) -> bool:
    """Whether the open roll's helper has been used, or passed up."""
    thrown = play.open_roll(state)
    return bool(thrown.thorolf if thrown.total == 7 else thrown.hilda or thrown.declined)


def may_be_awake(state: State, seat: int) -> bool:
    """Whether the seat's sleeping Hilda or Thorolf would be awake, had it been taken a turn earlier."""
    player = state.player(seat)
    if player.owes or not (player.or_used_in and player.fresh and answers_rolls(player.tile)):
        return False
    return not turns.is_awake(state, seat, turns.next_rolling_turn(state))


def if_awake(state: State) -> Verdict | None:
    """The call that the open roll would make if its helper did not sleep."""
    seat = state.holder(THOROLF if state.roll and state.roll.total == 7 else HILDA)
    if not (seat and state.roll and state.player(seat).fresh) or state.player(seat).owes:
        return None
    return verdict(play.catch_seven(state.with_player(seat, used_in=0, fresh=False), seat))


def _if(supposed: State, unsure: Verdict) -> Verdict | None:
    """The unsure call, if the supposed state makes a call."""
    return unsure if _as_held(supposed, unsure.tile, unsure.seat) else None


def _if_taken(state: State, tile: str) -> Verdict | None:
    if tile not in state.offer or is_answered(state):
        return None
    for seat in filter(lambda seat: state.player(seat).owes, state.seats):
        player, supposed = state.player(seat), play.exchange(state, e.Exchange(seat, tile))
        if player.or_used_in and play.open_roll(state).turn > player.used_in:  # its date is in doubt too
            supposed = play.as_taken_earlier(supposed, seat)
        if call := _if(supposed, Verdict(tile, seat, "taken")):
            return call
    return None


def _as_held(state: State, tile: str, seat: int) -> Verdict | None:
    """The call, with the tiles exactly as the app has them."""
    thrown = play.open_roll(state)
    if tile == THOROLF:
        return Verdict(tile, seat) if thrown.thorolf == seat and state.player(seat).owes else None
    if thrown.declined or not play.can_use(state, seat):
        return None
    harvest = thrown.harvest
    only_hex = harvest and harvest.only_hex[seat - 1]
    if robber.told_blocked(state, seat) == thrown.total or (only_hex and only_hex == thrown.robber_told):
        return Verdict(tile, seat, "knight" if robber.may_have_come_after_the_roll(state) else None)
    # A learned number may stand for a building that was never entered, and the robber may be on that one.
    is_learned = thrown.total in state.player(seat).numbers and not (harvest and harvest.robber_hit)
    if not (is_learned or (harvest and harvest.gains[seat - 1])):
        return Verdict(tile, seat, _missing_from_the_map(state, seat))
    is_in_doubt = not thrown.is_robber_settled and thrown.total in robber.doubtful_numbers(state, seat)
    return Verdict(tile, seat, "robber") if is_in_doubt else None


def _missing_from_the_map(state: State, seat: int) -> Missing | None:
    if state.board and board.blank_hexes(state.board, seat):
        return "token"
    return None if robber.numbers_of_seat(state, seat) else "numbers"
