"""The one check at the first start, and choosing where the sound goes."""

from companion.i18n import _
from companion.play.shelf_commands import MarkGreeted
from companion.words.verdicts import DeviceVerdict
from kivy_ui.presenters.intents import NOTHING, Change, ChangeSettings, Open, Send, TrySound, in_order
from kivy_ui.presenters.places import FirstCheck
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent


def greeting(view: View) -> Intent:
    """A folder with games, or with trouble, is no first start."""
    snapshot = view.snapshot
    has_trouble = view.stack or snapshot.health.unsaved
    if view.has_game or snapshot.games or snapshot.shelf.has_greeted or has_trouble:
        return NOTHING
    return Open(FirstCheck())


def after_the_first_frame(view: View) -> Intent:
    """Only now does the check count as shown. A start that ends with no picture leaves it for the next."""
    if not any(isinstance(place, FirstCheck) for place in view.stack):
        return NOTHING
    return in_order(Send(MarkGreeted()), _test_tune(view))


def checking(view: View) -> Intent:
    return in_order(Open(FirstCheck()), _test_tune(view))


def _test_tune(view: View) -> Intent | None:
    return None if view.settings.sound.muted else TrySound(speech=False)


def confirming(place: FirstCheck, question: str) -> Intent:
    return Change(FirstCheck(place.confirmed | {question}))


def doubting(place: FirstCheck, question: str, remedy: Intent) -> Intent:
    return in_order(Change(FirstCheck(place.confirmed - {question})), remedy)


def how_the_sound_stands(view: View) -> DeviceVerdict:
    if view.has_played and not view.settings.sound.muted:
        return DeviceVerdict(
            "ok", _("Sound can be played"), _("Tap an output to hear it. The last one that you tap is used.")
        )
    if not view.sound_cards:
        return DeviceVerdict(
            "off",
            _("No speaker was found"),
            _("The app works without one. To hear it, plug in a USB speaker."),
        )
    if view.has_played is False:
        return DeviceVerdict(
            "warn", _("The sound could not be played"), _("Check the speaker's cable, and try again.")
        )
    headline = _("The sound is off") if view.settings.sound.muted else _("A speaker is plugged in")
    return DeviceVerdict(
        "waiting", headline, _("Tap an output to hear it. The last one that you tap is used.")
    )


def turning_over(view: View) -> Intent:
    return ChangeSettings({"screen.rotation": (view.rotation + 180) % 360})


def card_in_use(view: View) -> str | None:
    chosen = view.settings.sound.output
    return chosen if chosen in view.sound_cards else next(iter(view.sound_cards), None)


def playing_on(card: str | None) -> Intent:
    return in_order(ChangeSettings({"sound.output": card, "sound.muted": False}), TrySound(speech=False))


def next_card(view: View) -> Intent | None:
    cards, now = view.sound_cards, card_in_use(view)
    return playing_on(cards[(cards.index(now) + 1) % len(cards)]) if now and len(cards) > 1 else None


def card_name(card: str) -> str:
    if card.startswith("vc4hdmi"):
        return f"HDMI {card.removeprefix('vc4hdmi')}".strip()
    return _("Headphone socket") if card == "Headphones" else card
