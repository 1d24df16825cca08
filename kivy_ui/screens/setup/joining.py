"""Joining a game that is under way: each player's tile in turn. The offer and the next roller follow."""

from companion.i18n import _
from companion.rules import events as e
from companion.rules.tiles import TILES
from companion.words.names import player_name
from kivy_ui.intents import Open
from kivy_ui.parts.buttons import ROW, side_switch
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import tile_choice
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Joining, OfferPicker
from kivy_ui.view import View


@screen(Joining)
def draw(scene: Scene, view: View, place: Joining) -> None:
    name = player_name(view.draft.players[len(place.held)])
    sides, body = heading(scene, view, _("{name}: which helper do you hold?").format(name=name)).top(ROW)
    side_switch(scene, sides, place)
    for cell, tile in zip(body.grid(4, 3), TILES, strict=False):
        if tile in unheld(place.held):
            tile_choice(scene, cell, tile, join_holding(view, place, tile), _(TILES[tile].short))


def unheld(held: tuple[e.Hold, ...]) -> tuple[str, ...]:
    return tuple(tile for tile in TILES if all(hold.tile != tile for hold in held))


def join_holding(view: View, place: Joining, tile: str) -> Intent:
    held = (*place.held, e.Hold(len(place.held) + 1, tile, "moon" if place.moon else "sun"))
    return Open(Joining(held) if len(held) < len(view.draft.players) else OfferPicker("join", held=held))
