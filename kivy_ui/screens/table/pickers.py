"""Choosing a tile to catch up: one that the app does not have on offer, or the one that is really held."""

from msgspec.structs import replace

from companion.i18n import _
from companion.rules.tiles import TILES
from companion.words.names import seat_name
from kivy_ui.intents import Change
from kivy_ui.parts.buttons import ROW, side_switch
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import tile_cells, tile_choice
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.places import HoldPicker, OtherTilePicker
from kivy_ui.screens.table.presenters.taking import (
    hold,
    not_on_offer,
    owes_a_choice,
    take_other,
    whereabouts,
)
from kivy_ui.view import View


def _can_take_another(view: View, place: OtherTilePicker) -> bool:
    """Whether the seat still owes its choice, and any tile that it has chosen is still another player's."""
    return owes_a_choice(view, place.seat) and (
        not place.tile or view.state.holder(place.tile) not in (None, place.seat)
    )


@screen(OtherTilePicker, stays_open=_can_take_another)
def draw_other(scene: Scene, view: View, place: OtherTilePicker) -> None:
    state = view.state
    if place.tile:
        title = _("{name} gave {tile} back. Which helper did they take?")
        title = title.format(name=whereabouts(state, place.tile), tile=TILES[place.tile].name)
    else:
        title = _("{name}: which helper did you take?").format(name=seat_name(state, place.seat))
    body = heading(scene, view, title, number_strip(scene, view))
    tiles = state.offer if place.tile else not_on_offer(state, place.seat)
    for cell, tile in zip(tile_cells(body, len(tiles)), tiles, strict=False):
        tile_choice(scene, cell, tile, take_other(state, place, tile), whereabouts(state, tile))


@screen(HoldPicker)
def draw_hold(scene: Scene, view: View, place: HoldPicker) -> None:
    state = view.state
    title = _("{name}: which helper do you hold?").format(name=seat_name(state, place.seat))
    switches, body = heading(scene, view, title, number_strip(scene, view)).top(ROW)
    sides, sleep = switches.columns((3, 2), 24)
    side_switch(scene, sides, place)
    toggle = Change(replace(place, asleep=not place.asleep))
    sign = icons.TICK if place.asleep else icons.RING
    scene.button("asleep", sleep, _("Not awake yet"), toggle, chosen=place.asleep, icon=sign)
    for cell, tile in zip(tile_cells(body, len(TILES)), TILES, strict=False):
        likely = tile in state.offer or tile == state.player(place.seat).tile
        tile_choice(scene, cell, tile, hold(state, place, tile), whereabouts(state, tile), picked=likely)
