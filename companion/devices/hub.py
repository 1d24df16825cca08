"""All drivers as one. Any thread may call; only `stop` waits."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from companion.devices.driver import Driver, Outlet
from companion.devices.registry import DRIVERS
from companion.devices.signals import Signal
from companion.devices.status import DeviceStatus
from companion.settings import Settings
from hardware.tower.dice_lines import HALF_ROLL_SECONDS
from hardware.tower.ports import DEV
from hardware.worker import Worker

D = TypeVar("D", bound=Driver)


class Devices:
    def __init__(
        self, settings: Settings, post: Callable[[Signal], None], changed: Callable[[], None], dev: Path = DEV
    ) -> None:
        self._herald = _Herald(self._tick_and_report, changed)
        outlet = Outlet(post, self._herald.wake, dev)
        self._drivers = [driver(settings, outlet) for driver in DRIVERS]

    def start(self) -> None:
        self._herald.start()
        for driver in self._drivers:
            driver.start()

    def stop(self) -> None:
        """Waits a second at most for each thread."""
        self._herald.stop()
        for driver in self._drivers:
            driver.stop()

    def apply(self, settings: Settings) -> None:
        for driver in self._drivers:
            driver.apply(settings)

    def status(self) -> DeviceStatus:
        return DeviceStatus(tuple(driver.report() for driver in self._drivers))

    def _tick_and_report(self) -> DeviceStatus:
        for driver in self._drivers:
            driver.tick()
        return self.status()

    def driver(self, kind: type[D]) -> D:
        return next(driver for driver in self._drivers if isinstance(driver, kind))


class _Herald(Worker):
    """Says that the status changed, ten times a second at most."""

    PACE_SECONDS = 0.1
    # After any stir the status can still change by itself: a half roll lapses, a button counts as stuck.
    WATCH_SECONDS = HALF_ROLL_SECONDS + 1

    def __init__(self, status: Callable[[], DeviceStatus], changed: Callable[[], None]) -> None:
        super().__init__("device status")
        self._status = status
        self._changed = changed
        self._told: DeviceStatus | None = None
        self._watch_until = 0.0

    def step(self) -> None:
        watching = time.monotonic() < self._watch_until
        if (status := self._status()) != self._told:
            self._told = status
            self._changed()
        self.rest(self.PACE_SECONDS)
        if self.sleep(0 if watching else None):
            self._watch_until = time.monotonic() + self.WATCH_SECONDS

    def release(self) -> None:
        self._told = None
