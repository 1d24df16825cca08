"""The real devices on the nearest real thing: a pseudo-terminal for a tower, and gpiozero's mock pins."""

import os
import time
import tty
from pathlib import Path

from companion.devices.buttons import ButtonReport
from companion.devices.hub import Devices
from companion.devices.signals import DiceRead
from companion.devices.tower import TowerReport
from companion.settings import Settings, with_changes

PATIENCE_SECONDS = 15


def wait_for(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


class Tower:
    """The far end of a pseudo-terminal, and the names that udev would give it."""

    def __init__(self, *names: Path):
        self.fd, self.port_fd = os.openpty()
        tty.setraw(self.port_fd)
        self.path = os.ttyname(self.port_fd)
        self.names = names
        for name in reversed(names):
            name.parent.mkdir(parents=True, exist_ok=True)
            name.symlink_to(self.path)

    def send(self, data: bytes):
        while data:
            data = data[os.write(self.fd, data) :]

    def unplug(self):
        if self.fd is not None:
            for name in self.names:
                name.unlink(missing_ok=True)
            os.close(self.fd)
            os.close(self.port_fd)
            self.fd = None


class Rig:
    """`Devices` with a /dev of its own, so that no test can open a real port."""

    def __init__(self, dev: Path):
        self.dev = dev
        self.signals = []
        self.changes = []
        self.settings = Settings()
        self.devices = None
        self._towers = []

    def plug(self, *names: str) -> Tower:
        self._towers.append(Tower(*(self.dev / name for name in names)))
        return self._towers[-1]

    def start(self, changes=None):
        self.settings = with_changes(self.settings, {"serial.same_throw_seconds": 0} | (changes or {}))
        self.devices = Devices(self.settings, self.signals.append, self._changed, self.dev)
        self.devices.start()

    def connect(self, changes=None) -> Tower:
        tower = self.plug()
        self.start({"serial.port": tower.path} | (changes or {}))
        self.until_tower(link="connected")
        return tower

    def apply(self, changes):
        self.settings = with_changes(self.settings, changes)
        self.devices.apply(self.settings)

    @property
    def status(self):
        return self.devices.status()

    def until_tower(self, **wanted):
        return self._until(TowerReport, wanted)

    def until_buttons(self, **wanted):
        return self._until(ButtonReport, wanted)

    def _until(self, kind, wanted):
        """The first report of this kind with these fields."""

        def matching():
            report = self.status.of(kind)
            return all(getattr(report, field) == value for field, value in wanted.items()) and report

        return wait_for(matching)

    def rolls(self, count: int):
        """Everything posted, once that is `count` signals or more. A throw is its dice, or its total."""
        wait_for(lambda: len(self.signals) >= count)
        return [
            signal.dice or signal.total if isinstance(signal, DiceRead) else signal for signal in self.signals
        ]

    def close(self):
        if self.devices:
            self.devices.stop()
        for tower in self._towers:
            tower.unplug()

    def _changed(self):
        self.changes.append((time.monotonic(), self.status))
