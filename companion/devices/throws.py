"""Tells a new throw from a repeat or a toppled die, and a table's pace from a flood. Pure."""

from typing import Literal, NamedTuple

Verdict = Literal["new", "repeat", "correction"]
Values = tuple[int, ...]  # two dice, a total, or nothing for dice that fell unread

_LONGEST_GAP = 100  # a longer jump in a tower's numbers is a new count, not lost throws
_KEPT_THROWS = 8
_COPY_SECONDS = 0.5  # a tower that sends each line twice does so within this time


class _Heard(NamedTuple):
    """What a tower has said under one number."""

    values: Values = ()
    fell_at: float | None = None  # when it last said that these dice fell unread
    is_unread: bool = False  # it said that after the values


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
        self.count = 0  # how often its numbers have begun again
        self.skipped = range(0)  # the numbers that the line just judged has shown to be lost
        self._recent: dict[int, _Heard] = {}  # by number, the highest last

    def restarted(self) -> None:
        """The tower said so: its next throw is number 1."""
        self.count += 1
        self._recent = {0: _Heard()}

    def reconnected(self) -> None:
        """It may have restarted unheard, so a low number can no longer be taken for a repeat."""
        self._recent = {number: heard for number, heard in list(self._recent.items())[-1:] if number > 1}
        self.count += not self._recent

    def judge(self, number: int, values: Values, now: float) -> Verdict:
        last, heard = next(reversed(self._recent), None), self._recent.get(number)
        self.skipped = range(0)
        if heard and (number == last or (values and not heard.values)):
            return self._again(number, heard, values, now)
        if heard and number > 1 and heard.values == values:
            return "repeat"
        if last is not None and number < last:
            self.count += 1
            self._recent.clear()
        elif last is not None and number - last <= _LONGEST_GAP:
            self.skipped = range(last + 1, number)
            self.lost += len(self.skipped)
        self._recent |= dict.fromkeys(self.skipped, _Heard())
        self._recent[number] = _Heard(values, None if values else now)
        self._recent = dict(list(self._recent.items())[-_KEPT_THROWS:])
        return "new"

    def _again(self, number: int, heard: _Heard, values: Values, now: float) -> Verdict:
        """Dice that were read may fall unread again, as when one is thrown anew and lands cocked."""
        if not values:
            is_a_copy = heard.fell_at is not None and now - heard.fell_at <= _COPY_SECONDS
            if not heard.values or heard.is_unread or is_a_copy:
                return "repeat"
            self._recent[number] = _Heard(heard.values, now, is_unread=True)
            return "correction"
        if same_roll(heard.values, values) and not heard.is_unread:
            return "repeat"
        self._recent[number] = _Heard(values, heard.fell_at)
        return "correction" if heard.values else "new"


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
