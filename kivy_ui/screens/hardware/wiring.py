"""The Pi's 40-pin header, with each wire on its pin."""

from companion.devices.button_layouts import (
    GROUND_PLACES,
    PLACES,
    POWER_PLACES,
    Wiring,
    spare_pin,
)
from companion.devices.buttons import ButtonReport, action_words
from companion.i18n import _
from companion.words.verdicts import DeviceVerdict, buttons_verdict, first_few
from kivy_ui.intents import Back, Choice, in_order
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.parts.heading import heading
from kivy_ui.parts.verdict import draw_verdict
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import DEEP, PALE, Paint
from kivy_ui.screens.hardware.buttons import live_buttons, paint_of, wiring_as
from kivy_ui.screens.hardware.places import WiringScreen
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

PIN, WIRE = 32, 18  # widths
GROUND_WIRE = GROUND_PLACES[-1]


@screen(WiringScreen)
def draw(scene: Scene, view: View, place: WiringScreen) -> None:
    buttons = view.status.buttons
    header, side = heading(scene, view, _("Wiring")).left(360, 12)
    _header(scene, header, view.settings.gpio, buttons)
    banner, side = side.top(84)
    scene.box(banner, scene.theme.panel, 14)
    draw_verdict(scene, banner.inset(10, 5), _verdict(buttons, place))
    footer, side = side.bottom(ROW)
    advice, grid = side.top(104)
    if move := moving_a_wire(view):
        button, advice = advice.top(ROW)
        choice_button(scene, button, move)
    scene.text(advice.inset(4, 0), " ".join(_advice(view.settings.gpio)[: 1 if move else None]), 17, top=True)
    live_buttons(scene, grid, buttons, columns=4)
    undo, done = footer.columns(2)
    if place.before is not None and place.before != view.settings.gpio:
        scene.button(
            "undo", undo, _("Undo this choice"), in_order(Back(), wiring_as(place.before)), icon=icons.UNDO
        )
    scene.button("done", done, _("Done"), in_order(Back(), Back()), primary=True)


def _verdict(buttons: ButtonReport, place: WiringScreen) -> DeviceVerdict:
    if place.left_out and not buttons.taken:
        headline = _("Left out: {wires}").format(wires=first_few(list(place.left_out)))
        return DeviceVerdict("warn", headline, _("The buttons for the dice have those pins."))
    return buttons_verdict(buttons)


def _advice(wiring: Wiring) -> list[str]:
    advice = [
        _("Take a photo, and switch the Pi off to wire it. Pin 1 is in the inner row, away from the USB.")
    ]
    if wiring.buttons:
        advice.append(_("Each button's other leg goes to ground."))
    if wiring.leds:
        advice.append(_("Each light needs a resistor of 330 ohms."))
    elif wiring.keypad:
        advice.append(_("A keypad with seven wires has no column 4."))
    return advice


def _header(scene: Scene, rect: Rect, wiring: Wiring, buttons: ButtonReport) -> None:
    """Draw the header as seen from above, with the USB sockets at the bottom: odd pins on the left."""
    scene.box(rect.centred(2 * PIN + 12, rect.h + 4), scene.theme.edge, 6)
    down = {pin for action, pins in wiring.inputs().items() if action in buttons.pressed for pin in pins}
    wires = {
        PLACES[pin]: (
            action_words(wire),
            paint_of(scene, is_down=pin in down, is_faulty=pin in buttons.taken),
        )
        for pin, wire in wiring.wires().items()
    }
    if wiring.buttons or wiring.outputs:
        wires[GROUND_WIRE] = _("Ground"), paint_of(scene, is_down=False, is_faulty=False)
    for row, line in enumerate(rect.rows(20, 0)):
        left, right = line.inset(0, 0.8).columns(2, 4)
        _pin(scene, left.right(PIN, 0), 2 * row + 1, wires.get(2 * row + 1))
        _pin(scene, right.left(PIN, 0), 2 * row + 2, wires.get(2 * row + 2))


def _pin(scene: Scene, room: tuple[Rect, Rect], place: int, wire: tuple[str, Paint] | None) -> None:
    """Draw one pin. `room` has the pin's own rectangle, and the one beside it."""
    pin, beside = room
    paint = PALE if wire else DEEP
    if wire:
        lead, label = beside.right(WIRE, 0) if place % 2 else beside.left(WIRE, 0)
        scene.box(lead.centred(lead.w, 3), scene.theme.glow, 0)
        scene.box(label, wire[1].fill, label.h / 2)
        scene.text(label.inset(6, -1), wire[0], 15, wire[1].ink, bold=True, align="centre", squeeze=0.6)
    elif place in (*GROUND_PLACES, *POWER_PLACES):
        kind = _("Ground") if place in GROUND_PLACES else _("Power")
        scene.text(beside.inset(10, -1), kind, 15, scene.theme.soft, align="right" if place % 2 else "left")
    scene.box(pin, paint.fill, 2 if place == 1 else pin.h / 2)
    scene.text(
        pin.inset(0, -1), str(place), 15, paint.ink if wire else paint.soft, bold=bool(wire), align="centre"
    )


def moving_a_wire(view: View) -> Choice | None:
    """The button that moves the first wire whose pin something else has."""
    wiring = view.settings.gpio
    for pin, wire in wiring.wires().items():
        if pin in view.status.buttons.taken and (spare := spare_pin(wiring, pin)) is not None:
            label = _("Move {wire} to pin {place}").format(wire=action_words(wire), place=PLACES[spare])
            return Choice("move", label, wiring_as(wiring.with_wire_moved(pin, spare)))
    return None
