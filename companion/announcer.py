"""What the table hears, and the lights by the seats. Nobody watches the screen."""

from collections.abc import Callable

from companion.devices.buttons import ButtonDriver
from companion.i18n import language
from companion.play.news import is_new_roll, new_call, new_doubts
from companion.play.snapshot import Snapshot
from companion.rules.calls import verdict
from companion.rules.prompts import prompts
from companion.rules.state import State
from companion.rules.tiles import THOROLF, TILES
from companion.settings import SoundSettings
from companion.words.names import seat_name
from hardware.gpio.lights import Mode
from hardware.sound.speaker import Speaker


def lights(state: State | None) -> list[Mode]:
    """Blinking when a seat is asked something, lit when its helper is usable."""
    if not state:
        return []
    modes: dict[int, Mode] = {seat: "on" for kind, seat in prompts(state) if kind in ("own_turn", "up_next")}
    modes |= {seat: "blink" for seat in state.seats if state.player(seat).owes}
    if call := verdict(state):
        modes[call.seat] = "blink"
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
        if call := new_call(before, after):
            self.call(call.tile == THOROLF, f"{seat_name(state, call.seat)}: {TILES[call.tile].name}")
        elif is_new_roll(before, after):
            self._panel.buzz("roll")
        # A tower that reads nothing asks on every throw, so it sounds only when the answer is overdue.
        doubts = [doubt for doubt in new_doubts(before, after) if doubt.kind != "twin"]
        if any(doubt.kind != "fell" or doubt.photo or doubt.rolls_ago for doubt in doubts):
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
