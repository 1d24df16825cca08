"""Choosing a player."""

from typing import NamedTuple

from companion.i18n import _
from companion.play.commands import Begin
from companion.rules import events as e
from companion.rules import fixes
from companion.words.names import seat_name
from kivy_ui.intents import Choice, Home, Send, play
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.heading import heading
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import SeatPicker
from kivy_ui.view import View


class SeatQuestion(NamedTuple):
    title: str
    seats: list[Choice]
    nobody: Choice | None = None


@screen(SeatPicker)
def draw(scene: Scene, view: View, place: SeatPicker) -> None:
    title, seats, nobody = seat_question(view, place)
    body = heading(scene, view, title).inset(0, 6)
    if nobody:
        footer, body = body.bottom(56, 12)
        choice_button(scene, footer, nobody)
    cells = body.grid(2 if len(seats) == 4 else 3, 1 if len(seats) == 3 else 2, 10)
    for cell, seat in zip(cells, seats, strict=False):
        choice_button(scene, cell, seat, size=30)


def seat_question(view: View, place: SeatPicker) -> SeatQuestion:
    state = view.draft.state if place.purpose == "join" else view.state

    def chosen(seat: int) -> Intent:
        if place.purpose == "join":
            # It goes on in a second round, since everybody may have had a turn.
            return Send(Begin((view.draft.start, *place.so_far, e.Turn(seat, "unentered"), e.Turn(seat))))
        event = e.End(seat) if place.purpose == "winner" else fixes.claim_turn(state, seat, "next")
        return play(event, then=Home())

    seats = [
        Choice(f"seat:{seat}", seat_name(state, seat), chosen(seat), colour=state.player(seat).colour)
        for seat in state.seats
    ]
    if place.purpose == "winner":
        return SeatQuestion(
            _("Who won?"), seats, Choice("seat:none", _("No winner"), play(e.End(), then=Home()))
        )
    return SeatQuestion(_("Who rolls next?"), seats)
