"""Behind a player's card: it asks what happened, and the likeliest answer is the largest."""

import math
from collections.abc import Mapping

from companion.i18n import _
from companion.play.commands import ListGames
from companion.rules.state import State
from companion.rules.tiles import HILDA, TILES
from companion.words.names import seat_name
from kivy_ui.intents import Choice, FaceTheOtherSide, Open, Send, in_order
from kivy_ui.parts.buttons import ROW, choice_button, quiet_button
from kivy_ui.parts.card_facts import card
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import corner, heading
from kivy_ui.parts.tiles import named_face, side_sign, tile_ground
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Keyboard
from kivy_ui.screens.table.places import NumbersScreen, PlayerPoints, PlayerScreen, TileScreen
from kivy_ui.screens.table.presenters import sides
from kivy_ui.screens.table.presenters.cards import building, playing_a_knight
from kivy_ui.screens.table.presenters.player import Page, claims, page
from kivy_ui.view import View

CLAIMS, TURN_OVER = 320, 56  # the widths of those buttons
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
    title = _("{name}: what happened?").format(name=seat_name(state, seat))
    is_flat = view.settings.screen.face_to_face
    reserve = CLAIMS + (TURN_OVER + 6) * is_flat
    tile, body = heading(scene, view, title, number_strip(scene, view), reserve=reserve).left(236, 8)
    turn, other_side = corner(scene, reserve).right(CLAIMS)
    for cell, choice in zip(reversed(turn.columns(2)), reversed(claims(state, seat)), strict=False):
        quiet_button(scene, cell, choice)
    if is_flat:
        turn_over = in_order(sides.changing_sides(view, seat), FaceTheOtherSide())
        scene.button("other-side", other_side, "", turn_over, icon=icons.ROTATE)
    _tile(scene, tile, state, seat, asked.status)
    row, body = body.bottom(54)
    others = [*asked.others]
    if not state.board and state.player(seat).tile == HILDA:
        others.append(Choice("numbers", _("My numbers"), Open(NumbersScreen(seat))))
    for cell, choice in zip(row.columns(len(others)), others, strict=True):
        quiet_button(scene, cell, choice)
    if state.board:
        row, body = body.bottom(60)
        _on_the_board(scene, row, state, seat)
    _question(scene, body, asked, state.player(seat).tile)


def _tile(scene: Scene, rect: Rect, state: State, seat: int, status: str) -> None:
    """Draw the player's tile, with what it does and how it stands. A tap opens its full text."""
    shown = card(state, seat)
    paint, colour = tile_ground(scene, rect, shown.moon), PLAYERS[shown.colour]
    band, body = rect.top(ROW, 0)
    scene.box(band, colour.fill)
    scene.box(band.bottom(12)[0], colour.fill, radius=0)
    pencil, name = band.inset(10, 2).right(22)
    scene.icon(pencil, icons.PENCIL, colour.ink)
    scene.text(name, shown.name, 26, colour.ink, bold=True, squeeze=NAME_SQUEEZE)
    keyboard = Keyboard(seat, state.player(seat).name, shown.colour, in_game=True)
    scene.target("rename", band, in_order(Send(ListGames()), Open(keyboard)))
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
    scene.target("about", body, Open(TileScreen(shown.tile)))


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
    build, knight, points = row.columns(3)
    choice_button(scene, build, building(seat), icon=icons.HOUSE, size=20)
    choice_button(scene, knight, playing_a_knight(seat), icon=icons.SWORD, size=20)
    label = _("Points: {count}").format(count=card(state, seat).points)
    note = _("Knights: {count}").format(count=state.player(seat).knights)
    scene.button("points", points, label, Open(PlayerPoints(seat)), icon=icons.STAR, note=note, size=20)
