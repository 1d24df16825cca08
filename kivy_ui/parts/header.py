"""The buttons along the top: the menu, Undo, the devices' status and standing warnings."""

from companion.i18n import _
from companion.play.commands import UndoLast
from companion.rules.timeline import Position
from companion.words.narration import gesture_name
from kivy_ui.intents import Choice, Open, Padlock, Send
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.troubles import troubles
from kivy_ui.parts.verdict import level_sign
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import ALARM
from kivy_ui.screens.hardware.places import Hardware
from kivy_ui.screens.menu.places import Menu, Troubles
from kivy_ui.view import View

STATUS = 124  # the width of the devices' status


def menu_button(scene: Scene, bar: Rect, view: View) -> Rect:
    """Draw the menu's button, or the padlock, at the right of the bar, and return the rest."""
    button, bar = bar.right(54)
    if view.locked:
        scene.button("unlock", button, "", Padlock(), icon=icons.LOCK, chosen=True)
    else:
        scene.button("menu", button, "", Open(Menu()), icon=icons.MENU)
    return bar


def undo_button(scene: Scene, rect: Rect, view: View) -> None:
    choice_button(scene, rect, undo(view.position), icon=icons.UNDO, size=17)


def status_chip(scene: Scene, bar: Rect, view: View) -> Rect:
    """Draw the status of the devices in use at the right of the bar, and return the rest."""
    lines = [words for report in view.status.reports for words in report.chips()]
    lines = sorted(lines, key=lambda words: words.level != "warn")[:2]
    if not lines:
        return bar
    chip, bar = bar.right(STATUS)
    theme = scene.theme
    for row, words in zip(chip.centred(chip.w, 22 * len(lines)).rows(len(lines), 0), lines, strict=True):
        sign, label = row.left(16, 4)
        level_sign(scene, sign, words.level)
        scene.text(label, words.chip, 15, theme.hot if words.level == "warn" else theme.soft, squeeze=0.6)
    scene.target("status", chip, Open(hardware_in_use(view)))
    return bar


def trouble_chip(scene: Scene, bar: Rect, view: View) -> Rect:
    if standing := troubles(view):
        chip, bar = bar.right(104)
        scene.button("troubles", chip, standing[0].chip, Open(Troubles()), paint=ALARM, size=16)
    return bar


def undo(position: Position) -> Choice:
    steps = position.to_undo()
    if not steps:
        return Choice("undo", _("Undo"), None)
    return Choice("undo", _("Undo"), Send(UndoLast()), note=gesture_name(steps))


def hardware_in_use(view: View) -> Hardware:
    """The Hardware screen, on the tab of a device with a warning, or else of one that is in use."""
    status = view.status
    tabs = (
        (Hardware("camera"), status.camera),
        (Hardware("tower"), status.tower),
        (Hardware("buttons"), status.buttons),
    )
    in_use = [(words.level != "warn", place) for place, report in tabs for words in report.chips()]
    return min(in_use, key=lambda tab: tab[0])[1] if in_use else Hardware()
