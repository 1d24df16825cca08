"""The buttons along the top: Undo, the devices' status and standing warnings."""

from functools import partial
from typing import TYPE_CHECKING

from companion.i18n import _
from companion.words.narration import gesture_name
from kivy_ui.presenters.troubles import troubles
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import ALARM
from kivy_ui.screens.hardware import Hardware
from kivy_ui.screens.troubles import Troubles

if TYPE_CHECKING:
    from kivy_ui.ui import Ui


def undo_button(scene: Scene, rect: Rect, ui: "Ui") -> None:
    steps = ui.position.to_undo()
    action = partial(ui.do, ui.session.game.undo, seen=ui.snapshot) if steps else None
    scene.button(
        "undo", rect, _("Undo"), action, icon=icons.UNDO, note=(steps and gesture_name(steps)) or "", size=17
    )


def status_chips(scene: Scene, bar: Rect, ui: "Ui") -> Rect:
    """Draw them at the right of the bar, and return the rest."""
    chip, bar = bar.right(122)
    lines = [report.words() for report in ui.status.reports if report.is_worth_showing()]
    theme = scene.theme
    for row, words in zip(chip.centred(chip.w, 22 * len(lines)).rows(len(lines), 0), lines, strict=True):
        sign, label = row.left(16, 4)
        colour = {"ok": theme.good, "off": theme.soft, "warn": theme.hot}[words.level]
        svg = {"ok": icons.dot(12, 12, 9), "off": icons.RING, "warn": icons.WARNING}[words.level]
        scene.icon(sign, svg, colour)
        scene.text(label, words.chip, 15, theme.hot if words.level == "warn" else theme.soft)
    scene.target("status", chip, lambda: ui.open(Hardware(ui)))
    if standing := troubles(ui):
        chip, bar = bar.right(104)
        scene.button("troubles", chip, standing[0].chip, lambda: ui.open(Troubles(ui)), paint=ALARM, size=16)
    return bar
