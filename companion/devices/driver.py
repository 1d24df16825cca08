"""What a source of rolls must offer. Write a `Driver`, and name it in `registry.DRIVERS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

from companion.devices.signals import Signal
from companion.i18n import _
from companion.settings import Settings

Level = Literal["ok", "waiting", "off", "warn"]  # "waiting": it is there, and has not worked yet


class Source(NamedTuple):
    name: str  # as it stands in a throw, and in the record
    enters_itself: bool = False  # its rolls arrive with nobody's help, so none is forgotten
    reports_real_dice: bool = True  # so another source may report the same throw


class Words(NamedTuple):
    chip: str  # 14 characters at most
    level: Level
    sentence: str  # with the details, for a terminal

    def translated(self, **facts: object) -> "Words":
        return Words(_(self.chip), self.level, _(self.sentence).format(**facts))


class Report(Struct, frozen=True, kw_only=True):
    """What one device is doing. A driver adds its own facts in a subclass."""

    half_roll: int | None = None  # a die that waits for the other
    remember: tuple[tuple[str, object], ...] = ()  # settings that it found and proved, to be saved

    def words(self) -> Words:
        raise NotImplementedError

    def is_worth_showing(self) -> bool:
        return self.words().level != "off"

    def chips(self) -> list[Words]:
        """What the table's top bar says of it."""
        return [self.words()] if self.is_worth_showing() else []

    def is_touched(self) -> bool:
        """Somebody's hand is on it, so the screen should wake."""
        return False

    def for_a_terminal(self) -> list[str]:
        return [self.words().sentence] if self.is_worth_showing() else []


class Outlet(NamedTuple):
    """A driver's way out. Any thread may call it."""

    post: Callable[[Signal], None]
    report_changed: Callable[[], None]
    dev: Path  # where this machine's device files are


class Driver(ABC):
    """It works on threads of its own. Any thread may call it, and only `stop` waits."""

    source: ClassVar[Source]

    def __init__(self, settings: Settings, outlet: Outlet) -> None:
        self.settings = settings
        self.outlet = outlet

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None: ...

    @abstractmethod
    def apply(self, settings: Settings) -> None: ...

    @abstractmethod
    def report(self) -> Report: ...

    def tick(self) -> None:  # noqa: B027 - few drivers need it
        """Act on time that has passed. It is called often for some seconds after any report has changed."""
