"""A question before one of the few things that cannot be undone."""

from companion.i18n import _
from kivy_ui.intents import Back, in_order
from kivy_ui.parts.heading import heading
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import ALARM
from kivy_ui.screens.menu.places import Confirm
from kivy_ui.screens.registry import screen
from kivy_ui.view import View


@screen(Confirm)
def draw(scene: Scene, view: View, place: Confirm) -> None:
    words, buttons = heading(scene, view, place.label).centred(660, 260).rows((2.4, 1))
    scene.text(words, place.question, 26, bold=True, align="centre")
    cancel, confirm = buttons.columns(2, 16)
    scene.button("cancel", cancel, _("Cancel"), Back())
    scene.button("confirm", confirm, place.label, in_order(Back(), place.intent), paint=ALARM)
