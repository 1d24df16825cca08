"""Setting a game up, and catching up with what the table really did."""

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules import play, robber, turns
from companion.rules.refusal import Refusal
from companion.rules.state import Player, State
from companion.rules.tiles import THOROLF, TILES, answers_rolls, in_tile_order, starting_tiles


def start(event: e.Start) -> State:
    if event.format != e.FORMAT:
        raise Refusal("format", given=event.format, format=e.FORMAT)
    if len({seated.colour for seated in event.players}) < len(event.players):
        raise Refusal("colour_twice")
    players = tuple(
        Player(seated.name, seated.colour, tile)
        for seated, tile in zip(event.players, starting_tiles(len(event.players)), strict=True)
    )
    state = State(players, (), event.five_six, event.new_helper_wakes, event.target, event.seafarers is True)
    return set_offer(state, e.Offer(event.offer))


def set_offer(state: State, event: e.Offer) -> State:
    free = [tile for tile in TILES if not state.holder(tile)]
    for tile in event.offer:
        if tile not in free:
            raise Refusal("not_free", given=tile, choices=free)
    if len(set(event.offer)) < len(event.offer) or not event.offer:
        raise Refusal("offer_size", least=1, most=len(free))
    return replace(state, offer=in_tile_order(set(event.offer)))


def hold(state: State, event: e.Hold) -> State:
    """Give a seat this tile.

    The old tile goes to where the new one was: another player, the offer or the box.
    """
    if event.tile not in TILES:
        raise Refusal("unknown_tile", given=event.tile, choices=list(TILES))
    old, state = state.player(event.seat).tile, play.before_taking(state, event.seat, event.tile)
    if answers_rolls(event.tile) and not turns.needs_rolls(state):
        state = replace(state, turn_unsure=True)
    if event.tile in state.offer:
        state = replace(state, offer=in_tile_order({*state.offer, old} - {event.tile}))
    elif other := state.holder(event.tile):
        state = play.before_taking(state, other, old) if other != event.seat else state
        state = state.with_player(
            other, tile=old, moon=False, owes=False, used_in=0, or_used_in=0, fresh=False
        )
    return state.with_player(
        event.seat,
        tile=event.tile,
        moon=event.side == "moon",
        owes=False,
        used_in=state.turn if event.asleep else 0,
        or_used_in=state.player(event.seat).or_used_in if event.asleep and event.tile == old else 0,
        fresh=event.asleep and event.side == "sun",
    )


def wake(state: State, event: e.Wake) -> State:
    """Dates the seat's last use a turn earlier where that was in doubt, and otherwise long ago."""
    seat = event.seat
    if state.player(seat).owes:
        raise Refusal("owes", seat=seat, tile=state.player(seat).tile)
    if state.player(seat).or_used_in:
        return play.as_taken_earlier(state, seat)
    return play.catch_seven(state.with_player(seat, used_in=0, fresh=False), seat)


def confirm_date(state: State, event: e.InTime) -> State:
    return state.with_player(event.seat, or_used_in=0)


def rename(state: State, event: e.Rename) -> State:
    """Set a seat's name and colour. Whoever had the colour gets this seat's old one."""
    for seat in state.seats:
        if state.player(seat).colour == event.colour:
            state = state.with_player(seat, colour=state.player(event.seat).colour)
    return state.with_player(event.seat, name=event.name, colour=event.colour)


def set_options(state: State, event: e.Options) -> State:
    changed = replace(
        state, five_six=event.five_six, new_helper_wakes=event.new_helper_wakes, target=event.target
    )
    if isinstance(event.seafarers, bool):
        changed = replace(changed, seafarers=event.seafarers)
    if turns.turns_per_roll(changed) == turns.turns_per_roll(state):
        return changed

    def renumber(turn: int) -> int:
        return turn and turns.rolls_before(state, turn) * turns.turns_per_roll(changed) + 1

    return replace(
        changed,
        turn=renumber(state.turn),
        rolled=not turns.awaits_roll(state),
        players=tuple(
            replace(player, used_in=renumber(player.used_in), or_used_in=renumber(player.or_used_in))
            for player in state.players
        ),
        robber=replace(state.robber, moved_in=renumber(state.robber.moved_in)),
    ).with_roll(turn=renumber(state.roll.turn if state.roll else 0))


def set_turn(state: State, event: e.Turn) -> State:
    earlier = turns.latest_rolling_turn(state, event.seat) if event.back else None
    turn = earlier or turns.next_rolling_turn(state, event.seat)
    is_told_since = state.turn_unsure and state.robber.told_by is not None
    if not (earlier or is_told_since):  # a roll that was passed over may have been a 7
        state = robber.lost(state)
    state = replace(state, turn=turn, rolled=event.roll != "next", turn_unsure=False)
    if earlier:
        state = _date_back(state, event.seat)
    if event.roll == "last":
        return _claim_open_roll(state)
    return state.with_roll(declined=True) if event.roll == "unentered" else state


def claim_turn(state: State, seat: int, roll: e.TurnRoll) -> e.Turn:
    """Make it this seat's turn.

    It steps back by one roll at most, since one too many is likelier than many missed.
    """
    earlier = turns.latest_rolling_turn(state, seat)
    if earlier is None:
        return e.Turn(seat, roll)
    counted = turns.rolls_before(state, turns.next_rolling_turn(state))
    claimed = turns.rolls_before(state, earlier) + (roll != "next")
    return e.Turn(seat, roll, back=counted - claimed <= 1)


def _date_back(state: State, roller: int) -> State:
    """Move what was dated in a turn that never was to before it, so that it keeps no tile asleep."""
    latest = state.turn - (not state.rolled)
    for seat in state.seats:
        used_in = min(state.player(seat).used_in, state.turn if seat == roller else latest)
        state = state.with_player(seat, used_in=used_in)
    if not state.roll:
        return state
    rolled_in = state.turn if state.rolled else max(1, state.turn - turns.turns_per_roll(state))
    return state.with_roll(turn=min(state.roll.turn, rolled_in))


def _claim_open_roll(state: State) -> State:
    thrown = play.open_roll(state)
    for seat in filter(None, (thrown.hilda, thrown.thorolf)):
        state = state.with_player(seat, used_in=state.turn)
    return play.catch_seven(state.with_roll(turn=state.turn), state.holder(THOROLF))
