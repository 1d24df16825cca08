"""Choosing a player."""

from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.heading import heading
from kivy_ui.presenters.pickers import seat_question
from kivy_ui.presenters.places import SeatPicker
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene


def draw(scene: Scene, view: View, place: SeatPicker) -> None:
    title, seats, nobody = seat_question(view, place)
    body = heading(scene, view, title).inset(0, 6)
    if nobody:
        footer, body = body.bottom(56, 12)
        choice_button(scene, footer, nobody)
    cells = body.grid(2 if len(seats) == 4 else 3, 1 if len(seats) == 3 else 2, 10)
    for cell, seat in zip(cells, seats, strict=False):
        choice_button(scene, cell, seat, size=30)
