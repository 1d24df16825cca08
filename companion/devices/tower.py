"""The dice tower as a source of rolls."""

import threading
import time

from companion.devices.driver import Driver, Outlet, Report, Source, Words
from companion.devices.lone_numbers import LoneThrow
from companion.devices.tower_reader import SOURCE, UNREAD, SeenLine, TowerReader
from companion.i18n import N_
from companion.settings import Settings
from hardware.tower.baud import USUAL_RATES
from hardware.tower.doubts import TowerDoubt
from hardware.tower.link import Link, LinkState, TowerLink
from hardware.tower.ports import Port
from hardware.tower.transcript import Heard

_WORDS = {
    "starting": Words(N_("No tower"), "off", N_("Looking for a tower.")),
    "off": Words(N_("Tower off"), "off", N_("The tower is switched off. Choose a port to use one.")),
    "searching": Words(N_("No tower"), "off", N_("No tower found. Plug one in by USB, or tap the numbers.")),
    "choose": Words(
        N_("Which tower?"), "warn", N_("Several USB devices are plugged in. Choose the tower's port.")
    ),
    "connected": Words(N_("Tower"), "ok", N_("The tower is connected on {port} at {baud} baud.")),
    "waiting": Words(N_("Tower"), "waiting", N_("The tower is connected on {port} at {baud} baud.")),
    "unread": Words(
        N_("Unknown tower"),
        "warn",
        N_("The tower on {port} has an unknown wording. Teach it under Menu > Hardware."),
    ),
    "wrong_baud": Words(
        N_("Tower speed?"),
        "warn",
        N_("The tower's text is garbled. Trying {baud} baud: roll again, or set its speed."),
    ),
    "missing": Words(
        N_("Tower lost"), "warn", N_("Nothing is at {port}. Check the cable, or choose another port.")
    ),
    "denied": Words(
        N_("No access"),
        "warn",
        N_("No permission to read {port}. Add this user to the dialout group, then restart."),
    ),
    "busy": Words(N_("Tower busy"), "warn", N_("Another program is using {port}. Close that program.")),
    "unusable": Words(
        N_("Tower fault"),
        "warn",
        N_("{port} does not work as a serial port. Replug it, or choose another port."),
    ),
    "flooded": Words(
        N_("Tower fault"),
        "warn",
        N_("The tower sends too many rolls, so they are ignored. Check its sensor."),
    ),
}


class TowerReport(Report, frozen=True, kw_only=True):
    link: LinkState = "starting"
    port: str | None = None  # the one that is open, or that refused
    baud: int = 9600  # in use, which may not be the one that is set
    candidates: tuple[Port, ...] = ()
    usual_rates: tuple[int, ...] = USUAL_RATES
    is_known: bool = False  # its port is set, or it has been heard
    has_read: bool = False  # something, since its port was opened
    has_unread_throws: bool = False  # and no roll has been read
    last_roll: tuple[int, ...] = ()  # two dice, or a total
    flooded: bool = False
    lines: tuple[SeenLine, ...] = ()  # the newest last
    unread: int = 0
    lost: int = 0
    damaged: int = 0
    repeated: int = 0
    heard: tuple[Heard, ...] = ()
    doubt: TowerDoubt | None = None
    bare_rolls: int = 0
    as_single_dice: tuple[LoneThrow, ...] = ()  # its latest lone numbers, if each of them can be one die

    @property
    def mark(self) -> int:
        """The newest line's number, for `heard_since`."""
        return self.heard[-1].number if self.heard else 0

    def heard_since(self, mark: int) -> tuple[Heard, ...]:
        return tuple(line for line in self.heard if line.number > mark)

    @property
    def state(self) -> str:
        """The link's own or, in place of `connected`, perhaps `flooded`, `unread` or `waiting`."""
        if self.link != "connected":
            return self.link
        if self.flooded or self.has_unread_throws:
            return "flooded" if self.flooded else "unread"
        return "connected" if self.has_read else "waiting"

    def words(self) -> Words:
        label = next((port.label for port in self.candidates if port.path == self.port), self.port)
        return _WORDS[self.state].translated(port=label, baud=self.baud)

    def is_worth_showing(self) -> bool:
        """A table that has no tower need not be told so."""
        return super().is_worth_showing() or self.is_known

    def for_a_terminal(self) -> list[str]:
        if self.link == "starting":
            return []
        choices = self.candidates if self.link == "choose" else ()
        return [self.words().sentence, *(f"  --serial {port.path}" for port in choices)]


