"""The buttons as a source of rolls, with the lights and the buzzer that share their header."""

import threading
import time
from collections import deque
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import field

from companion.devices.button_reader import ButtonReader
from companion.devices.driver import Driver, Outlet, Report, Source, Words
from companion.i18n import N_, _
from companion.settings import Settings
from hardware.gpio.lights import Mode, Rhythm
from hardware.gpio.panel import Panel, PanelState
from hardware.gpio.wiring import FREE_FOR_USE, PLACES, Wiring

KEPT_PRESSES = 40
RHYTHMS: dict[str, Rhythm] = {
    "roll": (0.04,),
    "hilda": (0.08, 0.08, 0.08, 0.08, 0.08),
    "thorolf": (0.45, 0.15, 0.45),
}
_EVERY_RHYTHM = (*RHYTHMS["roll"], 0.6, *RHYTHMS["hilda"], 0.6, *RHYTHMS["thorolf"])
_WORDS = {
    "starting": Words(N_("No buttons"), "off", N_("Looking for buttons.")),
    "off": Words(N_("No buttons"), "off", N_("No buttons are set up.")),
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
    "taken": Words(
        N_("Pin in use"), "warn", N_("Another program or an add-on board has the pins of: {wires}.")
    ),
    "stuck": Words(
        N_("Button stuck"), "warn", N_("Stuck down: {buttons}. Free the button, or check its wires.")
    ),
}
_ACTIONS = {
    "total": N_("Total {number}"),
    "face": N_("Face {number}"),
    "seat": N_("Seat {number}"),
    "key": N_("Key {number}"),
    "row": N_("Row {number}"),
    "column": N_("Column {number}"),
    "led": N_("Light {number}"),
    "buzzer": N_("Buzzer"),
    "roll": N_("Roll"),
    "undo": N_("Undo"),
    "end_turn": N_("End turn"),
}


def action_words(action: str) -> str:
    """The name of a button, a key or a wire."""
    kind, _underscore, number = action.partition("_")
    return _(_ACTIONS.get(action) or _ACTIONS[kind]).format(number=number)


def wire_words(wires: dict[int, str]) -> str:
    """Each wire with its place on the header and its GPIO number."""
    words = _("{wire} (pin {place}, GPIO {pin})")
    return ", ".join(
        words.format(wire=action_words(wire), place=PLACES[pin], pin=pin) for pin, wire in wires.items()
    )


class PinPress(NamedTuple):
    number: int  # counts from 1 and never goes back
    pin: int


class ButtonReport(Report, frozen=True, kw_only=True):
    gpio: PanelState = "starting"
    wiring: Wiring = field(default_factory=Wiring)  # as set
    taken: frozenset[int] = frozenset()  # pins that could not be claimed
    pressed: frozenset[str] = frozenset()
    stuck: frozenset[str] = frozenset()
    presses: tuple[PinPress, ...] = ()  # the last few that were heard while listening to every pin

    @property
    def actions(self) -> tuple[str, ...]:
        """A keypad's keys row by row, such as `key_1` and `key_*`, and then the buttons."""
        return tuple(self.wiring.inputs())

    @property
    def lost(self) -> frozenset[str]:
        """The buttons and keys that need a pin which is taken."""
        return frozenset(name for name, pins in self.wiring.inputs().items() if self.taken.intersection(pins))

    @property
    def state(self) -> str:
        """The panel's own, or else `stuck` or `taken`."""
        return "stuck" if self.stuck else "taken" if self.taken & self.wiring.pins else self.gpio

    @property
    def stuck_in_order(self) -> list[str]:
        return [action for action in self.actions if action in self.stuck]

    @property
    def taken_wires(self) -> dict[int, str]:
        """The wires whose pin is taken, by pin."""
        return {pin: wire for pin, wire in self.wiring.wires().items() if pin in self.taken}

    def words(self) -> Words:
        stuck = ", ".join(map(action_words, self.stuck_in_order))
        words = _WORDS[self.state].translated(buttons=stuck, wires=wire_words(self.taken_wires))
        if self.gpio == "mock" and self.state != "mock":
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
        self._taken: frozenset[int] = frozenset()
        self._is_listening = False
        self._presses: deque[PinPress] = deque(maxlen=KEPT_PRESSES)
        self._panel = Panel(settings.gpio, self)

    def start(self) -> None:
        self._panel.start()

    def stop(self) -> None:
        self._panel.stop()

    def apply(self, settings: Settings) -> None:
        self.settings = settings
        self.outlet.report_changed()
        self._panel.configure(_on_every_pin(settings.gpio) if self._is_listening else settings.gpio)

    def listen(self, wanted: bool) -> None:
        """While it is wanted, a press on any free pin is reported, and none reaches the game."""
        if wanted != self._is_listening:
            self._is_listening = wanted
            self.apply(self.settings)

    def report(self) -> ButtonReport:
        with self._lock:
            now = time.monotonic()
            return ButtonReport(
                half_roll=self._reader.half_roll(now),
                gpio=self._state,
                wiring=self.settings.gpio,
                taken=self._taken,
                pressed=self._reader.pressed(now),
                stuck=self._reader.stuck(now),
                presses=tuple(self._presses),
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

    def panel_changed(self, state: PanelState, taken: frozenset[int]) -> None:
        with self._lock:
            self._state, self._taken = state, taken
            if state == "starting":
                self._reader = ButtonReader()
        self.outlet.report_changed()

    def contact(self, name: str, down: bool, is_press: bool) -> None:
        signal = None
        with self._lock:
            if not name.isdigit():
                signal = self._reader.contact(name, down, is_press, time.monotonic())
            elif is_press:
                self._presses.append(
                    PinPress(self._presses[-1].number + 1 if self._presses else 1, int(name))
                )
        if signal:
            self.outlet.post(signal)
        self.outlet.report_changed()


def _on_every_pin(wiring: Wiring) -> Wiring:
    """An input, named by its number, on each pin but those of the LEDs and the buzzer."""
    inputs = {str(pin): pin for pin in FREE_FOR_USE if pin not in wiring.outputs}
    return Wiring(inputs, wiring.leds, buzzer=wiring.buzzer)
