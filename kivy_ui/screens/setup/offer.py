"""The table taps the tiles that lie face up."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.i18n import _
from companion.rules import events as e
from companion.rules.tiles import TILES, in_tile_order
from kivy_ui.intents import Back, Change, Open, Redraft, in_order, play
from kivy_ui.parts.heading import heading
from kivy_ui.parts.tiles import tile_cells, tile_choice
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import SUN
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.joining import unheld
from kivy_ui.screens.setup.places import OfferPicker, SeatPicker
from kivy_ui.view import View


class OfferQuestion(NamedTuple):
    free: tuple[str, ...]
    usual: int
    done: Intent | None  # None until one is picked


@screen(OfferPicker)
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


def offer_question(view: View, place: OfferPicker) -> OfferQuestion:
    offer, usual = in_tile_order(set(place.picked)), len(view.draft.players)
    done: Intent
    if place.purpose == "deal":
        free, done = view.draft.free, in_order(Redraft(view.draft.with_offer(offer)), Back())
    elif place.purpose == "join":
        free, done = unheld(place.held), Open(SeatPicker("join", (*place.held, e.Offer(offer))))
    else:
        free, usual = tuple(tile for tile in TILES if not view.state.holder(tile)), len(view.state.players)
        offer = tuple(tile for tile in offer if tile in free)
        done = play(e.Offer(offer), then=Back())
    return OfferQuestion(free, usual, done if offer else None)
