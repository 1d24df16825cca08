"""The game's own time. It stands still during a break."""

from typing import NamedTuple


class PlayClock(NamedTuple):
    """When the game began and when its break did, as readings of the monotonic clock."""

    zero: float = 0.0
    paused_at: float | None = None

    def seconds(self, now: float) -> float:
        return (now if self.paused_at is None else self.paused_at) - self.zero

    def paused(self, now: float) -> "PlayClock":
        return PlayClock(now - self.seconds(now), now)

    def running(self, now: float) -> "PlayClock":
        return self if self.paused_at is None else PlayClock(now - self.seconds(now))
