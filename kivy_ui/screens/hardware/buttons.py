"""The buttons' tab of the Hardware screen, and the list of ways to wire them."""

from companion.devices.button_layouts import LAYOUTS, Wiring, added, as_changes
from companion.devices.buttons import ButtonReport, action_words
from companion.i18n import _
from companion.words.verdicts import buttons_verdict
from kivy_ui.intents import Back, ChangeSettings, Open, TryOutputs, in_order
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.heading import heading
from kivy_ui.parts.verdict import verdict_banner
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import ALARM, Paint
from kivy_ui.screens.hardware.places import ButtonLayouts, ButtonTeaching, Hardware, WiringScreen
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

_SIGNS = {1: icons.KEYPAD, 2: icons.BUTTONS, 3: icons.DIE, 4: icons.BUTTON, 5: icons.PEOPLE}


def draw_buttons(scene: Scene, rect: Rect, view: View, place: Hardware) -> None:
    buttons, wiring = view.status.buttons, view.settings.gpio
    if not wiring.pins:
        _layouts(
            scene, verdict_banner(scene, rect, buttons_verdict(ButtonReport(gpio="off")), place, None), view
        )
        return
    verdict = buttons_verdict(buttons)
    if (throw := view.snapshot.unrecorded) and buttons.state in ("ready", "mock"):
        verdict = verdict._replace(remedy=_("Roll: {roll}").format(roll=throw.total))
    footer, grid = verdict_banner(scene, rect, verdict, place, buttons.words().sentence).bottom(ROW)
    live_buttons(scene, grid, buttons, columns=4 if len(buttons.actions) <= 8 else 5)
    show, change, test, done = footer.columns((1, 1, 1.5, 1))
    scene.button("wiring", show, _("Wiring"), Open(WiringScreen()), primary=bool(buttons.lost), size=17)
    scene.button("change", change, _("Change"), Open(ButtonLayouts()), size=17)
    if wiring.outputs:
        scene.button("test", test, _("Test the lights and buzzer"), TryOutputs(), size=17)
    scene.button("done", done, _("Done"), Back(), primary=not buttons.lost)


@screen(ButtonLayouts)
def draw_layouts(scene: Scene, view: View, place: ButtonLayouts) -> None:
    footer, body = heading(scene, view, _("How are the buttons wired?")).bottom(ROW)
    _layouts(scene, body, view)
    scene.button("layout:none", footer.columns(3)[0], _("No buttons"), choosing(view, None), size=17)


def layout_button(
    scene: Scene, name: str, rect: Rect, number: int, intent: Intent, *, chosen: bool = False
) -> None:
    layout = LAYOUTS[number]
    scene.button(
        name,
        rect,
        _(layout.name),
        intent,
        chosen=chosen,
        icon=_SIGNS[number],
        note=_(layout.purpose),
        size=20,
    )


def live_buttons(scene: Scene, rect: Rect, buttons: ButtonReport, columns: int) -> None:
    """Draw the buttons, each lit while it is pressed. A keypad keeps its own shape."""
    columns = len(buttons.wiring.keypad.columns) if buttons.wiring.keypad else columns
    cells = rect.grid(columns, max(3, -(-len(buttons.actions) // columns)), 4)
    faulty = buttons.stuck | buttons.lost
    for cell, action in zip(cells, buttons.actions, strict=False):
        paint = paint_of(scene, is_down=action in buttons.pressed, is_faulty=action in faulty)
        scene.box(cell, paint.fill, min(24, cell.h / 2))
        scene.text(
            cell.inset(6, 0),
            action_words(action),
            18,
            paint.ink,
            bold=action in buttons.pressed,
            align="centre",
            squeeze=0.6,
        )


def paint_of(scene: Scene, *, is_down: bool, is_faulty: bool) -> Paint:
    if is_faulty:
        return ALARM
    return scene.theme.accent if is_down else Paint(scene.theme.panel, scene.theme.ink)


def _layouts(scene: Scene, rect: Rect, view: View) -> None:
    *cells, own = rect.grid(3, 2)
    for cell, number in zip(cells, LAYOUTS, strict=True):
        layout_button(
            scene, f"layout:{number}", cell, number, choosing(view, number), chosen=is_in_use(view, number)
        )
    label, note = _("Teach the buttons"), _("For wiring of your own")
    scene.button("teach", own, label, starting_to_teach(view), icon=icons.PENCIL, note=note, size=20)


def wiring_as(wiring: Wiring) -> Intent:
    return ChangeSettings(as_changes(wiring))


def is_in_use(view: View, layout: int) -> bool:
    return LAYOUTS[layout].wiring.wires().items() <= view.settings.gpio.wires().items()


def choosing(view: View, layout: int | None) -> Intent:
    """Save this layout. None stands for no buttons at all."""
    before, chosen = view.settings.gpio, LAYOUTS[layout].wiring if layout else Wiring()
    after = added(before, chosen) if layout else chosen
    left_out = tuple(wire for wire in chosen.wires().values() if wire not in after.wires().values())
    return in_order(_leaving_the_list(view), wiring_as(after), Open(WiringScreen(before, left_out)))


def starting_to_teach(view: View) -> Intent:
    return in_order(_leaving_the_list(view), Open(ButtonTeaching(view.settings.gpio)))


def _leaving_the_list(view: View) -> Intent | None:
    return Back() if isinstance(view.place, ButtonLayouts) else None
