"""The numbers on which Hilda's holder collects."""

from companion.i18n import _
from companion.play.moves import ToggleNumber
from companion.rules.tiles import HILDA
from companion.words.names import seat_name
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import corner, heading
from kivy_ui.parts.palette import NUMBERS
from kivy_ui.parts.tiles import tile_ground
from kivy_ui.presenters.intents import Back, Send
from kivy_ui.presenters.places import NumbersScreen
from kivy_ui.presenters.view import View
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import DEEP, ON_SUN, Paint


def number_toggles(scene: Scene, cells: list[Rect], view: View, seat: int, off: Paint | None = None) -> None:
    """Square, so that nobody takes them for the round tokens that enter a roll."""
    for cell, number in zip(cells, NUMBERS, strict=True):
        known = number in view.state.player(seat).numbers
        toggle, size = Send(ToggleNumber(seat, number)), int(min(cell.h / 2.2, 40))
        scene.button(
            f"number:{number}",
            cell,
            str(number),
            toggle,
            paint=(DEEP if off else scene.theme.accent) if known else off,
            size=size,
        )


def draw(scene: Scene, view: View, place: NumbersScreen) -> None:
    title = _("{name}: tap your numbers").format(name=seat_name(view.state, place.seat))
    body = heading(scene, view, title, number_strip(scene, view), reserve=170)
    known = bool(view.state.player(place.seat).numbers)
    scene.button("done", corner(scene, 170), _("Done") if known else _("Later"), Back(), primary=known)
    paint = tile_ground(scene, body)
    figure, body = body.left(220, 0)
    scene.portrait(figure.inset(8, 0), HILDA)
    why, grid = body.inset(14).top(84)
    text = _("Tap every number that your settlements and cities touch. Hilda then calls only on the others.")
    scene.text(why, text, 21, paint.ink)
    number_toggles(scene, grid.grid(5, 2, 8), view, place.seat, ON_SUN)
