"""The Seafarers switch, with the tiles that a map may have no use for, and the notes that apply only then."""

from functools import partial

from companion.i18n import N_, _
from companion.rules.tiles import DIGUR, KAJA, TILES
from kivy_ui.draft import Draft
from kivy_ui.intents import Back, Redraft, in_order
from kivy_ui.parts.buttons import captioned, one_of
from kivy_ui.parts.heading import corner, heading
from kivy_ui.parts.tiles import face
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.options import set_house_rule
from kivy_ui.screens.setup.places import OptionsScreen, SeafarersScreen
from kivy_ui.view import View

_NEEDS = {
    DIGUR: (N_("Is there a desert?"), N_("No: Digur stays in the box")),
    KAJA: (N_("Is there a robber?"), N_("No: Digur and Kaja stay in the box")),
}


@screen(SeafarersScreen)
def draw(scene: Scene, view: View, place: SeafarersScreen) -> None:
    draft = view.draft
    rules, notes = heading(scene, view, _("Seafarers"), reserve=380).top(156)
    off, done = corner(scene, 380).columns((3, 2))
    scene.button(
        "off", off, _("Without Seafarers"), lambda: in_order(Redraft(draft.with_seafarers(False)), Back())
    )
    scene.button("done", done, _("Done"), Back(), primary=True)
    target, *needs = rules.rows(3)
    points = {points: str(points) for points in range(10, 17)}
    choose = partial(set_house_rule, view, OptionsScreen(in_game=False), "target")
    one_of(
        scene, captioned(scene, target, _("Points to win")), "target", points, draft.options.target, choose
    )
    for row, (tile, (question, no)) in zip(needs, _NEEDS.items(), strict=True):
        answers, has_it = {True: _("Yes"), False: _(no)}, tile not in draft.left_out
        one_of(
            scene, captioned(scene, row, _(question)), tile, answers, has_it, partial(_answer, draft, tile)
        )
    _notes(scene, notes)


def _answer(draft: Draft, tile: str, has_it: bool) -> Intent:
    """Put a tile into the game, or leave it out. Digur needs the robber too."""
    if has_it:
        return Redraft(draft.leaving_out(draft.left_out - {tile, KAJA}))
    return Redraft(draft.leaving_out(draft.left_out | {tile, DIGUR}))


def _notes(scene: Scene, rect: Rect) -> None:
    tiles = [tile for tile in TILES.values() if tile.seafarers_note]
    scene.box(rect, scene.theme.panel)
    for row, tile in zip(rect.inset(8, 6).rows(len(tiles), 4), tiles, strict=True):
        picture, words = row.left(row.h, 10)
        name, words = words.left(70)
        face(scene, picture, tile.id)
        scene.text(name, tile.name, 18, bold=True)
        scene.text(words, _(tile.seafarers_note), 17)
