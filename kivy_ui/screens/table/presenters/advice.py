"""What a helper can do for its holder right now, as exactly as the board allows."""

from companion.i18n import _
from companion.rules import board, robber, turns
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import DIGUR, HILDA, KAJA, RYAN, THOROLF, TILES, answers_rolls
from companion.words.names import RESOURCES, cards, seat_name
from kivy_ui.screens.table.presenters.seven import is_being_settled


def advice(state: State, seat: int) -> str | None:
    """What there is to say beyond the tile's own words."""
    turn = turns.turn_for_use(state, seat)
    if TILES[state.player(seat).tile].paired_note and turn and turns.is_paired(state, turn):
        return _("Agree beforehand whether player 2 may do this.")
    if not turns.is_on_turn(state, seat):  # no order before their turn has come
        return _for_digurs_turn(state, seat)
    return _from_the_board(state, seat)


def what_to_do(head: Step, seat: int) -> str:
    """What the seat does with the cards and pieces, for the tile that it has just used."""
    tile = head.state.player(seat).tile
    if tile == HILDA:
        return _("Take any 1 resource from the bank.")
    if tile == THOROLF:
        return _("More than 7 cards: keep them all. Otherwise take any 1.")
    unused = next((step.state for step in head.story() if not step.state.player(seat).owes), head.state)
    return _from_the_board(unused, seat) or _(TILES[tile].gist)


def why_not_yet(head: Step, seat: int) -> str | None:
    """What must come first, for a tile whose use the app would accept now."""
    state = head.state
    if turns.current_seat(state) != seat:
        if turns.is_on_turn(state, seat):
            return _("After {name}'s turn").format(name=seat_name(state, turns.current_seat(state)))
        return _("At the start of your turn") if turns.is_next_to_roll(state, seat) else None
    is_own_seven = state.roll is not None and state.roll.turn == state.turn and is_being_settled(head)
    return (
        _("After the 7 is settled") if is_own_seven and not answers_rolls(state.player(seat).tile) else None
    )


def why_nothing(state: State, seat: int) -> str | None:
    """Why the roll brought the seat nothing, if the app knows."""
    withheld = state.roll and state.roll.harvest and state.roll.harvest.blocked[seat - 1]
    if state.roll and not withheld and state.roll.total == robber.blocked_number(state, seat):
        return _("The robber is on your {total}.").format(total=state.roll.total)
    if not (state.roll and state.roll.harvest and state.board and board.has_built(state.board, seat)):
        return None
    if blocked := state.roll.harvest.blocked[seat - 1]:
        return _("The robber blocks your {cards}.").format(cards=cards(blocked))
    if state.roll.total in state.player(seat).numbers:
        return None
    return _("You have no building on {total}.").format(total=state.roll.total)


def why_useless(state: State, seat: int) -> str:
    tile = state.player(seat).tile
    if tile == DIGUR:
        return _("The robber is on the desert.")
    return _("Nobody is ahead of you.") if tile == RYAN else _("You have no played Knight.")


def _for_digurs_turn(state: State, seat: int) -> str | None:
    land = board.robbed_land(state.board) if state.board and board.is_robbed(state.board, seat) else None
    if not land or state.player(seat).tile != DIGUR:
        return None
    return _("The robber is on their {number}, and Digur can chase him off.").format(number=land.number)


def _from_the_board(state: State, seat: int) -> str | None:
    if not state.board:
        return None
    tile = state.player(seat).tile
    if tile == RYAN and (ahead := board.seats_ahead(state, seat)):
        names = ", ".join(seat_name(state, other) for other in ahead)
        return _("Look at the resources of a player with more points ({names}), and pick 1.").format(
            names=names
        )
    if tile not in (KAJA, DIGUR) or not (land := board.robbed_land(state.board)):
        return None
    resource = board.RESOURCES.get(land.terrain, "gold")
    take = (
        _("Take any 1 resource.")
        if resource == "gold"
        else _("Take 1 {resource}.").format(resource=_(RESOURCES[resource]))
    )
    if tile == KAJA:
        return take
    before_roll = turns.turn_for_use(state, seat) == turns.next_rolling_turn(state)
    if before_roll and board.is_robbed(state.board, seat):
        return (
            _("The robber is on your {number}: chase it off before you roll.").format(number=land.number)
            + f" {take}"
        )
    return _("Send the robber to the desert.") + f" {take}"
