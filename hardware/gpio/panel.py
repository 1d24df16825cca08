"""Everything on the GPIO header, on one thread."""

import logging
import time
from collections.abc import Mapping
from typing import Any, Literal, Protocol

from hardware.gpio.back_end import BackEnd, PinTaken, open_back_end
from hardware.gpio.buttons import Button
from hardware.gpio.keypad import SCAN_SECONDS, KeypadScanner
from hardware.gpio.lights import Mode, Outputs, Rhythm
from hardware.gpio.wiring import Wiring
from hardware.worker import Worker

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
PanelState = Literal["starting", "off", "ready", "mock", "unavailable"]


class PanelListener(Protocol):
    """Called on the panel's thread, or on gpiozero's."""

    def panel_changed(self, state: PanelState, taken: frozenset[int]) -> None:
        """`taken` has the pins that could not be claimed."""

    def contact(self, name: str, down: bool, is_press: bool) -> None: ...


class Panel(Worker):
    def __init__(self, wiring: Wiring, listener: PanelListener) -> None:
        super().__init__("gpio")
        self._wanted = wiring
        self._wiring: Wiring | None = None
        self._listener = listener
        self._outputs = Outputs()
        self._back_end: BackEnd | None = None
        self._pins: dict[int, Any] = {}
        self._retry_at: float | None = None  # while a pin is taken, since its holder may let go
        self._buttons: list[Button] = []
        self._keypad: KeypadScanner | None = None

    def configure(self, wiring: Wiring) -> None:
        self._wanted = wiring
        self.wake()

    def set_lights(self, modes: Mapping[str, Mode]) -> None:
        self._outputs.modes = modes
        self.wake()

    def buzz(self, rhythm: Rhythm) -> None:
        self._outputs.buzz(rhythm, time.monotonic())
        self.wake()

    def test_lights(self) -> None:
        self._outputs.test(sorted(self._wanted.leds), time.monotonic())
        self.wake()

    def step(self) -> None:
        if (wiring := self._wanted) != self._wiring:
            self._set_up(wiring)
        if not self._back_end:
            self.sleep(None)
            return
        if self._retry_at is not None and time.monotonic() >= self._retry_at:
            self._claim_what_is_missing(self._back_end, wiring)
        is_touched = self._keypad and self._keypad.scan(time.monotonic(), self._listener.contact)
        waits = [self._drive(wiring), self._retry_at and max(0, self._retry_at - time.monotonic())]
        if is_touched:
            self.rest(SCAN_SECONDS)  # not `sleep`: a scan's own edges would wake it at once
        else:
            self.sleep(min((wait for wait in waits if wait is not None), default=None))

    def release(self) -> None:
        back_end, self._back_end = self._back_end, None
        if back_end:
            back_end.close()
        self._pins, self._buttons, self._keypad, self._wiring = {}, [], None, None

    def _set_up(self, wiring: Wiring) -> None:
        self.release()
        self._wiring = wiring
        self._listener.panel_changed("starting", frozenset())
        if wiring == Wiring():
            self._listener.panel_changed("off", frozenset())
        elif back_end := open_back_end():
            self._back_end = back_end
            self._claim_what_is_missing(back_end, wiring)
        else:
            self._listener.panel_changed("unavailable", frozenset())

    def _claim_what_is_missing(self, back_end: BackEnd, wiring: Wiring) -> None:
        """A pin that is taken costs only what is on it. Those in use are not disturbed."""
        had = set(self._pins)
        for number in wiring.pins - had:
            claim = back_end.output if number in wiring.outputs else back_end.input
            try:
                self._pins[number] = claim(number)
            except PinTaken as cause:
                log.info("GPIO %s cannot be used: %s", number, cause)
        new = self._pins.keys() - had
        for name, number in wiring.buttons.items():
            if number in new:
                self._buttons.append(Button(name, self._pins[number], self._listener.contact))
        if wiring.keypad and new & {*wiring.keypad.rows, *wiring.keypad.columns}:
            self._keypad = KeypadScanner(wiring.keypad, self._pins, self.wake)
        taken = frozenset(wiring.pins - self._pins.keys())
        self._retry_at = time.monotonic() + RETRY_SECONDS if taken else None
        self._listener.panel_changed("mock" if back_end.is_pretend else "ready", taken)

    def _drive(self, wiring: Wiring) -> float | None:
        """Set the LEDs and the buzzer. Returns the seconds until one of them changes."""
        now = time.monotonic()
        levels = {number: self._outputs.lit(name, now) for name, number in wiring.leds.items()}
        if wiring.buzzer is not None:
            levels[wiring.buzzer] = self._outputs.buzzing(now)
        for number in levels.keys() & self._pins.keys():
            self._pins[number].state = levels[number]
        return self._outputs.next_change(list(wiring.leds), now)
