"""From one state to the next."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.rules import board, fixes, play, robber, turns
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.tiles import answers_rolls

_EFFECTS: dict[type[e.Event], Callable[[State, Any], State]] = {
    e.Roll: play.roll,
    e.Use: play.use,
    e.Flip: play.flip,
    e.Exchange: play.exchange,
    e.Decline: play.decline,
    e.Produced: play.produced,
    e.Numbers: play.set_numbers,
    e.Blocked: robber.block,
    e.Pirate: robber.move_pirate,
    e.Wake: fixes.wake,
    e.InTime: fixes.confirm_date,
    e.EndTurn: play.end_turn,
    e.End: play.end,
    e.Turn: fixes.set_turn,
    e.Hold: fixes.hold,
    e.Offer: fixes.set_offer,
    e.Rename: fixes.rename,
    e.Options: fixes.set_options,
    e.LayBoard: board.lay_board,
    e.DropBoard: board.drop_board,
    e.EditHex: board.edit_hex,
    e.FindHex: board.find_hex,
    e.TurnMap: board.turn_map,
    e.Build: board.build,
    e.Remove: board.remove,
    e.Robber: board.move_robber,
    e.Knights: board.set_knights,
    e.Points: board.set_points,
    e.LongestRoad: board.set_longest_road,
}


def apply(state: State, event: e.Event, *, stored: bool = False) -> State:
    """The state after the event, or a Refusal.

    Timing is not judged again for a stored event, so that a saved game outlives a fix to the rules.
    """
    if isinstance(event, e.Start):
        raise Refusal("second_start")
    seat = e.seat_named(event)
    if seat is not None and seat not in state.seats:
        raise Refusal("no_such_seat", given=seat, most=len(state.players))
    if isinstance(event, e.Use) and event.before_roll:
        return _use_before_roll(state, event, stored)
    if isinstance(event, e.Use) and event.turn_passed and (turn := turns.passed_turn(state, event.seat)):
        return _use_in_passed_turn(state, event, turn, stored)
    after = _EFFECTS[type(event)](state, event)
    if isinstance(event, e.End) and event.points and not after.final_points and not stored:
        raise Refusal("final_points", players=len(state.players), most=e.MOST_POINTS)
    timed = isinstance(event, e.Use) and not event.anyway and not stored
    if timed and seat and (code := play.why_not_now(state, seat)):
        raise Refusal(code, seat=seat, tile=state.player(seat).tile)
    return after


def _use_in_passed_turn(state: State, event: e.Use, turn: int, stored: bool) -> State:
    seat, player = event.seat, state.player(event.seat)
    if not (event.anyway or stored or turns.is_awake(state, seat, turn)):
        raise Refusal("asleep" if player.fresh else "already_used", seat=seat, tile=player.tile)
    used = play.use(state, event)
    if answers_rolls(player.tile):
        return used
    return replace(used.with_player(seat, used_in=turn), turn=state.turn, rolled=state.rolled)


def _use_before_roll(state: State, event: e.Use, stored: bool) -> State:
    seat = event.seat
    if not (event.anyway or stored) and (code := play.why_not_before_roll(state, seat)):
        raise Refusal(code, seat=seat, tile=state.player(seat).tile)
    begun = replace(state, turn=turns.next_rolling_turn(state, seat), rolled=False)
    return play.use(begun, event)
