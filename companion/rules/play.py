"""Rolls, and the life of a tile: use, then flip or exchange."""

from msgspec.structs import replace

from companion.rules import board, robber, turns
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.state import OpenRoll, State
from companion.rules.tiles import DIGUR, GREGOR, HILDA, THOROLF, TILES, answers_rolls, in_tile_order


def total_of(event: e.Thrown) -> int:
    if event.dice is None:
        if event.total is None:
            raise Refusal("no_dice")
        return event.total
    if event.total not in (None, sum(event.dice)):
        raise Refusal("total_disagrees", total=event.total, sum=sum(event.dice))
    return sum(event.dice)


def open_roll(state: State) -> OpenRoll:
    if not state.roll:
        raise Refusal("no_roll_yet")
    return state.roll


def roll(state: State, event: e.Roll) -> State:
    total = total_of(event)
    turn = turns.next_rolling_turn(state, event.seat)
    state = replace(
        state,
        turn=turn,
        rolled=True,
        roll=OpenRoll(total, event.dice, turn, board.harvest(state, total)),
        tally=(*state.tally[: total - 2], state.tally[total - 2] + 1, *state.tally[total - 1 :]),
        turn_unsure=state.turn_unsure and _has_a_sleeping_caller(state, turn),
        ended=False,
        winner=None,
        final_points=None,
    )
    if total == 7:
        state = robber.after_a_seven(state)
    return catch_seven(state, state.holder(THOROLF))


def _has_a_sleeping_caller(state: State, turn: int) -> bool:
    holders = (seat for seat in state.seats if answers_rolls(state.player(seat).tile))
    return any(state.player(seat).fresh and not turns.is_awake(state, seat, turn) for seat in holders)


def catch_seven(state: State, seat: int | None) -> State:
    """Use this seat's Thorolf on an open 7, if he can answer it."""
    thrown = state.roll
    if not seat or not thrown or thrown.total != 7 or thrown.thorolf or state.player(seat).tile != THOROLF:
        return state
    if not turns.is_ready(state, seat, thrown.turn):
        return state
    return _spend(state, seat, thrown.turn).with_roll(thorolf=seat)


def why_not_now(state: State, seat: int) -> str | None:
    """The refusal code that timing gives a use by this seat, if any."""
    tile = state.player(seat).tile
    if tile == THOROLF:
        return "thorolf_acts_alone"
    if tile == HILDA:
        if not state.roll or state.roll.total == 7:
            return "hilda_needs_a_roll"
        if state.roll.hilda:
            return "already_used"
        turn = state.roll.turn
    elif (own := turns.turn_for_use(state, seat)) is None:
        return "roll_first" if turns.current_seat(state) == seat else "not_your_turn"
    else:
        turn = own
    if turns.is_awake(state, seat, turn):
        return None
    return "asleep" if state.player(seat).fresh else "already_used"


def why_not_before_roll(state: State, seat: int) -> str | None:
    """The refusal code for a use that begins the seat's turn, if any."""
    tile, turn = TILES[state.player(seat).tile], turns.next_rolling_turn(state)
    if not tile.may_precede_roll:
        return "not_before_roll"
    if turns.seat_of(state, turn) != seat:
        return "not_your_turn"
    if turns.is_awake(state, seat, turn):
        return None
    return "asleep" if state.player(seat).fresh else "already_used"


def can_use(state: State, seat: int) -> bool:
    return not state.player(seat).owes and why_not_now(state, seat) is None


def use(state: State, event: e.Use) -> State:
    seat, tile = event.seat, state.player(event.seat).tile
    if state.player(seat).owes:
        raise Refusal("owes", seat=seat, tile=tile)
    if answers_rolls(tile) and event.earlier and state.roll:
        return _spend(state, seat, max(0, state.roll.turn - turns.turns_per_roll(state)))
    if answers_rolls(tile):
        return _spend(state, seat, state.roll.turn if state.roll else state.turn).with_roll(**{tile: seat})
    on_time = why_not_now(state, seat) is None
    if on_time and (turn := turns.turn_for_use(state, seat)) != state.turn:
        state = replace(state, turn=turn, rolled=False)
    or_used_in = turns.own_turn_before(state, seat, state.turn) if event.or_last_turn else 0
    if tile == DIGUR:
        state = _chase_robber(state, on_time, or_used_in)
    if tile == GREGOR and state.player(seat).knights:
        state = board.with_knights(state, seat, state.player(seat).knights - 1)
    return _spend(state, seat, state.turn, or_used_in)


