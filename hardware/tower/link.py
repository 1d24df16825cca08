"""The serial link: finds the port, reads it, and comes back when the cable does. It never writes."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct

from hardware.tower.baud import BURST_GAP_SECONDS, BaudHunter
from hardware.tower.ports import DEV, Port, PortChooser, find_ports
from hardware.tower.serial_port import PORT_ERRORS, Refusal, TowerPort, is_at, refusal_of
from hardware.tower.tower_format import QUIET_SECONDS
from hardware.worker import Worker

RETRY_SECONDS = 0.5
RESCAN_SECONDS = 2.0
SETTLE_SECONDS = 0.05  # longer than a USB adapter holds bytes back, so a line under way shows itself
_BUSY_BYTES, _BREATH_SECONDS = 256, 0.05  # a flood is read in gulps, to leave time for the screen

LinkState = Literal["starting", "off", "searching", "choose", "connected", "wrong_baud"] | Refusal


class Link(Struct, frozen=True):
    state: LinkState = "starting"
    port: str | None = None
    baud: int = 0
    candidates: tuple[Port, ...] = ()


class TowerListener(Protocol):
    """Called on the link's thread."""

    def link_changed(self, link: Link) -> None: ...

    def opened(self, early: bytes, now: float) -> None:
        """A stream begins. The `early` bytes may be old, or the end of a line."""

    def received(self, data: bytes, now: float) -> None: ...


class TowerLink(Worker):
    def __init__(self, port: str, baud: int, listener: TowerListener, dev: Path = DEV) -> None:
        super().__init__("tower")
        self._wanted = self._in_force = (port, baud)
        self._listener = listener
        self._dev = dev
        self._chooser = PortChooser()
        self._hunter = BaudHunter(baud)
        self._port: TowerPort | None = None
        self._link = Link()
        self._candidates: tuple[Port, ...] = ()
        self._scanned_at = self._heard_at = -RESCAN_SECONDS
        self._told_of_quiet = True

    def configure(self, port: str, baud: int) -> None:
        self._wanted = (port, baud)
        self.wake()

    def step(self) -> None:
        if self._wanted != self._in_force:
            self._reconfigure(*self._wanted)
        if self._port is None:
            self._connect()
            return
        try:
            self._listen(self._port)
        except PORT_ERRORS:
            self.release()
            self.rest(_BREATH_SECONDS)

    def release(self) -> None:
        port, self._port = self._port, None
        if port is not None:
            with suppress(*PORT_ERRORS):
                port.close()
            self._report("missing", port.path)

    def _reconfigure(self, name: str, baud: int) -> None:
        """An open port stays open if it can: opening it again would reset the board."""
        old_name, old_baud = self._in_force
        self._in_force = (name, baud)
        if name != old_name:
            self._chooser = PortChooser()
            if self._port is not None and is_at(self._port, name):
                self._port.path = name
            else:
                self.release()
        if baud != old_baud or self._port is None:
            self._hunter = BaudHunter(baud)

    def _connect(self) -> None:
        name = self._in_force[0]
        paths = self._scan()
        if name == "off":
            self._report("off", None)
        elif len(paths) != 1:
            self._report("choose" if paths else "searching", None)
        elif self._open(paths[0]):
            return
        self.sleep(RESCAN_SECONDS if name == "off" else RETRY_SECONDS)

    def _scan(self) -> list[str]:
        """The ports that the setting could mean."""
        self._candidates, self._scanned_at = find_ports(self._dev), time.monotonic()
        name = self._in_force[0]
        return [port.path for port in self._chooser.options(self._candidates)] if name == "auto" else [name]

    def _open(self, path: str) -> bool:
        try:
            self._port = TowerPort(path, self._hunter.rate)
            self.rest(SETTLE_SECONDS)
            early = self._port.read_waiting()
        except PORT_ERRORS as error:
            self.release()
            self._report(refusal_of(error), path)
            return False
        self._listener.opened(early, time.monotonic())
        return True

    def _listen(self, port: TowerPort) -> None:
        self._follow_hunter(port)
        is_expectant = self._hunter.in_burst or not self._told_of_quiet
        self.sleep(QUIET_SECONDS / 5 if is_expectant else RESCAN_SECONDS / 2, port.fileno())
        data, now = port.read_waiting(), time.monotonic()
        if data:
            self._heard_at, self._told_of_quiet = now, False
            self._hunter.hear(data)
            self._follow_hunter(port)
            self._listener.received(data, now)
        elif now - self._heard_at >= BURST_GAP_SECONDS:
            self._hunter.end_burst()
        if not self._told_of_quiet and now - self._heard_at >= QUIET_SECONDS:
            self._told_of_quiet = True
            self._listener.received(b"", now)
        if len(data) > _BUSY_BYTES:
            self.rest(_BREATH_SECONDS)
        if now - self._scanned_at >= RESCAN_SECONDS or not (data or is_at(port, port.path)):
            self._check_name(port)

    def _check_name(self, port: TowerPort) -> None:
        """udev names a device a moment after it appears, and a name can pass to another device."""
        paths = self._scan()
        if better := [path for path in paths if is_at(port, path)]:
            port.path = better[0]
        elif not is_at(port, port.path):
            self.release()

    def _follow_hunter(self, port: TowerPort) -> None:
        if port.baudrate != self._hunter.rate:
            port.baudrate = self._hunter.rate
        self._report("wrong_baud" if self._hunter.hunting else "connected", port.path)

    def _report(self, state: LinkState, path: str | None) -> None:
        link = Link(state, path, self._hunter.rate, self._candidates)
        if link != self._link:
            self._link = link
            self._listener.link_changed(link)