class TowerDriver(Driver):
    """Signals are posted outside the lock."""

    source = Source(SOURCE, enters_itself=True)

    def __init__(self, settings: Settings, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self._lock = threading.Lock()
        self._reader = TowerReader(settings.serial)
        self._link = Link(baud=settings.serial.baud)
        self._worker = TowerLink(settings.serial.port, settings.serial.baud, self, outlet.dev)

    def start(self) -> None:
        self._worker.start()

    def stop(self) -> None:
        self._worker.stop()

    def apply(self, settings: Settings) -> None:
        with self._lock:
            old, new = self.settings.serial, settings.serial
            if new != old:
                self._reader.configure(new)
            if (new.port, new.baud) != (old.port, old.baud):
                self._reader.proven = False
            self.settings = settings
        self.outlet.report_changed()
        self._worker.configure(new.port, new.baud)

    def report(self) -> TowerReport:
        with self._lock:
            now, reader = time.monotonic(), self._reader
            return TowerReport(
                link=self._link.state,
                port=self._link.port,
                baud=self._link.baud,
                candidates=self._link.candidates,
                is_known=bool(reader.lines_seen) or self.settings.serial.port not in ("auto", "off"),
                has_read=reader.has_read,
                has_unread_throws=reader.unread_throws.are_found and not reader.proven,
                last_roll=reader.last_roll,
                flooded=reader.gate.shut(now),
                half_roll=reader.dice_lines.half_roll(now),
                lines=tuple(reader.lines),
                unread=sum(reader.counts[kind] for kind in UNREAD),
                lost=reader.numbered.lost,
                damaged=reader.counts["damaged"],
                repeated=reader.counts["repeat"],
                heard=reader.transcript.so_far(),
                doubt=reader.doubts.found(),
                bare_rolls=reader.bare_rolls,
                as_single_dice=reader.lone_numbers.as_dice(),
                remember=self._worth_remembering(),
            )

    def tick(self) -> None:
        with self._lock:
            signals = self._reader.lapse(time.monotonic())
        for signal in signals:
            self.outlet.post(signal)

    def hold(self, face: int) -> None:
        """Let a die that was taken for a total wait for the other."""
        with self._lock:
            self._reader.hold(face, time.monotonic())
        self.outlet.report_changed()

    # The link calls these three, on its thread.

    def link_changed(self, link: Link) -> None:
        with self._lock:
            if link.baud != self._link.baud:
                self._reader.dice_lines.cut(time.monotonic())
                self._reader.proven = False
            self._link = link
            self._reader.garbled = link.state == "wrong_baud"
        self.outlet.report_changed()

    def opened(self, early: bytes, now: float) -> None:
        with self._lock:
            self._reader.opened(early, now)

    def received(self, data: bytes, now: float) -> None:
        with self._lock:
            signals = self._reader.feed(data, now)
        for signal in signals:
            self.outlet.post(signal)
        self.outlet.report_changed()

    def _worth_remembering(self) -> tuple[tuple[str, object], ...]:
        link, serial = self._link, self.settings.serial
        found: dict[str, object] = {}
        if link.state == "connected" and self._reader.proven:
            has_a_stable_name = any(port.stable and port.path == link.port for port in link.candidates)
            if serial.port == "auto" and has_a_stable_name:
                found["serial.port"] = link.port
            if link.baud != serial.baud:
                found["serial.baud"] = link.baud
        return tuple(found.items())
