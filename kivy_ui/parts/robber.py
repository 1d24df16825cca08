"""The answers to "Where is the robber?": a row of numbers, or the map."""

from collections.abc import Sequence

from companion.rules import events as e
from companion.rules.state import State
from kivy_ui.intents import Choice, Open, tell
from kivy_ui.parts.hexes import HEXES_APART, MapView, board_of, degrees_on, draw_board, map_for
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import Paint

WIDEST_NUMBER = 130
WITH_A_SIGN = 70  # from this width, the robber fits beside the number


def robber_numbers(scene: Scene, row: Rect, numbers: Sequence[Choice], paint: Paint) -> None:
    """Draw the numbers as square buttons, so that nobody takes them for the tokens that enter a roll."""
    row = row._replace(w=min(row.w, len(numbers) * (WIDEST_NUMBER + 4) - 4))
    for cell, choice in zip(row.columns(len(numbers), 4), numbers, strict=True):
        scene.button(choice.id, cell, "", choice.intent, paint=paint)
        digits = cell.inset(4)
        if cell.w >= WITH_A_SIGN:
            sign, digits = digits.centred(62, digits.h).left(26, 0)
            scene.sign(sign, "robber", 30)
        scene.text(digits, choice.label, 28, paint.ink, bold=True, align="centre")


def robber_map(scene: Scene, sea: Rect, state: State, marked: Sequence[e.Hex] = ()) -> None:
    """Draw the map, where a tap on a hex places the robber. A large map opens on its own screen instead."""
    board = board_of(state)
    scene.box(sea, scene.theme.sea, 14)
    map_view = MapView(sea.inset(0, -2), board.lands, degrees_on(scene, board))
    draw_board(scene, map_view, state, marked=marked)
    if map_view.radius >= HEXES_APART:
        map_view.hex_targets(scene, lambda place: tell(e.Robber(place)))
    else:
        scene.target("answer:map", sea, Open(map_for(state, "robber")))
