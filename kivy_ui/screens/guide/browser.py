"""All twelve tiles, with or without a game."""

from msgspec.structs import replace

from companion.i18n import _
from companion.rules.tiles import TILES
from kivy_ui.intents import Change, Open
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tile_words import notes_for
from kivy_ui.parts.tiles import number_badge, tile_ground, tile_in_full
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.guide.places import TileBrowser
from kivy_ui.screens.registry import screen
from kivy_ui.view import View


@screen(TileBrowser)
def draw(scene: Scene, view: View, place: TileBrowser) -> None:
    if place.tile:
        _one(scene, view, place, place.tile)
        return
    for cell, tile in zip(heading(scene, view, _("All twelve tiles")).grid(4, 3), TILES, strict=True):
        words, figure = cell.inset(4, 3).bottom(44, 0)
        name, short = words.top(25, 0)
        paint = tile_ground(scene, cell)
        scene.portrait(figure, tile)
        number_badge(scene, figure.top(30)[0].right(30)[0], tile)
        scene.text(name, TILES[tile].name, 21, paint.ink, bold=True, align="centre")
        scene.text(short, _(TILES[tile].short), 16, paint.soft, align="centre")
        scene.target(f"tile:{tile}", cell, Open(replace(place, tile=tile)))


def _one(scene: Scene, view: View, place: TileBrowser, tile: str) -> None:
    footer, body = heading(scene, view, _(TILES[tile].short)).bottom(ROW + 4)
    tile_in_full(scene, body, tile, notes_for(tile, paired=True, seafarers=place.seafarers))
    before, switch, after = footer.columns((1, 1.3, 1), 12)
    if TILES[tile].seafarers_note:
        switched, tick = Change(replace(place, seafarers=not place.seafarers)), icons.TICK * place.seafarers
        scene.button(
            "seafarers", switch, _("Notes for Seafarers"), switched, chosen=place.seafarers, icon=tick
        )
    order = list(TILES)
    with scene.repeatable():
        for name, cell, step, icon in (("previous", before, -1, icons.BACK), ("next", after, 1, icons.NEXT)):
            other = order[(order.index(tile) + step) % len(order)]
            scene.button(name, cell, TILES[other].name, Change(replace(place, tile=other)), icon=icon)
