"""The Hardware screen and its tabs. Rolls made here stay out of the game."""

from companion.i18n import _
from kivy_ui.intents import Change, Examine, in_order
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.parts.heading import heading
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.hardware.buttons import draw_buttons
from kivy_ui.screens.hardware.camera import draw_camera
from kivy_ui.screens.hardware.machine import draw_findings, draw_sound
from kivy_ui.screens.hardware.places import Hardware
from kivy_ui.screens.hardware.tower import draw_tower
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

_TABS = {
    "tower": draw_tower,
    "camera": draw_camera,
    "buttons": draw_buttons,
    "sound": draw_sound,
    "check": draw_findings,
}


@screen(Hardware)
def draw(scene: Scene, view: View, place: Hardware) -> None:
    title = _("Hardware: rolls here stay out of the game") if view.playing else _("Hardware")
    row, body = heading(scene, view, title).bottom(ROW, 10)
    labels = dict(zip(_TABS, (_("Tower"), _("Camera"), _("Buttons"), _("Sound"), _("Check")), strict=True))
    one_of(
        scene,
        row,
        "tab",
        labels,
        place.tab,
        lambda tab: in_order(Change(Hardware(tab)), Examine() if tab == "check" else None),
    )
    _TABS[place.tab](scene, body, view, place)
