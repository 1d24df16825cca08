"""LEDs and an active buzzer, as levels over time. Pure: the caller says what time it is."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Literal

Mode = Literal["off", "on", "blink"]
Rhythm = tuple[float, ...]  # seconds on, off, on, ...

BLINK_SECONDS = 0.4
_TEST_SECONDS = 0.4  # for each LED


class Outputs:
    def __init__(self) -> None:
        self.modes: Mapping[str, Mode] = {}
        self._buzzer_edges: list[float] = []
        self._test: list[tuple[str, float]] = []

    def buzz(self, rhythm: Rhythm, now: float) -> None:
        """A new rhythm replaces one that is playing."""
        self._buzzer_edges = list(accumulate(rhythm, initial=now))

    def test(self, leds: list[str], now: float) -> None:
        """Light each LED alone, in turn."""
        self._test = [(name, now + _TEST_SECONDS * place) for place, name in enumerate(leds, 1)]

    def buzzing(self, now: float) -> bool:
        return sum(edge <= now for edge in self._buzzer_edges) % 2 == 1

    def lit(self, name: str, now: float) -> bool:
        if tested := next((led for led, until in self._test if now < until), None):
            return name == tested
        mode = self.modes.get(name, "off")
        return mode == "on" or (mode == "blink" and now // BLINK_SECONDS % 2 == 0)

    def next_change(self, leds: list[str], now: float) -> float | None:
        """In how many seconds, or None if all is steady."""
        times = [*self._buzzer_edges, *(until for _, until in self._test)]
        waits = [time - now for time in times if time > now]
        if any(self.modes.get(name) == "blink" for name in leds):
            waits.append(BLINK_SECONDS - now % BLINK_SECONDS)
        return min(waits, default=None)
