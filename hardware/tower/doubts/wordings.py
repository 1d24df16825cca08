"""Compares each line with the others of the same wording."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from hardware.tower.dice_lines import TowerLine
from hardware.tower.doubts.causes import Cause, TowerDoubt
from hardware.tower.wrappers.prefixes import unwrapped

MOST_WORDINGS = 200
KEPT_TOTALS = 16
# Fair dice do each of these less than once in 5,000 evenings: from a stream's start, they
COUNTS_UP, CLIMBS = 5, 7  # go up by one so often, or go up at all;
STAYS_LOW = 12  # stay at 6 or less;
SUMS = 3  # or give two low totals and then their sum.
_NUMBER = re.compile(r"[0-9]+")
_ITEM_OF_A_LIST = re.compile(r"[1-6],")  # as indented JSON has them. Only the last would be read.


@dataclass
class _Wording:
    taken: int = 0
    totals: list[int] = field(default_factory=list)  # the first few of those that were a lone number
    throws: int = 0  # all of those, with equal neighbours from different throws
    dropped: TowerDoubt | None = None
    dropped_since_a_roll: bool = False
    zeros: int = 0  # lone ones
    zeros_since_a_roll: int = 0
    zero_line: str = ""


class Wordings:
    def __init__(self) -> None:
        self._wordings: dict[str, _Wording] = {}
        self._of_waiting_die: _Wording | None = None

    def hear(self, line: TowerLine, *, is_repeat: bool) -> None:
        if line.meaning not in ("roll", "half", "impossible", "unread"):
            return
        key, numbers = wording_of(line)
        may_be_dice = len(numbers) > 1 and max(numbers) <= 12  # as in `Die 3: 2`
        if line.meaning == "unread" and _ITEM_OF_A_LIST.fullmatch(line.text):
            key = "#"
        elif line.meaning == "unread" and not may_be_dice:
            return
        if key not in self._wordings and len(self._wordings) >= MOST_WORDINGS:
            return
        wording = self._wordings.setdefault(key, _Wording())
        if line.meaning == "half":  # it is taken only once it has a partner
            self._of_waiting_die = wording
            return
        if self._of_waiting_die and len(line.values) == 2 and line.kind != "pair":
            self._of_waiting_die.taken += 1
        _note(wording, line, numbers)
        if line.meaning == "roll" and len(line.values) == 1 and not is_repeat:
            wording.throws += 1

    def doubt(self) -> TowerDoubt | None:
        return next(filter(None, map(_doubt_of, self._wordings.items())), None)


def wording_of(line: TowerLine) -> tuple[str, list[int]]:
    """Its text with # for each number, and those numbers."""
    text = unwrapped(line.text)
    numbers = [int(number) for number in _NUMBER.findall(text)]
    return " ".join(_NUMBER.sub("#", text).lower().split()), numbers


def _note(wording: _Wording, line: TowerLine, numbers: list[int]) -> None:
    if line.meaning == "roll":
        wording.taken += 1
        is_new = not wording.totals or wording.totals[-1] != line.values[0]  # an echo says nothing
        if len(line.values) == 1 and is_new and len(wording.totals) < KEPT_TOTALS:
            wording.totals.append(line.values[0])
    elif numbers == [0]:
        wording.zeros, wording.zero_line = wording.zeros + 1, line.text
        wording.zeros_since_a_roll += wording.taken > 0
    elif any(numbers):  # `0 0` is an empty tray
        cause: Cause = "dropped" if line.meaning == "unread" else "zero" if 0 in numbers else "impossible"
        wording.dropped = wording.dropped or TowerDoubt(cause, line.text)
        wording.dropped_since_a_roll |= wording.taken > 0 or len(numbers) == 1


def _doubt_of(item: tuple[str, _Wording]) -> TowerDoubt | None:
    """Rubbish before the only roll of a stream is no cause."""
    key, wording = item
    totals = wording.totals
    example = key.replace("#", str(totals[-1])) if totals else key
    steps = [later - earlier for earlier, later in pairwise(totals)]
    if wording.zeros and wording.taken and not _zero_means_no_dice(wording):
        return TowerDoubt("zero", wording.zero_line)
    if (len(totals) >= COUNTS_UP and set(steps) == {1}) or (len(totals) >= CLIMBS and min(steps) > 0):
        return TowerDoubt("counter", example)
    if wording.dropped and wording.taken and (wording.taken > 1 or wording.dropped_since_a_roll):
        return wording.dropped
    if wording.throws >= STAYS_LOW and max(totals) <= 6 and len(set(totals)) > 1:
        return TowerDoubt("one_die", example)
    threes = list(zip(totals[::3], totals[1::3], totals[2::3], strict=False))
    if len(threes) >= SUMS and all(a + b == total and max(a, b) <= 6 for a, b, total in threes):
        return TowerDoubt("dice_and_total", example)
    return None


def _zero_means_no_dice(wording: _Wording) -> bool:
    """A camera may say 0 for its empty tray: at the start, or between all of its totals."""
    if wording.dropped:
        return False
    is_between_all = wording.zeros >= max(2, wording.taken - 1)
    has_high_totals = max(wording.totals, default=0) > 6
    is_too_early_to_say = wording.taken < 3 and bool(wording.totals)
    at_the_start = not wording.zeros_since_a_roll and (has_high_totals or is_too_early_to_say)
    return is_between_all or at_the_start or (has_high_totals and wording.zeros >= wording.taken - 1)
