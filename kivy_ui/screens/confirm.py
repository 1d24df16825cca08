"""A question before one of the few things that cannot be undone."""

from dataclasses import dataclass

from companion.i18n import _
from kivy_ui.scene.scene import Action, Scene
from kivy_ui.scene.theme import ALARM
from kivy_ui.screens.screen import Screen


@dataclass
class Confirm(Screen):
    question: str
    label: str
    action: Action

    def draw(self, scene: Scene) -> None:
        question, buttons = self.heading(scene, self.label).centred(600, 220).rows((2, 1))
        scene.text(question, self.question, 26, bold=True, align="centre")
        cancel, confirm = buttons.columns(2, 16)
        scene.button("cancel", cancel, _("Cancel"), self.ui.back)
        scene.button("confirm", confirm, self.label, self.action, paint=ALARM)
