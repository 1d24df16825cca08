"""The events that a tap on Use stands for: a use now, before the roll, or in the holder's last turn."""

from itertools import islice

from msgspec.structs import replace

from companion.play.late_taps import dating
from companion.rules import events as e
from companion.rules import play, turns
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import DIGUR, HILDA, THOROLF, answers_rolls


def using(head: Step, seat: int, has_lapsed: bool) -> list[e.Event]:
    """A use as of now. Where rolls may have lapsed, it also shows whose turn it is."""
    state = head.state
    if play.can_use(state, seat):
        return _or_last_turn(head, [], e.Use(seat))
    if can_begin_turn(state, seat):
        return _or_last_turn(head, [], e.Use(seat, before_roll=True))
    if has_lapsed and turns.is_awake(state, seat, state.turn):
        return _in_a_new_turn(head, seat)
    return [e.Use(seat)]


def _or_last_turn(head: Step, before: list[e.Event], use: e.Use) -> list[e.Event]:
    """The gesture, with its use marked if the tile could have been used in the seat's turn before too."""
    seat, state = use.seat, head.state
    used = dating.tried(head, [*before, use])
    if not used or answers_rolls(state.player(seat).tile):
        return [*before, use]
    last_turn = turns.own_turn_before(state, seat, used.state.player(seat).used_in)
    moments = (moment.state for moment in islice(head.moments(), len(state.players) + 2))
    then = next((moment for moment in moments if moment.turn <= last_turn), state)
    player = state.player(seat)
    earliest = state.with_player(seat, used_in=player.or_used_in or player.used_in)  # that may be late too
    had_it = turns.is_awake(earliest, seat, last_turn) and (
        then.player(seat).tile == player.tile or player.or_used_in > 0
    )
    had_no_use = state.player(seat).tile == DIGUR and then.robber.is_on_the_desert
    return [*before, replace(use, or_last_turn=bool(last_turn) and had_it and not had_no_use)]


def can_begin_turn(state: State, seat: int) -> bool:
    """Whether the seat rolls next, and may use its tile before that."""
    return not state.player(seat).owes and play.why_not_before_roll(state, seat) is None


def using_in_last_turn(head: Step, seat: int) -> e.Use | None:
    """A use in the seat's last turn, if the seat has held this tile since then and could use it."""
    state = head.state
    if state.player(seat).owes or answers_rolls(state.player(seat).tile):
        return None
    if turn := turns.passed_turn(state, seat):
        return e.Use(seat, turn_passed=True) if turns.is_ready(state, seat, turn) else None
    rolls = dating.rolls_since_usable(head, seat)
    return e.Use(seat, rolls_ago=rolls) if rolls else None


def using_late(head: Step, seat: int, has_lapsed: bool) -> list[e.Event]:
    """A use that cannot be now: in the holder's last turn if it can have been there, and otherwise anyway."""
    state = head.state
    if has_lapsed:
        return _in_a_new_turn(head, seat)
    if use := using_in_last_turn(head, seat):
        return [use]
    if state.player(seat).tile == HILDA and (calls := dating.unanswered_calls(head)):
        return [e.Use(seat, rolls_ago=calls[0][0])]
    # Hilda cannot have answered an open 7, nor Thorolf another total, so that was an earlier roll.
    wrong_tile = state.roll and (HILDA if state.roll.total == 7 else THOROLF)
    return [e.Use(seat, anyway=True, earlier=state.player(seat).tile == wrong_tile)]


def _in_a_new_turn(head: Step, seat: int) -> list[e.Event]:
    return _or_last_turn(head, [e.Turn(seat, "unentered")], e.Use(seat, anyway=True))
