"""Opens the header's pins through gpiozero. Nothing here is loaded until a pin is wanted."""

import logging
import os
import warnings
from contextlib import suppress
from typing import Any

from hardware.gpio.device_tree import pins_of_drivers

log = logging.getLogger(__name__)

HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # of a Pi 5, a Pi 4, and older ones
CHIP_NUMBERS = range(64)
PULLED_UP_AT_POWER_ON = range(9)
_IN_USE = 1  # among a line's flags
_LGPIO_USER = "lg"  # the name under which lgpio holds a line


class PinTaken(Exception):
    pass


class BackEnd:
    """A pin factory, and the pins that were claimed from it."""

    def __init__(self, factory: Any, chip: int | None = None) -> None:
        """With a `chip`, the factory is this object's own, and is closed with it."""
        self.name = type(factory).__name__.removesuffix("Factory")
        self.chip = chip
        self.is_pretend = any(kind.__name__ == "MockFactory" for kind in type(factory).__mro__)
        self._factory = factory
        self._of_drivers = set() if self.is_pretend else pins_of_drivers()
        self._resting_pulls: dict[Any, str] = {}

    def input(self, number: int) -> Any:
        """Claim a pin as an input with a pull-up. Raises PinTaken."""
        return self._claim(number, "up", "up" if number in PULLED_UP_AT_POWER_ON else "down")

    def output(self, number: int) -> Any:
        """Claim a pin as a low output. Its pull-down outlasts even a killed app, and keeps a buzzer quiet."""
        pin = self._claim(number, "down", "down")
        pin.output_with_state(False)
        return pin

    def held_by_others(self, numbers: set[int]) -> set[int]:
        """Those of these pins that a driver or another program has. This claims none."""
        held = numbers & self._of_drivers
        if self.chip is not None:
            import lgpio

            handle = lgpio.gpiochip_open(self.chip)
            for number in numbers:
                _status, _number, flags, _name, user = lgpio.gpio_get_line_info(handle, number)
                if flags & _IN_USE and user != _LGPIO_USER:
                    held.add(number)
            lgpio.gpiochip_close(handle)
        return held

    def close(self) -> None:
        """Leave each pin an input with a pull. gpiozero's own `close` would leave it floating."""
        for pin, pull in self._resting_pulls.items():
            with suppress(Exception):  # each back end has errors of its own, and the other pins must be freed
                pin.when_changed = None
                pin.input_with_pull(pin.info.pull or pull)
        self._resting_pulls = {}
        if self.chip is not None:
            self._factory.pins.clear()
            self._factory.close()

    def _claim(self, number: int, pull: str, resting_pull: str) -> Any:
        if number in self._of_drivers:
            raise PinTaken("a driver has it")
        try:
            pin = self._factory.pin(number)
            pin.input_with_pull(pin.info.pull or pull)  # two pins have a resistor on the board
        except Exception as error:
            raise PinTaken(str(error)) from error
        self._resting_pulls[pin] = resting_pull
        return pin


def open_back_end() -> BackEnd | None:
    """lgpio on the header's chip, or else gpiozero's choice. None on a machine with no pins."""
    try:
        with warnings.catch_warnings(action="ignore"):  # it warns of each back end that it passes over
            from gpiozero import Device

            wants_lgpio = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower() == "lgpio"
            if Device.pin_factory is None and wants_lgpio and (chip := header_chip()) is not None:
                from gpiozero.pins.lgpio import LGPIOFactory

                return BackEnd(LGPIOFactory(chip=chip), chip)
            Device.ensure_pin_factory()
    except Exception as error:
        log.info("No GPIO: %s", error)
        return None
    return BackEnd(Device.pin_factory)


def has_lgpio() -> bool:
    """Whether it loads. Its import makes a pipe, which can fail, and one of its wheels is empty."""
    with suppress(ImportError, OSError):
        import lgpio

        return hasattr(lgpio, "gpiochip_open")
    return False


def header_chip() -> int | None:
    """The number of the chip that has the header's pins. On a Pi 5 it changes with the kernel."""
    if not has_lgpio():
        return None
    import lgpio

    for number in CHIP_NUMBERS:
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            try:
                *_facts, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            if label in HEADER_CHIPS:
                return number
    return None
