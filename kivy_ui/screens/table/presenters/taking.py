"""Taking a tile: by an exchange, or by saying which one is really held."""

from msgspec.structs import replace

from companion.i18n import _
from companion.rules import events as e
from companion.rules.state import State
from companion.rules.tiles import HILDA, TILES, in_tile_order
from companion.words.names import seat_name
from kivy_ui.intents import Back, Home, Open, in_order, play, tell
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.table.places import HoldPicker, NumbersScreen, OtherTilePicker
from kivy_ui.view import View


def owes_a_choice(view: View, seat: int) -> bool:
    return view.playing and view.state.player(seat).owes


def take(state: State, seat: int, tile: str, *before: e.Event) -> Intent:
    return tell(*before, e.Exchange(seat, tile), then=in_order(Home(), _ask_for_numbers(state, seat, tile)))


def not_on_offer(state: State, seat: int) -> list[str]:
    return [tile for tile in TILES if tile not in state.offer and tile != state.player(seat).tile]


def take_other(state: State, place: OtherTilePicker, tapped: str) -> Intent:
    """An exchange for a tile that the app has in the box, or with a player whose own exchange went untold."""
    if not place.tile:
        if state.holder(tapped):
            return Open(replace(place, tile=tapped))
        return take(state, place.seat, tapped, e.Offer(in_tile_order({*state.offer, tapped})))
    holder = state.holder(place.tile)
    assert holder, "the screen closes once nobody holds it"
    untold = e.Exchange(holder, tapped) if state.player(holder).owes else e.Hold(holder, tapped)
    return take(state, place.seat, place.tile, untold)


def hold(state: State, place: HoldPicker, tile: str) -> Intent:
    other = state.holder(tile)
    moved_on_too = Open(HoldPicker(other, place.from_fix)) if other and other != place.seat else None
    leave = Back() if place.from_fix else Home()
    then = in_order(leave, moved_on_too, _ask_for_numbers(state, place.seat, tile))
    return play(e.Hold(place.seat, tile, "moon" if place.moon else "sun", place.asleep), then=then)


def whereabouts(state: State, tile: str) -> str:
    if holder := state.holder(tile):
        return seat_name(state, holder)
    return _("On offer") if tile in state.offer else _("In the box")


def _ask_for_numbers(state: State, seat: int, tile: str) -> Intent | None:
    return Open(NumbersScreen(seat)) if tile == HILDA and not state.board else None
