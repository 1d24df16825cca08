"""The one screen that serves the whole game. It shows either a call, or the cards."""

from companion.i18n import _
from companion.words.narration import tell_turn
from kivy_ui.intents import Open, PutAside
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.parts.card import player_card, slim_card
from kivy_ui.parts.card_facts import Card
from kivy_ui.parts.dice import number_strip, token
from kivy_ui.parts.robber import robber_map
from kivy_ui.parts.steps import numbered_steps
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS, SEVEN, THEMES, Paint
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table import line as under_the_cards
from kivy_ui.screens.table.call import draw_call, draw_call_beside_a_map
from kivy_ui.screens.table.places import PlayerScreen, Table
from kivy_ui.screens.table.presenters import sides
from kivy_ui.screens.table.presenters.call import Call
from kivy_ui.screens.table.presenters.line import Line
from kivy_ui.screens.table.presenters.stage import stage
from kivy_ui.screens.table.presenters.turn import colour_on_turn
from kivy_ui.screens.table.top_bar import draw_top_bar
from kivy_ui.view import View

SLIM = 56  # the height of a slim card


@screen(Table)
def draw(scene: Scene, view: View, place: Table) -> None:
    shown, cards, waiting, notice = stage(view)
    facing = view.settings.screen.face_to_face
    if isinstance(shown, Call):  # the lights go down, so that white stands out in the light theme too
        scene.theme = THEMES["dark"]
    area = number_strip(scene, view)
    if facing and isinstance(shown, Line) and not shown.shows_map:
        band, area = area.top(26, 2)
        _for_the_other_side(scene, band, view, shown)
    bar, area = area.top(ROW)
    draw_top_bar(scene, bar, view, waiting, notice)
    key = f"call:{shown.id}:{view.state.rolls}"
    if isinstance(shown, Call) and shown.robber and view.state.board:
        sea, panel = area.right(min(area.h * 1.08, area.w / 2))
        with scene.facing(sea, sides.sits_far(view, shown.seat)):
            robber_map(scene, sea, view.state, shown.robber.hexes)
        with scene.facing(panel, sides.sits_far(view, shown.seat)):
            draw_call_beside_a_map(scene, panel, shown, key, face_to_face=facing)
    elif isinstance(shown, Call):
        row, area = area.top(SLIM + 8 if view.state.board else SLIM)  # payouts need the height
        cells = row.columns(len(cards))
        _slim_cards(scene, cells, cards)
        draw_call(scene, area, shown, cells[shown.seat - 1], key, face_to_face=facing)
    elif shown.shows_map:
        with scene.facing(area, sides.line_faces_far(view, shown)):
            _robber(scene, area, view, shown, cards)
    else:
        line, row = area.bottom(under_the_cards.height_of(shown))
        with scene.facing(line, sides.line_faces_far(view, shown)):
            under_the_cards.draw_line(scene, line, view, shown)
        for card, rect in zip(cards, row.inset(0, 1).columns(len(cards), 9), strict=True):
            with scene.facing(rect, card.faces_far):
                player_card(scene, rect, card, Open(PlayerScreen(card.seat)))


def _slim_cards(scene: Scene, cells: list[Rect], cards: list[Card]) -> None:
    for cell, card in zip(cells, cards, strict=False):
        with scene.facing(cell, card.faces_far):
            slim_card(scene, cell, card, Open(PlayerScreen(card.seat)))


def _for_the_other_side(scene: Scene, band: Rect, view: View, line: Line) -> None:
    """Say whose turn it is, and in a few words what the line says, to the side that it does not face."""
    paint = scene.theme.accent if line.urgent else Paint(scene.theme.panel, scene.theme.ink)
    thrown, words = view.state.roll, line.steps[0] if line.steps else line.title
    scene.box(band, paint.fill, 8)
    with scene.facing(band, not sides.line_faces_far(view, line)):
        turn, rest = band.inset(6, 0).left(250, 10)
        dot, turn = turn.left(20, 6)
        scene.icon(dot, icons.dot(12, 12, 12), PLAYERS[colour_on_turn(view.state)].fill)
        scene.text(turn, tell_turn(view.state), 20, paint.ink, bold=True, squeeze=NAME_SQUEEZE)
        words = f"{thrown.total}  ·  {words}" if thrown else words
        scene.text(rest, words, 18, paint.ink, align="right", squeeze=NAME_SQUEEZE)


def _robber(scene: Scene, rect: Rect, view: View, line: Line, cards: list[Card]) -> None:
    """Draw the question for the robber's hex. The map gets the whole height, so each hex is a full target."""
    theme = scene.theme
    sea, rest = rect.right(min(rect.h * 1.08, rect.w / 2))
    for choice in line.choices:
        button, sea = sea.bottom(ROW, 4)
        choice_button(scene, button, choice)
    robber_map(scene, sea, view.state)
    rows = -(-len(cards) // 2)
    grid, panel = rest.bottom(rows * (SLIM + 4) - 4)
    _slim_cards(scene, grid.grid(2, rows, 4), cards)
    scene.box(panel, theme.panel, 14)
    head, body = panel.inset(10, 6).top(ROW + 4, 2)
    close, head = head.right(ROW)
    sign, title = head.left(ROW, 8)
    if line.steps:
        token(scene, sign, 7, SEVEN)
        numbered_steps(scene, body, line.steps, Paint(theme.panel, theme.ink), 19)
    else:
        scene.sign(sign, "robber")
        scene.text(body, _("Tap where the robber is."), 19, theme.soft, top=True)
    scene.text(title, line.title, 23, bold=True)
    scene.button("answer:close", close.centred(ROW), "", PutAside(line.id), icon=icons.CLOSE)
