"""What the app knows of the robber's place, with a board or without, and what it does not."""

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules.production import hexes_by_number
from companion.rules.state import RobberFacts, State

EVERY_NUMBER: frozenset[int] = frozenset(e.NUMBERS)


def possible_numbers(state: State) -> frozenset[int]:
    """The numbers that he may stand on, while his hex is not known. Empty once it is."""
    facts, board = state.robber, state.board
    if not (facts.is_on_the_desert and board):
        return facts.possible
    if board.robber is None:  # a Seafarers map with no desert starts him on a number
        return EVERY_NUMBER if state.seafarers else frozenset()
    return frozenset() if board.lands[board.robber].terrain == "desert" else EVERY_NUMBER


def numbers_of_seat(state: State, seat: int) -> frozenset[int]:
    """The seat's numbers: those that it has told, and those of its buildings."""
    told = state.player(seat).numbers
    return told.union(hexes_by_number(state.board, seat)) if state.board else told


def told_blocked(state: State, seat: int) -> int | None:
    """The number that the seat has said he blocks."""
    return state.robber.blocks if state.robber.told_by == seat else None


def blocked_number(state: State, seat: int) -> int | None:
    """The seat's number that he is known to stand on."""
    if state.board and not possible_numbers(state):
        hexes = hexes_by_number(state.board, seat)
        return next((number for number, places in hexes.items() if state.board.robber in places), None)
    return told_blocked(state, seat)


def doubtful_numbers(state: State, seat: int) -> frozenset[int]:
    """The seat's numbers that he may block wholly, for all that the app knows."""
    possible = possible_numbers(state)
    if not possible or told_blocked(state, seat):
        return frozenset()
    spared = state.robber.spares if state.robber.told_by == seat else frozenset()
    hexes = hexes_by_number(state.board, seat) if state.board else {}
    on_two_hexes = {number for number, places in hexes.items() if len(places) > 1}
    return (possible & numbers_of_seat(state, seat)) - spared - on_two_hexes


def may_have_come_after_the_roll(state: State) -> bool:
    return state.roll is not None and state.roll.is_robber_late


def last_hex(state: State) -> e.Hex | None:
    """Where he stands on the board, or last stood."""
    if not state.board:
        return None
    place = state.board.robber or state.robber.last_hex
    return place if place in state.board.lands else None


def lost(state: State) -> State:
    """The state in which he may be anywhere."""
    return replace(state, robber=_anywhere(state))


def after_a_seven(state: State) -> State:
    """The state in which he may be anywhere. What was known is kept, in case the pirate moved instead."""
    before = replace(state.robber, last_hex=state.board and state.board.robber, before_the_seven=None)
    state = replace(state, robber=replace(_anywhere(state), before_the_seven=before))
    return state.with_board(robber=None, robber_known=False)


def placed(state: State, place: e.Hex, *, is_desert: bool) -> State:
    """Put him on this hex.

    Unless a Knight has just moved him, he may have been there for the open roll too.
    """
    if possible_numbers(state) or not (state.roll and state.roll.has_a_knight):
        state = state.with_roll(robber_told=place, is_robber_late=not possible_numbers(state))
    facts = RobberFacts(is_on_the_desert=is_desert, moved_in=state.turn)
    return replace(state, robber=facts).with_board(robber=place, robber_known=True)


def chased_by_digur(state: State, or_in_turn: int) -> State:
    """Put him on the desert, unless Digur may have acted in an earlier turn, and he has moved since."""
    if not or_in_turn or state.robber.moved_in <= or_in_turn or state.robber.is_on_the_desert:
        return replace(state, robber=RobberFacts(moved_in=state.turn))
    facts = replace(state.robber, possible=_where_he_is(state), blocks=None, before_the_seven=None)
    return replace(state, robber=replace(facts, last_hex=last_hex(state)))


def without_the_board(state: State) -> State:
    """Keep the number of his hex, which is all that is of use once the board goes."""
    if possible_numbers(state) == state.robber.possible != frozenset():
        return state
    possible = _where_he_is(state)
    return replace(state, robber=replace(state.robber, possible=possible, is_on_the_desert=not possible))


def with_a_new_board(state: State) -> State:
    """Start him on a new board's desert, which is only sure if he has never left it."""
    return state if state.robber.is_on_the_desert or state.robber.possible else lost(state)


def collected(state: State, seat: int, total: int) -> State:
    """Note that the seat collected on the open roll, so he does not block it, unless he came afterwards."""
    facts = state.robber
    if total not in facts.possible or (facts.blocks == total and may_have_come_after_the_roll(state)):
        return state
    spares = facts.spares if facts.told_by == seat else frozenset()
    return replace(state, robber=replace(facts, told_by=seat, blocks=None, spares=spares | {total}))


def block(state: State, event: e.Blocked) -> State:
    """Note which of a seat's numbers he blocks, or that he blocks none."""
    facts = replace(_anywhere(state), told_by=event.seat, before_the_seven=state.robber.before_the_seven)
    possible = possible_numbers(state)
    if event.number:
        facts = replace(facts, possible=frozenset({event.number}), blocks=event.number)
    else:
        facts = replace(facts, spares=numbers_of_seat(state, event.seat))
    is_an_answer = possible and not told_blocked(state, event.seat)
    if is_an_answer:  # he has not moved again
        facts = replace(facts, moved_in=state.robber.moved_in)
    state = replace(state, robber=facts).with_roll(is_robber_late=not is_an_answer)
    return state.with_board(robber=None, robber_known=False)


def move_pirate(state: State, event: e.Pirate) -> State:
    """Put the robber back where he was before the last 7, which moved the pirate."""
    before = state.robber.before_the_seven
    if not before:
        return state
    stood_on = before.last_hex if state.board and before.last_hex in state.board.lands else None
    if stood_on or not before.possible:
        state = state.with_board(robber=stood_on, robber_known=True)
    return replace(state, robber=replace(before, last_hex=last_hex(state)))


def _anywhere(state: State) -> RobberFacts:
    return RobberFacts(False, EVERY_NUMBER, moved_in=state.turn, last_hex=last_hex(state))


def _where_he_is(state: State) -> frozenset[int]:
    """The numbers that he may stand on, or the number of his hex if that is known."""
    if possible := possible_numbers(state):
        return possible
    land = state.board.lands[state.board.robber] if state.board and state.board.robber else None
    return frozenset({land.number} if land and land.number else ())
