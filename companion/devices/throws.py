"""Tells a new throw from a repeat or a toppled die, and a table's pace from a flood. Pure."""

from collections import deque
from typing import Literal

Verdict = Literal["new", "repeat", "correction"]
Values = tuple[int, ...]  # two dice, a total, or nothing for dice that fell unread

_LONGEST_GAP = 100  # a longer jump in a tower's numbers is a new count, not lost throws


def same_roll(one: Values, other: Values) -> bool:
    return sorted(one) == sorted(other) if len(one) == len(other) else sum(one) == sum(other)


class TimedThrows:
    """For a tower that does not number its throws."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._values: Values = ()
        self._first_at = self._last_at = 0.0

    def judge(self, values: Values, now: float) -> Verdict:
        before, last_at = self._values, self._last_at
        self._values, self._last_at = values, now
        if before and self.seconds:
            if same_roll(values, before) and now - last_at <= self.seconds:
                return "repeat"
            if now - self._first_at <= self.seconds:
                return "correction"
        self._first_at = now
        return "new"


class NumberedThrows:
    """For a tower that numbers its throws."""

    def __init__(self) -> None:
        self.lost = 0
        self._recent: deque[tuple[int, Values]] = deque(maxlen=8)

    def restarted(self) -> None:
        """The tower said so: its next throw is number 1."""
        self._recent.clear()
        self._recent.append((0, ()))

    def reconnected(self) -> None:
        """It may have restarted unheard, so a low number can no longer be taken for a repeat."""
        last = [throw for throw in list(self._recent)[-1:] if throw[0] > 1]
        self._recent.clear()
        self._recent.extend(last)

    def judge(self, number: int, values: Values) -> Verdict:
        if self._recent:
            last, before = self._recent[-1]
            if number == last:
                return self._again(number, before, values)
            if number > 1 and (number, values) in self._recent:
                return "repeat"
            if number < last:
                self._recent.clear()
            elif number - last <= _LONGEST_GAP:
                self.lost += number - last - 1
        self._recent.append((number, values))
        return "new"

    def _again(self, number: int, before: Values, values: Values) -> Verdict:
        if not values or same_roll(before, values):
            return "repeat"
        self._recent[-1] = (number, values)
        return "correction" if before else "new"


class FloodGate:
    """Lets a burst through, but nothing of a stream that no table could make, until it ends."""

    BURST = 100
    PER_SECOND = 30

    def __init__(self) -> None:
        self._level = 0.0
        self._at = 0.0

    def admits(self, now: float) -> bool:
        self._level = min(self._level_at(now) + 1, self.BURST + self.PER_SECOND / 2)
        self._at = now
        return not self.shut(now)

    def shut(self, now: float) -> bool:
        return self._level_at(now) > self.BURST

    def _level_at(self, now: float) -> float:
        return max(0.0, self._level - max(0.0, now - self._at) * self.PER_SECOND)
