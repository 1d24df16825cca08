"""What the table hears, and the lights by the seats. Nobody watches the screen."""

from collections.abc import Callable

from companion.devices.buttons import ButtonDriver
from companion.i18n import language
from companion.play.news import is_new_roll, new_alerts
from companion.play.snapshot import Snapshot
from companion.rules.prompts import prompts
from companion.rules.state import State
from companion.rules.tiles import TILES
from companion.settings import SoundSettings
from companion.words.names import seat_name
from hardware.gpio.lights import Mode
from hardware.sound.speaker import Speaker


def lights(state: State | None) -> list[Mode]:
    """Blinking when a seat is asked something, lit when its helper is usable."""
    if not state:
        return []
    usable = ("own_turn", "up_next", "hilda_if_blocked")
    modes: dict[int, Mode] = {
        prompt.seat: "on" if prompt.kind in usable else "blink" for prompt in prompts(state)
    }
    return [modes.get(seat, "off") for seat in state.seats]


class Announcer:
    def __init__(self, speaker: Speaker, panel: ButtonDriver, settings: Callable[[], SoundSettings]) -> None:
        self._speaker = speaker
        self._panel = panel
        self._settings = settings

    def follow(self, before: Snapshot, after: Snapshot) -> None:
        state = after.position.head.state if after.position else None
        self._panel.set_lights(lights(state))
        if not state or self._settings().muted:
            return
        due = new_alerts(before, after)
        for alert in due:
            self.call(alert.kind == "thorolf", f"{seat_name(state, alert.seat)}: {TILES[alert.kind].name}")
        if not due and is_new_roll(before, after):
            self._panel.buzz("roll")
        asks = (
            after.doubt
            and after.doubt != before.doubt
            and (after.doubt.kind == "toppled" or after.doubt.photo)
        )
        # A screen that was left open must not swallow a game's rolls unheard.
        swallowed = after.unrecorded and after.unrecorded != before.unrecorded and not state.ended
        if asks or swallowed:
            self.ask()

    def call(self, thorolf: bool, words: str) -> None:
        sound = self._settings()
        self._panel.buzz("thorolf" if thorolf else "hilda")
        self._speaker.card = sound.output
        self._speaker.play("thorolf" if thorolf else "hilda", sound.volume, words * sound.speech, language())

    def ask(self) -> None:
        if not self._settings().muted:
            self._speaker.card = self._settings().output
            self._speaker.play("ask", self._settings().volume)
