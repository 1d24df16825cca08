"""The table taps the tiles that lie face up."""

from msgspec.structs import replace

from companion.i18n import _
from companion.rules.tiles import TILES
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import tile_cells, tile_choice
from kivy_ui.presenters.intents import Change
from kivy_ui.presenters.pickers import offer_question
from kivy_ui.presenters.places import OfferPicker
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import SUN


def draw(scene: Scene, view: View, place: OfferPicker) -> None:
    free, usual, done = offer_question(view, place)
    picked = place.picked & set(free)
    footer, body = heading(scene, view, _("Tap the tiles that are on offer")).bottom(54)
    for cell, tile in zip(tile_cells(body, len(free)), free, strict=False):
        toggle = Change(replace(place, picked=picked ^ {tile}))
        tile_choice(scene, cell, tile, toggle, _(TILES[tile].short), picked=tile in picked)
        if tile in picked:
            scene.icon(cell.inset(6).top(22)[0].left(22)[0], icons.TICK, SUN.soft)
    every, count, finish = footer.columns(3)
    scene.button("all", every, _("All of them"), Change(replace(place, picked=frozenset(free))))
    tally = _("Picked: {count}. Usually {usual}.").format(count=len(picked), usual=usual)
    scene.text(count, tally, 17, scene.theme.soft, align="centre")
    scene.button("done", finish, _("Done"), done, primary=True)
