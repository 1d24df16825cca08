"""The buttons as a source of rolls, with the lights and the buzzer that share their header."""

import threading
import time
from collections.abc import Sequence
from typing import Literal

from companion.devices.button_reader import ButtonReader
from companion.devices.driver import Driver, Outlet, Report, Source, Words
from companion.i18n import N_, _
from companion.settings import Settings
from hardware.gpio.lights import Mode, Rhythm
from hardware.gpio.panel import Panel, PanelState

RHYTHMS: dict[str, Rhythm] = {
    "roll": (0.04,),
    "hilda": (0.08, 0.08, 0.08, 0.08, 0.08),
    "thorolf": (0.45, 0.15, 0.45),
}
_EVERY_RHYTHM = (*RHYTHMS["roll"], 0.6, *RHYTHMS["hilda"], 0.6, *RHYTHMS["thorolf"])
_WORDS = {
    "starting": Words(N_("No buttons"), "off", N_("Looking for buttons.")),
    "off": Words(
        N_("No buttons"), "off", N_("No pins are in use. List them under [gpio] in the settings file.")
    ),
    "ready": Words(N_("Buttons"), "ok", N_("The buttons are ready.")),
    "mock": Words(
        N_("Pretend pins"),
        "warn",
        N_("The pins are pretend (mock). Unset GPIOZERO_PIN_FACTORY to use real ones."),
    ),
    "unavailable": Words(
        N_("No GPIO"),
        "warn",
        N_("No GPIO pins were found. Buttons need a Raspberry Pi, lgpio and the gpio group."),
    ),
    "failed": Words(
        N_("Pin fault"),
        "warn",
        N_("Pin {pin} cannot be used. Close the program that has it, or choose another pin."),
    ),
    "stuck": Words(
        N_("Button stuck"), "warn", N_("Stuck down: {buttons}. Free the button, or check its wires.")
    ),
}
_ACTIONS = {
    "total": N_("Total {number}"),
    "face": N_("Die {number}"),
    "seat": N_("Seat {number}"),
    "key": N_("Key {number}"),
    "roll": N_("Roll"),
    "undo": N_("Undo"),
    "end_turn": N_("End turn"),
}


def action_words(action: str) -> str:
    """The name of one of `ButtonReport.actions`."""
    kind, _underscore, number = action.partition("_")
    return _(_ACTIONS.get(action) or _ACTIONS[kind]).format(number=number)


class ButtonReport(Report, frozen=True, kw_only=True):
    gpio: PanelState = "starting"
    failed_pin: int | None = None
    actions: tuple[str, ...] = ()  # the buttons, then a keypad's keys row by row: `key_1`, `key_*`, ...
    pressed: frozenset[str] = frozenset()
    stuck: frozenset[str] = frozenset()
    has_outputs: bool = False  # an LED or a buzzer

    def words(self) -> Words:
        stuck = ", ".join(action_words(action) for action in self.actions if action in self.stuck)
        words = _WORDS["stuck" if stuck else self.gpio].translated(buttons=stuck, pin=self.failed_pin)
        if stuck and self.gpio == "mock":
            return words._replace(sentence=f"{words.sentence} {_(_WORDS['mock'].sentence)}")
        return words

    def is_touched(self) -> bool:
        return bool(self.pressed)


class ButtonDriver(Driver):
    """Signals are posted outside the lock."""

    source = Source("buttons")

    def __init__(self, settings: Settings, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self._lock = threading.Lock()
        self._reader = ButtonReader()
        self._state: PanelState = "starting"
        self._failed_pin: int | None = None
        self._panel = Panel(settings.gpio, self)

    def start(self) -> None:
        self._panel.start()

    def stop(self) -> None:
        self._panel.stop()

    def apply(self, settings: Settings) -> None:
        self.settings = settings
        self.outlet.report_changed()
        self._panel.configure(settings.gpio)

    def report(self) -> ButtonReport:
        with self._lock:
            now, wiring = time.monotonic(), self.settings.gpio
            return ButtonReport(
                half_roll=self._reader.half_roll(now),
                gpio=self._state,
                failed_pin=self._failed_pin,
                actions=wiring.inputs(),
                pressed=self._reader.pressed(now),
                stuck=self._reader.stuck(now),
                has_outputs=bool(wiring.leds) or wiring.buzzer is not None,
            )

    def tick(self) -> None:
        with self._lock:
            fell = self._reader.lapse(time.monotonic())
        if fell:
            self.outlet.post(fell)

    def set_lights(self, modes: Sequence[Mode]) -> None:
        self._panel.set_lights({f"seat_{seat}": mode for seat, mode in enumerate(modes, 1)})

    def buzz(self, signal: Literal["roll", "hilda", "thorolf"]) -> None:
        self._panel.buzz(RHYTHMS[signal])

    def test_outputs(self) -> None:
        self._panel.test_lights()
        self._panel.buzz(_EVERY_RHYTHM)

    # The panel calls these two, on its thread or on gpiozero's.

    def panel_changed(self, state: PanelState, pin: int | None) -> None:
        with self._lock:
            self._state, self._failed_pin = state, pin
            if state in ("starting", "failed"):
                self._reader = ButtonReader()
        self.outlet.report_changed()

    def contact(self, name: str, down: bool, is_press: bool) -> None:
        with self._lock:
            signal = self._reader.contact(name, down, is_press, time.monotonic())
        if signal:
            self.outlet.post(signal)
        self.outlet.report_changed()
