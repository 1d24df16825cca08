"""Keeps a tower's lone numbers in pairs, for the answer "That is one die". Pure."""

from collections import deque
from typing import NamedTuple

KEPT_THROWS = 6
PARTNER_SECONDS = 30.0  # the second die may wait while the table reads the question


class LoneThrow(NamedTuple):
    dice: tuple[int, ...]  # two, or one that has no partner
    rolls: int  # how many rolls were made of them, as totals


class LoneNumbers:
    def __init__(self) -> None:
        self._throws: deque[LoneThrow] = deque(maxlen=KEPT_THROWS)
        self._heard_at = 0.0
        self._can_be_dice = True

    def hear(self, number: int, now: float, *, is_a_new_roll: bool) -> None:
        if not 1 <= number <= 6:
            self._can_be_dice &= not 7 <= number <= 12  # any other is chatter
            return
        throw = LoneThrow((), 0)
        if self._throws and len(self._throws[-1].dice) == 1 and now - self._heard_at <= PARTNER_SECONDS:
            throw = self._throws.pop()
        self._throws.append(LoneThrow((*throw.dice, number), throw.rolls + is_a_new_roll))
        self._heard_at = now

    def as_dice(self) -> tuple[LoneThrow, ...]:
        """The latest last. None at all, once a number has been too high for one die."""
        return tuple(self._throws) if self._can_be_dice else ()
