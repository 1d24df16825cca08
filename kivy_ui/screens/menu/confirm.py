"""A question before one of the few things that cannot be undone."""

from companion.i18n import _
from companion.play.commands import Delete
from kivy_ui.parts.heading import heading
from kivy_ui.presenters.intents import Back, Send, ShutDown, in_order
from kivy_ui.presenters.places import Confirm
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import ALARM


def draw(scene: Scene, view: View, place: Confirm) -> None:
    intent: Intent
    if place.game_to_delete is None:
        question, label, intent = _("Shut the Pi down? The game is kept."), _("Shut down"), ShutDown()
    else:
        question = _("Delete game {game} for good?").format(game=place.game_to_delete)
        label, intent = _("Delete"), Send(Delete(place.game_to_delete))
    words, buttons = heading(scene, view, label).centred(600, 220).rows((2, 1))
    scene.text(words, question, 26, bold=True, align="centre")
    cancel, confirm = buttons.columns(2, 16)
    scene.button("cancel", cancel, _("Cancel"), Back())
    scene.button("confirm", confirm, label, in_order(Back(), intent), paint=ALARM)
