"""The numbers on which Hilda's holder collects."""

from companion.i18n import _
from companion.play.moves import ToggleNumber
from companion.words.names import seat_name
from kivy_ui.parts.heading import heading
from kivy_ui.parts.palette import NUMBERS
from kivy_ui.presenters.intents import Back, Send
from kivy_ui.presenters.places import NumbersScreen
from kivy_ui.presenters.view import View
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene


def number_toggles(scene: Scene, cells: list[Rect], view: View, seat: int) -> None:
    for cell, number in zip(cells, NUMBERS, strict=True):
        known = number in view.state.player(seat).numbers
        toggle, size = Send(ToggleNumber(seat, number)), int(min(cell.h / 2.2, 40))
        scene.button(f"number:{number}", cell, str(number), toggle, primary=known, size=size)


def draw(scene: Scene, view: View, place: NumbersScreen) -> None:
    title = _("{name}: tap your numbers").format(name=seat_name(view.state, place.seat))
    why, body = heading(scene, view, title).top(70)
    footer, grid = body.bottom(60, 16)
    text = _("Tap every number that your settlements touch. Hilda then calls only on the others.")
    scene.text(why.inset(8, 0), text, 20, scene.theme.soft)
    number_toggles(scene, grid.grid(5, 2, 10), view, place.seat)
    known = bool(view.state.player(place.seat).numbers)
    scene.button("done", footer.right(240)[0], _("Done") if known else _("Skip"), Back(), chosen=known)
