"""One tile, explained."""

from companion.i18n import _
from companion.rules.tiles import TILES
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import tile_in_full
from kivy_ui.presenters.places import TileScreen
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene


def draw(scene: Scene, view: View, place: TileScreen) -> None:
    rule, body = heading(scene, view, _(TILES[place.tile].short)).bottom(52)
    tile_in_full(scene, body, place.tile)
    text = _(
        "Used on the sun side, a helper is kept moon side up or exchanged. "
        "Used on the moon side, it must be exchanged."
    )
    scene.text(rule, text, 17, scene.theme.soft, align="centre")
