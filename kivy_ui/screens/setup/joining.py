"""Joining a game that is under way: each player's tile in turn. The offer and the next roller follow."""

from companion.i18n import _
from companion.rules.tiles import TILES
from companion.words.names import player_name
from kivy_ui.parts.buttons import ROW, side_switch
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import tile_choice
from kivy_ui.presenters.pickers import join_holding, unheld
from kivy_ui.presenters.places import Joining
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene


def draw(scene: Scene, view: View, place: Joining) -> None:
    name = player_name(view.draft.players[len(place.held)])
    sides, body = heading(scene, view, _("{name}: which helper do you hold?").format(name=name)).top(ROW)
    side_switch(scene, sides, place)
    for cell, tile in zip(body.grid(4, 3), TILES, strict=False):
        if tile in unheld(place.held):
            tile_choice(scene, cell, tile, join_holding(view, place, tile), _(TILES[tile].short))
