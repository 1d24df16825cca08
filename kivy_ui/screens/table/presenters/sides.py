"""Face to face: who sits on the far side of a screen that lies flat."""

from collections.abc import Iterator

from companion.i18n import _
from companion.rules import turns
from companion.words.names import seat_name
from kivy_ui.intents import ChangeSettings, Choice, Dismiss, Focus, PutAside, in_order
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.table.presenters.line import Line
from kivy_ui.view import View

QUESTION = "sides"


def sits_far(view: View, seat: int) -> bool:
    return view.settings.screen.face_to_face and view.state.player(seat).colour in _far_colours(view)


def line_faces_far(view: View, line: Line) -> bool:
    """Whether the line faces the far side: only when it asks or instructs a player there."""
    is_for_one_player = bool(line.choices or line.steps or line.robber or line.shows_map)
    seat = line.seat or turns.current_seat(view.state)
    return line.id != QUESTION and is_for_one_player and sits_far(view, seat)


def changing_sides(view: View, seat: int) -> Intent:
    colours = {*_far_colours(view)} ^ {view.state.player(seat).colour}
    return ChangeSettings({"screen.far_side": tuple(sorted(colours))})


def about_the_sides(view: View) -> Iterator[Line]:
    """Ask who sits where: before the first roll, and in mid-game if nobody has ever said."""
    state, screen = view.state, view.settings.screen
    if not screen.face_to_face or (state.rolls and screen.far_side is not None and view.focus != QUESTION):
        return
    players = (
        Choice(
            f"side-{seat}",
            seat_name(state, seat),
            in_order(changing_sides(view, seat), Focus(QUESTION)),
            colour=player.colour,
        )
        for seat, player in enumerate(state.players, 1)
    )
    done = in_order(
        ChangeSettings({"screen.far_side": _far_colours(view)}), PutAside(QUESTION), Dismiss(QUESTION)
    )
    choices = *players, Choice("sides", _("Done"), done)
    title = _("Does each card face its player? Tap a name to turn it.")
    chip = _("Seats"), _("Choose")
    yield Line(QUESTION, title, "", choices, chip, aside=state.rolls > 0, is_only_words=True)


def _far_colours(view: View) -> tuple[str, ...]:
    players, chosen = view.state.players, view.settings.screen.far_side
    return tuple(player.colour for player in players[(len(players) + 1) // 2 :]) if chosen is None else chosen
