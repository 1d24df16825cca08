"""What an unusual tower does, beyond its wording. Teaching finds these out."""

import math
from typing import Literal, NamedTuple

from hardware.tower.readings import LineReading, reading_of

QUIET_SECONDS = 0.5  # a pause this long ends a burst of lines, or a line that has no end
RESTART_SECONDS = 3.0  # and one this long starts the count of an animation's frames again

Said = tuple[str, LineReading]


class TowerFormat(NamedTuple):
    first_face: int = 1
    line_end: str = "newline"  # or "pause"
    take: Literal["all", "first", "last"] | int = "all"  # of a burst of results; a number takes every Nth
    ends_with: str | None = None  # the last result before this line is taken


def counted_from_zero(numbers: dict[str, int], *, number_is_die: bool) -> LineReading:
    more = {"a": 1, "b": 1, "die": 1, "total": 2, "number": 1 if number_is_die else 2}
    return reading_of({name: value + more.get(name, 0) for name, value in numbers.items()})


class ResultFilter:
    """Of several lines that each look like a result, it lets the right one through."""

    def __init__(self, tower_format: TowerFormat, live: bool) -> None:
        timed = tower_format.take in ("first", "last")
        self._take = "all" if timed and not live else tower_format.take  # a capture has no pauses
        self._ends_with = tower_format.ends_with
        self._held: Said | None = None
        self._count = 0
        self._last_at = -math.inf

    def filter(self, text: str, reading: LineReading, now: float, *, is_closing: bool) -> list[Said]:
        if is_closing:
            return [*self._release(), (text, reading)]
        if not (reading.values or reading.kind == "impossible"):
            return [(text, reading)]
        gap, self._last_at = now - self._last_at, now
        if self._ends_with or self._take == "last":
            replaced, self._held = self._held, (text, reading)
            return [(replaced[0], LineReading("frame"))] if replaced else []
        self._count = 1 if gap > RESTART_SECONDS else self._count + 1
        if isinstance(self._take, int):
            counts = self._count % self._take == 0
        else:
            counts = self._take == "all" or gap >= QUIET_SECONDS
        return [(text, reading if counts else LineReading("frame"))]

    def after_a_pause(self, now: float) -> list[Said]:
        return self._release() if not self._ends_with and now - self._last_at >= QUIET_SECONDS else []

    def _release(self) -> list[Said]:
        held, self._held = self._held, None
        return [held] if held else []
