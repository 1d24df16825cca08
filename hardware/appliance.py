"""What a window tells the machine that it runs on: systemd's watchdog, and the backlight."""

from hardware.backlight import Backlight
from hardware.watchdog import Watchdog


class Appliance:
    def __init__(self) -> None:
        self._backlight = Backlight()
        self._watchdog = Watchdog()
        self.heartbeat_seconds = min(1.0, self._watchdog.interval or 1.0)

    def first_frame(self) -> None:
        self._watchdog.ready()

    def alive(self) -> None:
        self._watchdog.feed()

    def dim(self, dimmed: bool) -> None:
        if dimmed:
            self._backlight.dim()
        else:
            self._backlight.restore()

    def close(self) -> None:
        self._watchdog.stopping()
        self._backlight.restore()
