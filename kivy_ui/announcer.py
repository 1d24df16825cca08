"""What the table hears, and the lights by the seats. Nobody watches the screen."""

from collections.abc import Callable

from companion.devices.buttons import ButtonDriver
from companion.i18n import language
from companion.play.session import Snapshot
from companion.rules import events as e
from companion.rules.prompts import Prompt, if_kept, prompts
from companion.rules.state import State
from companion.settings import SoundSettings
from companion.words.names import helper_name, seat_name
from hardware.gpio.lights import Mode
from hardware.sound.speaker import Speaker


def alerts(state: State) -> list[Prompt]:
    """The prompts that must not be missed."""
    return [prompt for prompt in prompts(state) + if_kept(state) if prompt.kind in ("thorolf", "hilda")]


def lights(state: State | None) -> list[Mode]:
    """Blinking when a seat is asked something, lit when its helper is usable."""
    if not state:
        return []
    usable = ("own_turn", "up_next", "hilda_if_blocked")
    modes: dict[int, Mode] = {
        prompt.seat: "on" if prompt.kind in usable else "blink" for prompt in prompts(state)
    }
    return [modes.get(seat, "off") for seat in state.seats]


def is_new_roll(before: Snapshot, after: Snapshot) -> bool:
    if not after.timeline or after.timeline is not before.timeline:
        return False
    return any(isinstance(event, e.Thrown) for event in after.timeline.events[before.length : after.length])


def new_alerts(before: Snapshot, after: Snapshot) -> list[Prompt]:
    """Each is announced once for its roll. Undoing, redoing and reopening are silent."""
    if not (before.position and after.position and after.timeline and after.timeline is before.timeline):
        return []
    if isinstance(after.timeline.events[after.length - 1], e.Undo | e.Redo | e.Rewind):
        return []
    was, now = before.position.head.state, after.position.head.state
    same_roll = was.tally == now.tally or now.rolls < was.rolls
    return [alert for alert in alerts(now) if not (same_roll and alert in alerts(was))]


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
            self.call(
                alert.kind == "thorolf", f"{seat_name(state, alert.seat)}: {helper_name(state, alert.seat)}"
            )
        if not due and is_new_roll(before, after):
            self._panel.buzz("roll")
        if after.doubt and after.doubt != before.doubt and after.doubt.kind == "toppled":
            self.ask()

    def call(self, thorolf: bool, words: str) -> None:
        sound = self._settings()
        self._panel.buzz("thorolf" if thorolf else "hilda")
        self._speaker.play("thorolf" if thorolf else "hilda", sound.volume, words * sound.speech, language())

    def ask(self) -> None:
        if not self._settings().muted:
            self._speaker.play("ask", self._settings().volume)
