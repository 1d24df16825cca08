"""The tower, buttons, lights and buzzer behind one door. Any thread may call; only `stop` waits."""

import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from companion.devices.button_reader import ButtonReader
from companion.devices.signals import Signal
from companion.devices.status import DeviceStatus
from companion.devices.tower_reader import UNREAD, TowerReader
from companion.settings import Settings
from hardware.gpio.lights import Mode, Rhythm
from hardware.gpio.panel import Panel, PanelState
from hardware.tower.dice_lines import HALF_ROLL_SECONDS
from hardware.tower.link import Link, TowerLink
from hardware.tower.ports import DEV
from hardware.worker import Worker

__all__ = ["DeviceStatus", "Devices"]

SHOWN_LINES = 30
RHYTHMS: dict[str, Rhythm] = {
    "roll": (0.04,),
    "hilda": (0.08, 0.08, 0.08, 0.08, 0.08),
    "thorolf": (0.45, 0.15, 0.45),
}
_EVERY_RHYTHM = (*RHYTHMS["roll"], 0.6, *RHYTHMS["hilda"], 0.6, *RHYTHMS["thorolf"])


class Devices:
    def __init__(
        self, settings: Settings, post: Callable[[Signal], None], changed: Callable[[], None], dev: Path = DEV
    ) -> None:
        self._herald = _Herald(self.status, changed)
        self._inputs = _Inputs(settings, post, self._herald.wake)
        self._link = TowerLink(settings.serial.port, settings.serial.baud, self._inputs, dev)
        self._panel = Panel(settings.gpio, self._inputs)

    def start(self) -> None:
        for worker in (self._herald, self._link, self._panel):
            worker.start()

    def stop(self) -> None:
        """Waits a second at most for each of three threads."""
        for worker in (self._herald, self._link, self._panel):
            worker.stop()

    def apply(self, settings: Settings) -> None:
        self._inputs.apply(settings)
        self._link.configure(settings.serial.port, settings.serial.baud)
        self._panel.configure(settings.gpio)

    def status(self) -> DeviceStatus:
        return self._inputs.status()

    def lines_since(self, mark: int) -> tuple[str, ...]:
        """The tower's lines after `DeviceStatus.mark`, further back than the status shows."""
        return self._inputs.lines_since(mark)

    def set_lights(self, modes: Sequence[Mode]) -> None:
        self._panel.set_lights({f"seat_{seat}": mode for seat, mode in enumerate(modes, 1)})

    def buzz(self, signal: Literal["roll", "hilda", "thorolf"]) -> None:
        self._panel.buzz(RHYTHMS[signal])

    def test_outputs(self) -> None:
        self._panel.test_lights()
        self._panel.buzz(_EVERY_RHYTHM)


class _Inputs:
    """Where the drivers' threads meet. Signals are posted outside the lock."""

    def __init__(self, settings: Settings, post: Callable[[Signal], None], stir: Callable[[], None]) -> None:
        self._lock = threading.Lock()
        self._settings = settings
        self._post = post
        self._stir = stir
        self._tower = TowerReader(settings.serial)
        self._buttons = ButtonReader()
        self._link = Link(baud=settings.serial.baud)
        self._panel: tuple[PanelState, int | None] = ("starting", None)

    def apply(self, settings: Settings) -> None:
        with self._lock:
            if settings.serial != self._settings.serial:
                self._tower.configure(settings.serial)
            if (settings.serial.port, settings.serial.baud) != (
                self._settings.serial.port,
                self._settings.serial.baud,
            ):
                self._tower.proven = False
            self._settings = settings
        self._stir()

    def link_changed(self, link: Link) -> None:
        with self._lock:
            if link.baud != self._link.baud:
                self._tower.dice_lines.cut(time.monotonic())
                self._tower.proven = False
            self._link = link
            self._tower.garbled = link.state == "wrong_baud"
        self._stir()

    def opened(self, early: bytes, now: float) -> None:
        with self._lock:
            self._tower.opened(early, now)

    def received(self, data: bytes, now: float) -> None:
        with self._lock:
            signals = self._tower.feed(data, now)
        for signal in signals:
            self._post(signal)
        self._stir()

    def panel_changed(self, state: PanelState, pin: int | None) -> None:
        with self._lock:
            self._panel = (state, pin)
            if state in ("starting", "failed"):
                self._buttons = ButtonReader()
        self._stir()

    def contact(self, name: str, down: bool, is_press: bool) -> None:
        with self._lock:
            signal = self._buttons.contact(name, down, is_press, time.monotonic())
        if signal:
            self._post(signal)
        self._stir()

    def lines_since(self, mark: int) -> tuple[str, ...]:
        with self._lock:
            return tuple(line.text for line in self._tower.lines if line.number > mark)

    def status(self) -> DeviceStatus:
        with self._lock:
            now, tower, wiring = time.monotonic(), self._tower, self._settings.gpio
            return DeviceStatus(
                tower=self._link.state,
                port=self._link.port,
                baud=self._link.baud,
                candidates=self._link.candidates,
                flooded=tower.gate.shut(now),
                half_roll=self._buttons.half_roll(now) or tower.dice_lines.half_roll(now),
                lines=tuple(tower.lines)[-SHOWN_LINES:],
                unread=sum(tower.counts[kind] for kind in UNREAD),
                lost=tower.numbered.lost,
                damaged=tower.counts["damaged"],
                repeated=tower.counts["repeat"],
                remember=self._worth_remembering(),
                gpio=self._panel[0],
                failed_pin=self._panel[1],
                actions=wiring.inputs(),
                pressed=self._buttons.pressed(now),
                stuck=self._buttons.stuck(now),
                has_outputs=bool(wiring.leds) or wiring.buzzer is not None,
            )

    def _worth_remembering(self) -> tuple[tuple[str, object], ...]:
        link, serial = self._link, self._settings.serial
        found: dict[str, object] = {}
        if link.state == "connected" and self._tower.proven:
            if serial.port == "auto" and any(
                port.stable and port.path == link.port for port in link.candidates
            ):
                found["serial.port"] = link.port
            if link.baud != serial.baud:
                found["serial.baud"] = link.baud
        return tuple(found.items())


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
