"""Teaching buttons: say what they do, then press each one when it is asked for."""

from msgspec.structs import replace

from companion.devices.button_layouts import LAYOUTS, PLACES, Wiring, added
from companion.devices.buttons import action_words
from companion.i18n import _
from companion.words.verdicts import buttons_verdict
from kivy_ui.intents import NOTHING, Back, Change, Open, in_order
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import heading
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.hardware.buttons import layout_button, paint_of, wiring_as
from kivy_ui.screens.hardware.places import ButtonTeaching, WiringScreen
from kivy_ui.screens.registry import screen
from kivy_ui.view import View


def after_the_presses(view: View, place: ButtonTeaching) -> Intent:
    """Learn the pins that were just pressed. A button that is already known only lights up."""
    after = place
    for number, pin in view.status.buttons.presses:
        if number > after.mark and len(after.pins) < len(asked_for(place)):
            after = replace(
                after, pins=after.pins if pin in after.pins else (*after.pins, pin), mark=number, pressed=pin
            )
    return NOTHING if after == place else _going_on_to(after)


@screen(ButtonTeaching, on_devices=after_the_presses)
def draw(scene: Scene, view: View, place: ButtonTeaching) -> None:
    if place.layout is None:
        _kinds(scene, heading(scene, view, _("What do your buttons do?")), view, place)
        return
    footer, body = heading(scene, view, _("Teach the buttons")).bottom(ROW + 8, 10)
    ask, remark, grid = body.rows((70, 56, 210))
    scene.text(ask, request(place), 34, bold=True, align="centre")
    words, is_warning = _remark(view, place)
    scene.text(
        remark, words, 19, scene.theme.hot if is_warning else scene.theme.soft, align="centre", top=True
    )
    _so_far(scene, grid, place)
    back, skip, done = footer.columns(3)
    scene.button("undo", back, _("Previous button"), stepping_back(place), icon=icons.UNDO)
    scene.button("skip", skip, _("I have no such button"), skipping(place))
    scene.button("done", done, _("That was the last"), finishing(place) if taught(place) else None)


def _kinds(scene: Scene, rect: Rect, view: View, place: ButtonTeaching) -> None:
    kinds = [number for number, layout in LAYOUTS.items() if layout.can_be_taught]
    for cell, number in zip(rect.grid(2, 2, 8), kinds, strict=True):
        layout_button(scene, f"kind:{number}", cell, number, teaching_those_of(view, place, number))


def _remark(view: View, place: ButtonTeaching) -> tuple[str, bool]:
    """What to say of the last press, and whether that is a warning."""
    if view.status.buttons.gpio not in ("ready", "mock"):
        is_missing = view.status.buttons.gpio == "unavailable"
        return str(buttons_verdict(view.status.buttons)) if is_missing else "", True
    names = {pin: action_words(action) for action, pin in taught(place).items()}
    if place.pressed in names and place.pressed != place.pins[-1]:
        return _("That button is already {name}.").format(name=names[place.pressed]), True
    return _("If nothing happens, check both of its wires."), False


def _so_far(scene: Scene, rect: Rect, place: ButtonTeaching) -> None:
    """Draw each button with its pin. The last one pressed is lit, and the one that is asked for has a rim."""
    actions, pins = asked_for(place), taught(place)
    columns = 5 if len(actions) > 8 else 4 if len(actions) > 6 else 3
    for index, (cell, action) in enumerate(zip(rect.grid(columns, 3), actions, strict=False)):
        pin = pins.get(action)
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


def teaching_those_of(view: View, place: ButtonTeaching, layout: int) -> Intent:
    presses = view.status.buttons.presses
    return Change(replace(place, layout=layout, mark=presses[-1].number if presses else 0))


def asked_for(place: ButtonTeaching) -> list[str]:
    """Every button of this lesson, in order."""
    return list(LAYOUTS[place.layout].wiring.buttons) if place.layout else []


def taught(place: ButtonTeaching) -> dict[str, int]:
    return {action: pin for action, pin in zip(asked_for(place), place.pins, strict=False) if pin is not None}


def request(place: ButtonTeaching) -> str:
    action = asked_for(place)[len(place.pins)]
    kind, _underscore, number = action.partition("_")
    return _("Press the button for {name}").format(
        name=number if kind in ("total", "face") else action_words(action)
    )


def skipping(place: ButtonTeaching) -> Intent:
    return _going_on_to(replace(place, pins=(*place.pins, None), pressed=None))


def stepping_back(place: ButtonTeaching) -> Intent:
    if not place.pins:
        return Change(ButtonTeaching(place.before))
    return _going_on_to(replace(place, pins=place.pins[:-1], pressed=None))


def finishing(place: ButtonTeaching) -> Intent:
    return in_order(Back(), Open(WiringScreen(place.before)) if taught(place) else None)


def _going_on_to(place: ButtonTeaching) -> Intent:
    save = wiring_as(added(place.before, Wiring(taught(place)), was_pressed=True))
    return in_order(save, finishing(place) if len(place.pins) == len(asked_for(place)) else Change(place))
