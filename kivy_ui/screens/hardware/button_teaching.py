"""Teaching buttons: say what they do, then press each one when it is asked for."""

from companion.devices.button_layouts import LAYOUTS, PLACES
from companion.devices.buttons import action_words
from companion.i18n import _
from companion.words.verdicts import buttons_verdict
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import heading
from kivy_ui.presenters.hardware import buttons as lesson
from kivy_ui.presenters.places import ButtonTeaching
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.hardware.buttons import layout_button, paint_of


def draw(scene: Scene, view: View, place: ButtonTeaching) -> None:
    if place.layout is None:
        _kinds(scene, heading(scene, view, _("What do your buttons do?")), view, place)
        return
    footer, body = heading(scene, view, _("Teach the buttons")).bottom(ROW + 8, 10)
    ask, remark, grid = body.rows((70, 56, 210))
    scene.text(ask, lesson.request(place), 34, bold=True, align="centre")
    words, is_warning = _remark(view, place)
    scene.text(
        remark, words, 19, scene.theme.hot if is_warning else scene.theme.soft, align="centre", top=True
    )
    _so_far(scene, grid, place)
    back, skip, done = footer.columns(3)
    scene.button("undo", back, _("Previous button"), lesson.stepping_back(place), icon=icons.UNDO)
    scene.button("skip", skip, _("I have no such button"), lesson.skipping(place))
    scene.button(
        "done", done, _("That was the last"), lesson.finishing(place) if lesson.taught(place) else None
    )


def _kinds(scene: Scene, rect: Rect, view: View, place: ButtonTeaching) -> None:
    kinds = [number for number, layout in LAYOUTS.items() if layout.can_be_taught]
    for cell, number in zip(rect.grid(2, 2, 8), kinds, strict=True):
        layout_button(scene, f"kind:{number}", cell, number, lesson.teaching_those_of(view, place, number))


def _remark(view: View, place: ButtonTeaching) -> tuple[str, bool]:
    """And whether it is a warning."""
    if view.status.buttons.gpio not in ("ready", "mock"):
        is_missing = view.status.buttons.gpio == "unavailable"
        return str(buttons_verdict(view.status.buttons)) if is_missing else "", True
    names = {pin: action_words(action) for action, pin in lesson.taught(place).items()}
    if place.pressed in names and place.pressed != place.pins[-1]:
        return _("That button is already {name}.").format(name=names[place.pressed]), True
    return _("If nothing happens, check both of its wires."), False


def _so_far(scene: Scene, rect: Rect, place: ButtonTeaching) -> None:
    """Each button with its pin. The last one pressed is lit, and the one that is asked for has a rim."""
    actions, taught = lesson.asked_for(place), lesson.taught(place)
    columns = 5 if len(actions) > 8 else 4 if len(actions) > 6 else 3
    for index, (cell, action) in enumerate(zip(rect.grid(columns, 3), actions, strict=False)):
        pin = taught.get(action)
        paint = paint_of(scene, is_down=pin is not None and pin == place.pressed, is_faulty=False)
        scene.box(cell, paint.fill, 24)
        if index == len(place.pins):
            scene.box(cell, scene.theme.glow, 24, line=3)
        name = cell.inset(8, 6)
        if index < len(place.pins):
            name, below = name.rows(2, 0)
            words = _("none") if pin is None else _("pin {place}").format(place=PLACES[pin])
            scene.text(below, words, 16, paint.ink, align="centre")
        scene.text(name, action_words(action), 18, paint.ink, bold=True, align="centre")
