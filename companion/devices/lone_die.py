"""Follows a tower's die that waits for the other, so that its throw is asked about, and only once. Pure."""

from typing import NamedTuple

from companion.devices.signals import DiceFell
from hardware.tower.dice_lines import HALF_ROLL_SECONDS, LATE_SECONDS

SLOW_PARTNER_SECONDS = 25.0  # a die that comes this soon after one that lapsed may be its partner


class _Die(NamedTuple):
    face: int
    at: float


class LoneDie:
    def __init__(self, source: str) -> None:
        self._source = source
        self._waiting: _Die | None = None
        self._lapsed: _Die | None = None  # just before the one that waits

    def wait(self, face: int, now: float) -> None:
        if self._lapsed and now - self._lapsed.at > SLOW_PARTNER_SECONDS:
            self._lapsed = None
        self._waiting = _Die(face, now)

    def is_paired_in_doubt(self, now: float) -> bool:
        """Whether a die that comes now may begin the next throw, since the one that waits ended the last."""
        return bool(self._lapsed and self._waiting and now - self._waiting.at >= LATE_SECONDS)

    def forget(self) -> None:
        self._waiting = self._lapsed = None

    def lapse(self, now: float) -> DiceFell | None:
        """Give up a die that has waited too long. A second such die is a guess at the first one's throw."""
        die, earlier = self._waiting, self._lapsed
        if not die or now - die.at <= HALF_ROLL_SECONDS:
            return None
        self._waiting, self._lapsed = None, None if earlier else die
        if earlier:
            return DiceFell(die.at, self._source, corrects=True, dice=(earlier.face, die.face))
        return DiceFell(die.at, self._source)
