"""One tile, explained."""

from companion.i18n import _
from companion.rules.tiles import TILES
from kivy_ui.navigation import is_setting_up
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import corner, heading
from kivy_ui.parts.tile_words import notes
from kivy_ui.parts.tiles import side_sign, tile_in_full
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.places import TileScreen
from kivy_ui.screens.table.presenters.taking import owes_a_choice, take
from kivy_ui.view import View

TAKE = 230  # the width of its button


@screen(TileScreen)
def draw(scene: Scene, view: View, place: TileScreen) -> None:
    state, area = (
        (view.draft.state, scene.area) if is_setting_up(view) else (view.state, number_strip(scene, view))
    )
    can_take = place.taker and owes_a_choice(view, place.taker) and place.tile in state.offer
    rules, body = heading(
        scene, view, _(TILES[place.tile].short), area, reserve=TAKE if can_take else 0
    ).bottom(44)
    if place.taker and can_take:
        label = _("Take {tile}").format(tile=TILES[place.tile].name)
        scene.button(
            f"tile:{place.tile}",
            corner(scene, TAKE),
            label,
            take(state, place.taker, place.tile),
            primary=True,
            size=21,
        )
    tile_in_full(scene, body, place.tile, notes(state, place.tile))
    sides = (
        _("Used on the sun side: keep it moon side up, or exchange it."),
        _("Used on the moon side: you must exchange it."),
    )
    for cell, moon, rule in zip(rules.columns(2, 12), (False, True), sides, strict=True):
        sign, words = cell.left(36, 8)
        side_sign(scene, sign, moon)
        scene.text(words, rule, 17, scene.theme.soft)
