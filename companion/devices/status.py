"""What the tower and the buttons are doing, as codes and facts. `device_words` puts it in words."""

from msgspec import Struct

from companion.devices.tower_reader import SeenLine
from hardware.gpio.panel import PanelState
from hardware.tower.link import LinkState
from hardware.tower.ports import Port


class DeviceStatus(Struct, frozen=True):
    tower: LinkState = "starting"
    port: str | None = None  # the one that is open, or that refused
    baud: int = 9600  # in use, which may not be the one that is set
    candidates: tuple[Port, ...] = ()
    flooded: bool = False
    half_roll: int | None = None
    lines: tuple[SeenLine, ...] = ()  # the newest last
    unread: int = 0
    lost: int = 0
    damaged: int = 0
    repeated: int = 0
    remember: tuple[tuple[str, object], ...] = ()  # found and proven: `dict(remember)` suits `save_settings`
    gpio: PanelState = "starting"
    failed_pin: int | None = None
    actions: tuple[str, ...] = ()  # the buttons, then a keypad's keys row by row: `key_1`, `key_*`, ...
    pressed: frozenset[str] = frozenset()
    stuck: frozenset[str] = frozenset()
    has_outputs: bool = False  # an LED or a buzzer

    @property
    def mark(self) -> int:
        """The newest line's number, for `Devices.lines_since`."""
        return self.lines[-1].number if self.lines else 0
