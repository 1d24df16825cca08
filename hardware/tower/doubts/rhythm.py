"""Looks at the order of a stream's first lines, for a regularity that dice do not have."""

from typing import NamedTuple

from hardware.tower.dice_lines import TowerLine
from hardware.tower.doubts.causes import TowerDoubt
from hardware.tower.doubts.wordings import wording_of

KEPT_LINES = 24
# Fair dice do each of these less than once in 5,000 evenings: from a stream's start,
TOLD_TWICE = 4  # so many throws are each followed by the same total in other words;
HEADINGS = 4  # every other roll is a 2, or the same two dice;
TAKES_TURNS = 6  # one of the two dice goes 1, 2, 1, 2;
STAYS = 7  # or it never changes.


class _Said(NamedTuple):
    text: str
    wording: str
    values: tuple[int, ...]
    is_roll: bool = True


class Rhythm:
    def __init__(self) -> None:
        self._pairs: list[_Said] = []  # lines with two dice, also where a later line corrected them
        self._rolls: list[_Said] = []
        self._rolls_and_unread: list[_Said] = []  # of the unread lines, those that may hold a total

    def hear(self, line: TowerLine, *, is_same_throw: bool) -> None:
        if line.meaning not in ("roll", "unread") or len(self._rolls) == KEPT_LINES:
            return
        wording, numbers = wording_of(line)
        if line.meaning == "unread":
            if len(numbers) == 1 and 2 <= numbers[0] <= 12:
                _keep(self._rolls_and_unread, _Said(line.text, wording, (numbers[0],), is_roll=False))
            return
        said = _Said(line.text, wording, line.values)
        if line.kind == "pair":
            _keep(self._pairs, said)
        for kept in (self._rolls, self._rolls_and_unread):
            if is_same_throw and kept and len(kept) < KEPT_LINES:
                kept.pop()
            _keep(kept, said)

    def doubt(self) -> TowerDoubt | None:
        if _tells_each_throw_twice(self._rolls):
            return TowerDoubt("twice", self._rolls[1].text)
        label = (
            _heading(self._rolls)
            or _heading(self._rolls_and_unread)
            or _with_a_die_that_takes_turns(self._pairs)
            or _with_a_die_that_stays(self._rolls)
        )
        return TowerDoubt("label", label.text) if label else None


def _keep(kept: list[_Said], said: _Said) -> None:
    is_echo = bool(kept) and (kept[-1].wording, kept[-1].values) == (said.wording, said.values)
    if len(kept) < KEPT_LINES and not is_echo:
        kept.append(said)


def _tells_each_throw_twice(rolls: list[_Said]) -> bool:
    twos = list(zip(rolls[::2], rolls[1::2], strict=False))
    return len(twos) >= TOLD_TWICE and all(
        one.wording != other.wording and sum(one.values) == sum(other.values) for one, other in twos
    )


def _heading(lines: list[_Said]) -> _Said | None:
    """Such as `Dice: 2` or `roll 2 6`, which stands beside each result and says what is thrown."""
    for headings, results in ((lines[::2], lines[1::2]), (lines[1::2], lines[::2])):
        if len(headings) < HEADINGS:
            continue
        first, totals = headings[0], [sum(result.values) for result in results]
        is_fixed = all(each.is_roll and each.values == first.values for each in headings)
        are_like_dice = len(set(totals)) > 2 and totals != sorted(totals)
        if is_fixed and are_like_dice and (first.values == (2,) or len(first.values) == 2):
            return first
    return None


def _with_a_die_that_takes_turns(pairs: list[_Said]) -> _Said | None:
    """Such as `1,5` and then `2,3`, where one number says which die the other is."""
    turns = [1 + index % 2 for index in range(len(pairs))]
    is_found = len(pairs) >= TAKES_TURNS and turns in _each_die(pairs)
    return pairs[0] if is_found else None


def _with_a_die_that_stays(rolls: list[_Said]) -> _Said | None:
    if len(rolls) < STAYS or any(len(roll.values) != 2 for roll in rolls):
        return None
    return rolls[0] if any(len(set(faces)) == 1 for faces in _each_die(rolls)) else None


def _each_die(pairs: list[_Said]) -> list[list[int]]:
    return [[pair.values[die] for pair in pairs] for die in (0, 1)]
