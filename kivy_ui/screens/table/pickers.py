"""Choosing a tile: in an exchange, or to catch up."""

from msgspec.structs import replace

from companion.i18n import _
from companion.rules.tiles import TILES
from companion.words.names import helper_name, seat_name
from kivy_ui.parts.buttons import ROW, side_switch
from kivy_ui.parts.dice import STRIP, number_strip
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import tile_cells, tile_choice
from kivy_ui.presenters.intents import Change
from kivy_ui.presenters.pickers import hold, take, whereabouts
from kivy_ui.presenters.places import ExchangePicker, HoldPicker
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene


def draw_exchange(scene: Scene, view: View, place: ExchangePicker) -> None:
    state, seat = view.state, place.seat
    title = _("{name}: exchange {tile} for…").format(
        name=seat_name(state, seat), tile=helper_name(state, seat)
    )
    strip, body = heading(scene, view, title).bottom(STRIP)
    note, body = body.bottom(22, 2)
    for cell, tile in zip(tile_cells(body, len(state.offer)), state.offer, strict=False):
        tile_choice(scene, cell, tile, take(state, seat, tile), _(TILES[tile].gist))
    if state.new_helper_wakes == "own_turn":
        wakes = _("The new helper wakes when your next turn begins.")
    else:
        wakes = _("The new helper wakes after this turn.")
    scene.text(note, wakes, 16, scene.theme.soft, align="centre")
    number_strip(scene, strip, view)


def draw_hold(scene: Scene, view: View, place: HoldPicker) -> None:
    state = view.state
    title = _("{name}: which helper do you hold?").format(name=seat_name(state, place.seat))
    switches, body = heading(scene, view, title).top(ROW)
    sides, sleep = switches.columns((3, 2), 24)
    side_switch(scene, sides, place)
    toggle = Change(replace(place, asleep=not place.asleep))
    sign = icons.TICK if place.asleep else icons.RING
    scene.button("asleep", sleep, _("Not awake yet"), toggle, chosen=place.asleep, icon=sign)
    for cell, tile in zip(tile_cells(body, len(TILES)), TILES, strict=False):
        likely = tile in state.offer or tile == state.player(place.seat).tile
        tile_choice(scene, cell, tile, hold(state, place, tile), whereabouts(state, tile), picked=likely)
