"""Everything on the GPIO header, on one thread. gpiozero is loaded only once a pin is wanted."""

import logging
import time
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, Protocol

from hardware.gpio.buttons import Button
from hardware.gpio.keypad import SCAN_SECONDS, KeypadScanner
from hardware.gpio.lights import Mode, Outputs, Rhythm
from hardware.gpio.wiring import Wiring
from hardware.worker import Worker

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
PanelState = Literal["starting", "off", "ready", "mock", "unavailable", "failed"]


class PanelListener(Protocol):
    """Called on the panel's thread, or on gpiozero's."""

    def panel_changed(self, state: PanelState, pin: int | None) -> None:
        """`pin` is the one that failed."""

    def contact(self, name: str, down: bool, is_press: bool) -> None: ...


class Panel(Worker):
    def __init__(self, wiring: Wiring, listener: PanelListener) -> None:
        super().__init__("gpio")
        self._wanted = wiring
        self._wiring: Wiring | None = None
        self._listener = listener
        self._outputs = Outputs()
        self._factory: Any = None
        self._pins: dict[int, Any] = {}
        self._claiming: int | None = None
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
        if (wanted := self._wanted) != self._wiring:
            self._set_up(wanted)
        if self._wiring is None:
            self._wait_to_retry(wanted)
        elif not self._pins:
            self.sleep(None)
        elif self._keypad and self._keypad.scan(time.monotonic(), self._listener.contact):
            self._drive(self._wiring)
            self.rest(SCAN_SECONDS)  # not `sleep`: a scan's own edges would wake it at once
        else:
            self.sleep(self._drive(self._wiring))

    def release(self) -> None:
        for pin in self._pins.values():
            with suppress(Exception):  # each back end has errors of its own, and the other pins must be freed
                pin.when_changed = None
                if pin.function == "output":
                    pin.state = False
                pin.close()
        self._pins, self._buttons, self._keypad, self._wiring = {}, [], None, None

    def _set_up(self, wiring: Wiring) -> None:
        self.release()
        self._wiring = wiring
        self._listener.panel_changed("starting", None)
        if wiring == Wiring():
            self._listener.panel_changed("off", None)
        elif (factory := _pin_factory()) is None:
            self._listener.panel_changed("unavailable", None)
        else:
            self._factory = factory
            self._try_to_claim(wiring)

    def _try_to_claim(self, wiring: Wiring) -> None:
        try:
            self._claim(wiring)
        except Exception as error:
            log.info("GPIO %s cannot be used: %s", self._claiming, error)
            self.release()
            self._listener.panel_changed("failed", self._claiming)
        else:
            pretend = any(kind.__name__ == "MockFactory" for kind in type(self._factory).__mro__)
            self._listener.panel_changed("mock" if pretend else "ready", None)

    def _claim(self, wiring: Wiring) -> None:
        for number in (*wiring.leds.values(), wiring.buzzer):
            if number is not None:
                self._pin(number).output_with_state(False)
        for name, number in wiring.buttons.items():
            self._buttons.append(Button(name, self._pin(number), self._listener.contact))
        if wiring.keypad:
            self._keypad = KeypadScanner(wiring.keypad, self._pin, self.wake)

    def _pin(self, number: int) -> Any:
        self._claiming = number
        self._pins[number] = self._factory.pin(number)
        return self._pins[number]

    def _wait_to_retry(self, wiring: Wiring) -> None:
        """Another program may let go of the pin."""
        until = time.monotonic() + RETRY_SECONDS
        while (
            self._wanted == wiring and not self._stopping.is_set() and (left := until - time.monotonic()) > 0
        ):
            self.sleep(left)

    def _drive(self, wiring: Wiring) -> float | None:
        now = time.monotonic()
        for name, number in wiring.leds.items():
            self._pins[number].state = self._outputs.lit(name, now)
        if wiring.buzzer is not None:
            self._pins[wiring.buzzer].state = self._outputs.buzzing(now)
        return self._outputs.next_change(list(wiring.leds), now)


def _pin_factory() -> Any:
    """gpiozero's default back end, or None on a machine with no pins."""
    try:
        with warnings.catch_warnings(action="ignore"):  # it warns of each back end that it passes over
            from gpiozero import Device

            Device.ensure_pin_factory()
    except Exception as error:
        log.info("No GPIO: %s", error)
        return None
    return Device.pin_factory
