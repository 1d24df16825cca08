"""What the board's camera has to ask, or to say."""

from collections.abc import Iterator

from companion.i18n import _
from companion.play.board_camera.watch import AboutACorner, AboutTheRobber
from companion.rules import events as e
from companion.rules.state import State
from companion.words.names import land_name, seat_name
from companion.words.narration import corner_name
from kivy_ui.intents import Choice, Open, play
from kivy_ui.parts.hexes import board_of, map_for
from kivy_ui.screens.table.presenters.answers import dismiss
from kivy_ui.screens.table.presenters.line import Line
from kivy_ui.view import View


def about_the_board(view: View) -> Iterator[Line]:
    watch = view.snapshot.watch
    if watch.status in ("lost", "other_board"):
        name = f"camera-lost-{watch.losses}"
        title = (
            _("The camera cannot see the board")
            if watch.status == "lost"
            else _("The camera sees another board")
        )
        yield Line(name, title, _("Tap in buildings and the robber for now."), (dismiss(name, _("OK")),))
    for asked in watch.questions:
        name = "camera-" + "-".join(map(str, asked))
        if isinstance(asked, AboutTheRobber):
            yield _about_the_robber(view.state, asked, name)
        else:
            yield _about_a_corner(view.state, asked, name)


def _about_a_corner(state: State, asked: AboutACorner, name: str) -> Line:
    corner, chip = asked.corner, (_("Camera"), _("Building?"))
    place, built = corner_name(state, corner), board_of(state).buildings.get(corner)
    if asked.kind == "built" or not built:
        piece = built.piece if built else "settlement"
        seats = (
            Choice(
                f"built-{seat}",
                seat_name(state, seat),
                dismiss(name, "").intent
                if built and built.seat == seat
                else play(e.Build(seat, piece, corner)),
                colour=player.colour,
            )
            for seat, player in enumerate(state.players, 1)
        )
        title = _("Who has built at {place}?").format(place=place)
        return Line(name, title, "", (*seats, dismiss(name, _("Nobody"))), chip, corner=corner)
    if asked.kind == "city":
        title, event = _("{name}: is that a city now, at {place}?"), play(e.Build(built.seat, "city", corner))
    else:
        title, event = _("{name}: is your building at {place} gone?"), play(e.Remove(corner))
    choices = Choice("yes", _("Yes"), event, primary=True), dismiss(name, _("No"))
    title = title.format(name=seat_name(state, built.seat), place=place)
    return Line(name, title, "", choices, chip, seat=built.seat, corner=corner)


def _about_the_robber(state: State, asked: AboutTheRobber, name: str) -> Line:
    lands, chip = board_of(state).lands, (_("Camera"), _("Robber?"))
    place = asked.seen_on or asked.stood_on
    assert place
    is_after_the_roll = (state.roll is not None and state.roll.is_robber_settled) or None
    choices = [Choice("yes", _("Yes"), play(e.Robber(place, after_the_roll=is_after_the_roll)), primary=True)]
    if asked.stood_on and asked.stood_on != place:
        choices.append(
            Choice(
                "stayed",
                _("He has not moved"),
                play(e.Robber(asked.stood_on, after_the_roll=is_after_the_roll)),
            )
        )
    choices.append(Choice("elsewhere", _("Somewhere else"), Open(map_for(state, "robber"))))
    title = _("Is the robber on {land}?").format(land=land_name(lands[place]))
    return Line(name, title, "", tuple(choices), chip, hex=place)
