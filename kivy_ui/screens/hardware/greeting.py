"""When the first start's check is shown."""

from companion.play.shelf_commands import MarkGreeted
from kivy_ui.intents import NOTHING, Open, Send, TrySound, in_order
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.hardware.places import FirstCheck
from kivy_ui.view import View


def greeting(view: View) -> Intent:
    """Open the first start's check, if it is due. A folder with games, or with trouble, is no first start."""
    snapshot = view.snapshot
    has_trouble = view.stack or snapshot.health.unsaved
    if view.has_game or snapshot.games or snapshot.shelf.has_greeted or has_trouble:
        return NOTHING
    return Open(FirstCheck())


def after_the_first_frame(view: View) -> Intent:
    """Note that the check was shown. A start that ends with no picture leaves it for the next."""
    if not any(isinstance(place, FirstCheck) for place in view.stack):
        return NOTHING
    return in_order(Send(MarkGreeted()), _test_tune(view))


def checking(view: View) -> Intent:
    return in_order(Open(FirstCheck()), _test_tune(view))


def _test_tune(view: View) -> Intent | None:
    return None if view.settings.sound.muted else TrySound(speech=False)
