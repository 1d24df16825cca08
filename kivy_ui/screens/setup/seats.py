"""Who rolls next: in a game that is being joined, or one that has lost count."""

from companion.i18n import _
from companion.play.commands import Begin
from companion.rules import events as e
from companion.rules import fixes
from kivy_ui.intents import Home, Send, play
from kivy_ui.parts.heading import heading
from kivy_ui.parts.seats import seat_buttons
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import SeatPicker
from kivy_ui.view import View


@screen(SeatPicker)
def draw(scene: Scene, view: View, place: SeatPicker) -> None:
    state = view.draft.state if place.purpose == "join" else view.state

    def chosen(seat: int) -> Intent:
        if place.purpose == "join":
            # It goes on in a second round, since everybody may have had a turn.
            return Send(Begin((view.draft.start, *place.so_far, e.Turn(seat, "unentered"), e.Turn(seat))))
        return play(fixes.claim_turn(state, seat, "next"), then=Home())

    seat_buttons(scene, heading(scene, view, _("Who rolls next?")).inset(0, 6), state, chosen)
