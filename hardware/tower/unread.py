"""Notices that lines which nothing reads keep arriving as throws do, and so are worth teaching."""

import re
from collections import deque
from itertools import pairwise

from hardware.tower.habits import QUIET_SECONDS
from hardware.tower.transcript import Heard
from hardware.tower.wrappers.prefixes import unwrapped

BURSTS = 3  # a wording has to come in so many bursts,
LINES = 10  # or in so many lines
TURN_SECONDS = 10.0  # between the bursts of a tower that has been taught
MOST_WORDINGS = 200
_NUMBER = re.compile(r"[0-9]+")
_ONE_DIE = re.compile(r"\D*\b[1-6]\b\D*")
_OF_DICE = {*range(13), *(10 * a + b for a in range(1, 7) for b in range(1, 7))}


class UnreadThrows:
    """Start-up text says each thing once, or counts. A throw's line comes again, with other small numbers."""

    def __init__(self, *, is_taught: bool) -> None:
        """A taught tower's other lines are its usual chatter, unless they come at the pace of turns."""
        self.are_found = False
        self._is_taught = is_taught
        self._lines: dict[str, deque[tuple[float, list[int]]]] = {}  # times and numbers, by wording

    def hear(self, line: Heard) -> None:
        text = "" if self.are_found else unwrapped(line.text)
        if not (numbers := [int(number) for number in _NUMBER.findall(text)]):
            return
        wording = re.sub(r"[^\w#]", "", _NUMBER.sub("#", text.replace("#", "")))
        lines = self._lines[wording] = self._lines.pop(wording, deque(maxlen=LINES))
        lines.append((line.at, numbers))
        if len(self._lines) > MOST_WORDINGS:
            del self._lines[next(iter(self._lines))]
        times, rows = zip(*lines, strict=True)
        pause = TURN_SECONDS if self._is_taught else QUIET_SECONDS
        bursts = 1 + sum(later - earlier >= pause for earlier, later in pairwise(times))
        if bursts >= BURSTS or (len(lines) == LINES and not self._is_taught):
            is_one_face = (
                bursts > BURSTS and len(set(map(tuple, rows))) == 1 and bool(_ONE_DIE.fullmatch(text))
            )
            self.are_found = is_one_face or any(map(_may_be_dice, zip(*rows, strict=True)))


def _may_be_dice(numbers: tuple[int, ...]) -> bool:
    """They are small, and neither stay the same nor count in equal steps."""
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    return len(steps) > 1 and _OF_DICE.issuperset(numbers)
