"""Notices lines that nothing reads, and that may be throws all the same."""

import math
import re
from collections import Counter, deque
from itertools import pairwise

from hardware.tower.tower_format import QUIET_SECONDS
from hardware.tower.transcript import Heard
from hardware.tower.wrappers.prefixes import unwrapped

BURSTS = 3  # a wording has to come in so many bursts,
LINES = 10  # or in so many lines
TURN_SECONDS = 10.0  # no turn is shorter
TURNS = 5  # of lines whose wording keeps changing
ALONE_SECONDS = 3.0  # a line that is nearer to a roll belongs to it
MOST_WORDINGS = 200
_NUMBER = re.compile(r"[0-9]+")
_ONE_DIE = re.compile(r"\D*\b[1-6]\b\D*")
_NUMBER_BY_ITSELF = re.compile(r"(?<![\w.])[0-9]+(?![0-9]|\.[0-9])")
_OF_DICE = {*range(13), *(10 * a + b for a in range(1, 7) for b in range(1, 7))}


class UnreadThrows:
    """Finds out that a tower is worth teaching.

    Start-up text says each thing once, or counts. A throw's line comes again, with other small numbers.
    """

    def __init__(self, *, is_taught: bool) -> None:
        """A taught tower's other lines are its usual chatter, unless they come at the pace of turns."""
        self.are_found = False
        self._is_taught = is_taught
        self._turns = 0  # bursts with a small number, at the pace of turns, in any wording
        self._heard_at = -math.inf
        self._lines: dict[str, deque[tuple[float, list[int]]]] = {}  # times and numbers, by wording

    def hear(self, line: Heard) -> None:
        if self.are_found:
            return
        text = unwrapped(line.text)
        if not (numbers := [int(number) for number in _NUMBER.findall(text)]):
            return
        if _OF_DICE.intersection(numbers):
            self._turns += line.at - self._heard_at >= TURN_SECONDS
            self._heard_at = line.at
        if self._turns >= TURNS and not self._is_taught:
            self.are_found = True
            return
        wording = _wording(text)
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


class OtherWordings:
    """Finds the throws that a working tower words differently, as some do a 7 or a double.

    Such a line has a few small numbers, stands apart from any roll, and is rarer than rolls are.
    """

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._rolls = 0
        self._read_at = -math.inf
        self._waiting_since: float | None = None

    def hear_dice(self, now: float, *, is_a_roll: bool) -> None:
        self._rolls += is_a_roll
        self._read_at, self._waiting_since = now, None

    def hear_unread(self, line: str, now: float) -> None:
        text = unwrapped(line)
        numbers, wording = [int(number) for number in _NUMBER_BY_ITSELF.findall(text)], _wording(text)
        if not (1 <= len(numbers) <= 3 and min(numbers) >= 1 and max(numbers) <= 12):
            return
        if wording in self._counts or len(self._counts) < MOST_WORDINGS:
            self._counts[wording] += 1
        is_rare = 0 < self._counts[wording] <= max(2, self._rolls / 2)
        if is_rare and self._rolls and now - self._read_at >= ALONE_SECONDS:
            self._waiting_since = self._waiting_since or now

    def take_throw(self, now: float) -> float | None:
        """When such a line came, once no roll has followed it."""
        at = self._waiting_since
        if at is None or now - at < ALONE_SECONDS:
            return None
        self._waiting_since = None
        return at


def _wording(text: str) -> str:
    """Its letters, with # for each number."""
    return re.sub(r"[^\w#]", "", _NUMBER.sub("#", text.replace("#", "")))


def _may_be_dice(numbers: tuple[int, ...]) -> bool:
    """They are small, and neither stay the same nor count in equal steps."""
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    return len(steps) > 1 and _OF_DICE.issuperset(numbers)
