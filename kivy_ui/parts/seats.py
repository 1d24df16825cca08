"""Choosing a player."""

from collections.abc import Callable

from companion.rules.state import State
from companion.words.names import seat_name
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import PLAYERS


def seat_buttons(scene: Scene, rect: Rect, state: State, chosen: Callable[[int], Intent]) -> None:
    """Fill the rectangle with a button for each player, in their colour."""
    count = len(state.players)
    for seat, cell in zip(
        state.seats, rect.grid(2 if count == 4 else 3, 1 if count == 3 else 2, 10), strict=False
    ):
        paint = PLAYERS[state.player(seat).colour]
        scene.button(f"seat:{seat}", cell, seat_name(state, seat), chosen(seat), paint=paint, size=30)
