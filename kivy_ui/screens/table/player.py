"""Behind a player's card: it asks what happened, and the likeliest answer is the largest."""

import math
from collections.abc import Mapping

from companion.i18n import _
from companion.rules import events as e
from companion.rules.state import State
from companion.rules.tiles import TILES
from companion.words.names import seat_name
from kivy_ui.intents import Choice, FaceTheOtherSide, Open, in_order, play
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.card_facts import Card, card
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import corner, heading
from kivy_ui.parts.hexes import board_of
from kivy_ui.parts.tiles import named_face, side_sign, tile_ground
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.places import PlayerFixes, PlayerScreen, TileScreen
from kivy_ui.screens.table.presenters import sides
from kivy_ui.screens.table.presenters.cards import building, playing_a_knight
from kivy_ui.screens.table.presenters.player import Page, page
from kivy_ui.view import View

OTHER_SIDE = 210  # the width of its button
MOST_ACROSS = 5  # tiles
_SIGNS = {
    **dict.fromkeys(("keep", "use-keep"), icons.MOON),
    **dict.fromkeys(("exchange", "use-exchange"), icons.SWAP),
    "hold": icons.STACK,
    "wake": icons.CLOCK,
}


@screen(PlayerScreen)
def draw(scene: Scene, view: View, place: PlayerScreen) -> None:
    state, seat, asked = view.state, place.seat, page(view, place)
    is_flat = view.settings.screen.face_to_face
    title = _("{name}: what happened?").format(name=seat_name(state, seat))
    tile, body = heading(scene, view, title, number_strip(scene, view), reserve=OTHER_SIDE * is_flat).left(
        236, 8
    )
    if is_flat:
        turn = in_order(sides.changing_sides(view, seat), FaceTheOtherSide())
        scene.button(
            "other-side", corner(scene, OTHER_SIDE), _("I sit opposite"), turn, icon=icons.ROTATE, size=17
        )
    _tile(scene, tile, card(state, seat), asked.status)
    row, body = body.bottom(54)
    others = *asked.others, Choice("more", _("Something else"), Open(PlayerFixes(seat)))
    for cell, choice in zip(row.columns(len(others)), others, strict=True):
        choice_button(scene, cell, choice, size=17)
    if state.board:
        row, body = body.bottom(60)
        _on_the_board(scene, row, state, seat)
    _question(scene, body, asked, state.player(seat).tile)


def _tile(scene: Scene, rect: Rect, shown: Card, status: str) -> None:
    """Draw the player's tile, with what it does and how it stands. A tap opens its full text."""
    paint, colour = tile_ground(scene, rect, shown.moon), PLAYERS[shown.colour]
    band, body = rect.top(40, 0)
    scene.box(band, colour.fill)
    scene.box(band.bottom(12)[0], colour.fill, radius=0)
    scene.text(band.inset(10, 2), shown.name, 26, colour.ink, bold=True, squeeze=NAME_SQUEEZE)
    head, words = body.inset(10, 4).top(112, 4)
    figure, name = head.left(head.h, 2)
    scene.portrait(figure, shown.tile, faded=shown.asleep)
    signs, name = name.top(56, 0)
    side, about = signs.columns(2)
    side_sign(scene, side.centred(40), shown.moon)
    scene.icon(about, icons.INFO, paint.soft, 32)
    scene.text(name, TILES[shown.tile].name, 28, paint.ink, bold=True, align="centre")
    gist, stands = words.rows((5, 4), 4)
    scene.text(gist, _(TILES[shown.tile].gist), 18, paint.ink, top=True)
    scene.text(stands, status, 17, paint.soft, bold=True)
    scene.target("about", rect, Open(TileScreen(shown.tile)))


def _question(scene: Scene, rect: Rect, asked: Page, held: str) -> None:
    scene.box(rect, scene.theme.panel, 14)
    question, body = rect.inset(10, 8).top(34, 6)
    scene.text(question.inset(2, 0), asked.question, 24, bold=True)
    if asked.tiles:
        _tiles(scene, body, asked.tiles, held)
    for cell, choice in zip(body.columns(len(asked.main), 10), asked.main, strict=True):
        choice_button(scene, cell, choice, icon=_SIGNS.get(choice.id, icons.TICK), size=24)


def _tiles(scene: Scene, rect: Rect, choices: Mapping[str, Choice], held: str) -> None:
    """Draw the tiles that the player may hold now. The one that they had is on its moon side."""
    rows = math.ceil(len(choices) / MOST_ACROSS) if rect.h < 200 else 1 + (len(choices) > 3)
    cells = rect.grid(math.ceil(len(choices) / rows), rows)
    for cell, (tile, choice) in zip(cells, choices.items(), strict=False):
        if tile == "other":
            choice_button(scene, cell, choice)
        elif choice.intent:
            named_face(scene, cell, tile, moon=tile == held, label=_("Kept") if tile == held else "")
            scene.target(choice.id, cell, choice.intent)


def _on_the_board(scene: Scene, row: Rect, state: State, seat: int) -> None:
    build, knight, road = row.columns(3)
    choice_button(scene, build, building(seat), icon=icons.HOUSE, size=20)
    choice_button(scene, knight, playing_a_knight(seat), icon=icons.SWORD, size=20)
    has_it = board_of(state).longest_road == seat
    toggle = play(e.LongestRoad(None if has_it else seat))
    scene.button(
        "road", road, _("Longest road"), toggle, chosen=has_it, icon=icons.TICK if has_it else icons.ROAD
    )