def _chase_robber(state: State, on_time: bool, or_in_turn: int) -> State:
    """Digur's effect. After a late use the robber may have moved again, so his place is a question."""
    desert = board.first_desert(state.board.lands) if state.board and on_time else None
    has_a_place = on_time and (desert is not None or not state.board)
    state = robber.chased_by_digur(state, or_in_turn) if has_a_place else robber.lost(state)
    return state.with_board(robber=desert, robber_known=desert is not None)


def as_taken_earlier(state: State, seat: int) -> State:
    """The state if the seat's last use was really in its turn before."""
    return catch_seven(state.with_player(seat, used_in=state.player(seat).or_used_in, or_used_in=0), seat)


def before_taking(state: State, seat: int, tile: str) -> State:
    """Forget the robber's place for Hilda's new holder: with no board, a Knight is only told on her card."""
    old = state.player(seat)
    has_just_chased_him = old.tile == DIGUR and old.owes
    if tile != HILDA or old.tile == HILDA or state.board or has_just_chased_him:
        return state
    return state if turns.is_in_first_round(state) else robber.lost(state)


def flip(state: State, event: e.Flip) -> State:
    _require_used(state, event.seat)
    if state.player(event.seat).moon:
        raise Refusal("moon_must_exchange", seat=event.seat, tile=state.player(event.seat).tile)
    return catch_seven(state.with_player(event.seat, moon=True, owes=False, fresh=False), event.seat)


def exchange(state: State, event: e.Exchange) -> State:
    _require_used(state, event.seat)
    if event.take not in state.offer:
        raise Refusal("not_on_offer", given=event.take, choices=state.offer)
    state = replace(
        before_taking(state, event.seat, event.take),
        offer=in_tile_order({*state.offer, state.player(event.seat).tile} - {event.take}),
        turn_unsure=state.turn_unsure or (answers_rolls(event.take) and not turns.needs_rolls(state)),
    ).with_player(event.seat, tile=event.take, moon=False, owes=False, fresh=True)
    return catch_seven(state, event.seat)


def decline(state: State, event: e.Decline) -> State:
    open_roll(state)
    if state.holder(HILDA) != event.seat:
        raise Refusal("not_hildas_holder", seat=event.seat)
    return state.with_roll(declined=True)


def produced(state: State, event: e.Produced) -> State:
    total = open_roll(state).total
    learned = state.player(event.seat).numbers | {total}
    state = robber.collected(state.with_numbers(event.seat, learned - {7}), event.seat, total)
    return state.with_roll(declined=True) if state.holder(HILDA) == event.seat else state


def set_numbers(state: State, event: e.Numbers) -> State:
    return state.with_numbers(event.seat, frozenset(event.numbers))


def end_turn(state: State, event: e.EndTurn) -> State:
    return replace(state, turn=state.turn + 1, rolled=False)


def end(state: State, event: e.End) -> State:
    points = event.points if are_final_points(state, event.points) else None
    return replace(state, ended=True, winner=event.winner, final_points=points)


def are_final_points(state: State, points: tuple[int | None, ...] | None) -> bool:
    """Whether these are points for each seat."""
    return (
        points is not None
        and len(points) == len(state.players)
        and all(count is not None and 0 <= count <= e.MOST_POINTS for count in points)
    )


def _spend(state: State, seat: int, turn: int, or_turn: int = 0) -> State:
    player = state.player(seat)
    uses = player.uses | {player.tile: player.uses.get(player.tile, 0) + 1}
    return state.with_player(seat, owes=True, used_in=turn, or_used_in=or_turn, uses=uses)


def _require_used(state: State, seat: int) -> None:
    if not state.player(seat).owes:
        raise Refusal("not_used", seat=seat, tile=state.player(seat).tile)
