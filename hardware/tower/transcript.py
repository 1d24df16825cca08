"""All that a tower has lately said, and when, however it was read. Teaching works from this."""

from collections import deque
from typing import NamedTuple

from hardware.tower.line_splitter import LineSplitter, text_of
from hardware.tower.tower_format import QUIET_SECONDS

KEPT_LINES = 1500  # two dice, each after a long animation


class Heard(NamedTuple):
    number: int  # counts from 1 and never goes back
    text: str
    at: float
    is_ended: bool = True  # by a line end, and not just by a pause


class Transcript:
    def __init__(self) -> None:
        self._lines: deque[Heard] = deque(maxlen=KEPT_LINES)
        self._splitter = LineSplitter()
        self._heard_at = 0.0

    def feed(self, data: bytes, now: float) -> list[Heard]:
        """Returns the new lines. With no data, it only says that time has passed."""
        new = []
        if now - self._heard_at >= QUIET_SECONDS:
            new += self._add(self._splitter.take_unended(), self._heard_at, is_ended=False)
        for line in self._splitter.feed(data):
            new += self._add(line, now, is_ended=True)
        self._heard_at = now if data else self._heard_at
        return new

    def so_far(self) -> tuple[Heard, ...]:
        """The newest last."""
        return tuple(self._lines)

    def _add(self, line: bytes, at: float, *, is_ended: bool) -> list[Heard]:
        if not (text := text_of(line)):
            return []
        self._lines.append(Heard(self._lines[-1].number + 1 if self._lines else 1, text, at, is_ended))
        return [self._lines[-1]]
