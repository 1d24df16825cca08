"""Which dice are a throw, given each sight of the tray at rest. Pure.

Litter is set aside first. Each die that is left is one that was counted before, or it is fresh. Two fresh
dice are a throw. One waits a little for a second, and is then asked about.
"""

import math
from itertools import permutations, product
from typing import NamedTuple

from hardware.camera.seeing.dice import SURE, Die
from hardware.camera.seeing.still import is_out_of_scale
from hardware.camera.watching.following import Rest, Seen, followed
from hardware.camera.watching.level import Level

# In seconds:
BESIDE_SECONDS = 2.5  # a fresh die beside a counted one waits so long for that one to be picked up
ALONE_SECONDS = 5.0  # a die that lies alone waits so long for the second
CORRECTION_SECONDS = 10.0  # a cocked die that is thrown again this soon answers its question
SAME_THROW_SECONDS = 30.0  # a die that moves later than this is asked about as a new throw

NUDGED = 1.0  # in edges of a die
TOO_MANY = 4  # so many clear dice are some other game


class SeenThrow(NamedTuple):
    number: int  # from 1. One that comes again is about the same throw.
    dice: tuple[Die, ...]  # two, or else one whose partner was never seen
    is_sure: bool

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(die.value for die in self.dice)


class _Waiting(NamedTuple):
    die: Die
    since: float
    report: SeenThrow  # what is said of it, if no second die follows
    beside: list[Die]  # the counted dice that still lay there


class Tray:
    def __init__(self, longer_side: int, thrown: int = 0) -> None:
        """`longer_side` is the picture's, in pixels. `thrown` is the number of the last throw reported."""
        self.dice: list[Die] = []  # as last seen, without the litter
        self._level = Level(longer_side)
        self._has_started = False
        self._counted: list[Die] = []  # they are remembered while a hand or the dark hides them
        self._was_emptied = False  # the tray was seen empty since they were last seen
        self._waiting: _Waiting | None = None
        self._number = thrown
        self._counted_at = -math.inf  # when the counted dice were reported
        self._is_open = False  # they were a throw for certain, and only its reading is in question

    @property
    def is_waiting(self) -> bool:
        """Whether a fresh die has yet to be reported."""
        return self._waiting is not None

    @property
    def lone_die(self) -> int | None:
        """The face of a die that lies alone, and waits for the other."""
        waiting = self._waiting
        return waiting.die.value if waiting and not (waiting.beside or waiting.die.doubt) else None

    def settle(self, rest: Rest) -> list[SeenThrow]:
        """What there is to report, now that the tray has come to rest."""
        if not self._has_started:
            self._has_started = True
            self.dice = [each.die for each in rest.seen if each.die.presence > SURE]
            self._counted = list(self.dice)
            return []
        seen = _without_litter(rest)
        self.dice = [each.die for each in seen]
        known = [*self._counted, self._waiting.die] if self._waiting else self._counted
        found = followed(known, seen, rest)
        stayed = {old: found[old] for old in self._counted if old in found}
        fresh = [each.die for each in seen if each not in stayed.values()]
        is_empty = rest.was_bare or not (seen or rest.has_hand)
        self._was_emptied = not stayed and (self._was_emptied or is_empty)

        if self._waiting and self._waiting.die not in found:
            if rest.has_hand and not fresh:
                return []
            if self._was_taken_out(self._waiting, fresh, len(stayed)):
                return self.overdue(math.inf) + self.settle(rest)
            self._waiting = None

        slid = {old: old._replace(spot=each.die.spot) for old, each in stayed.items() if each.start}
        self._counted = [slid.get(old, old) for old in self._counted]
        beside = [slid.get(old, old) for old in stayed]
        if sum(not die.doubt for die in fresh) >= TOO_MANY:
            self._count(self.dice, -math.inf)
        elif len(fresh) >= 2:
            return [self._new_throw(fresh, beside, rest)]
        elif fresh:
            self._wait(fresh[0], beside, rest.at)
        else:
            return self._read_again(rest.at)
        return []

    def overdue(self, now: float) -> list[SeenThrow]:
        """What there is to report of a fresh die that has waited long enough for a second."""
        waiting = self._waiting
        if not waiting or now - waiting.since < (BESIDE_SECONDS if waiting.beside else ALONE_SECONDS):
            return []
        self._number = waiting.report.number
        self._count([waiting.die, *waiting.beside], waiting.since, is_open=not waiting.beside)
        return [waiting.report]

    def _was_taken_out(self, waiting: _Waiting, fresh: list[Die], stayed: int) -> bool:
        """Whether a waiting die that is gone must be reported: it was not knocked aside, nor a third."""
        was_knocked = any(not waiting.beside or die.spot.gap(waiting.die.spot) < NUDGED for die in fresh)
        return not (was_knocked or 0 < stayed == len(self._counted))

    def _new_throw(self, fresh: list[Die], beside: list[Die], rest: Rest) -> SeenThrow:
        """Two or more fresh dice. It is sure if they are clear, alone, and cannot be the last two again."""
        one, other, *others = sorted(fresh, key=lambda die: (bool(die.doubt), -die.heat))
        one, other = sorted((one, other))
        pair = self._level.with_cocked_marked((one, other))
        self._level.learn((one, other))
        was_a_throw = self._counted_at > -math.inf
        is_certain = not (others or (beside and was_a_throw) or rest.was_dark or self._may_have_slid(fresh))
        self._number += 1
        self.dice = fresh  # what lay still through a throw is litter from now on
        is_sure = is_certain and _are_clear(pair)
        self._count([*pair, *others], rest.at, is_open=is_certain and not is_sure)
        return SeenThrow(self._number, pair, is_sure)

    def _may_have_slid(self, fresh: list[Die]) -> bool:
        """Whether these may be counted dice, which a hand, a bump or another die moved out of sight."""
        if self._was_emptied:
            return False
        shows_the_same = any(
            all(die.value == old.value or old.doubt for die, old in zip(fresh, olds, strict=False))
            for olds in permutations(self._counted, 2)
        )
        one_was_nudged = any(
            die.value == old.value and die.spot.gap(old.spot) < NUDGED
            for die, old in product(fresh, self._counted)
        )
        return shows_the_same or one_was_nudged

    def _wait(self, die: Die, beside: list[Die], now: float) -> None:
        """Holds back one fresh die. It may be half of a new throw, or a correction of the last."""
        since = self._waiting.since if self._waiting and bool(self._waiting.beside) == bool(beside) else now
        if not beside:
            self._waiting = _Waiting(die, since, SeenThrow(self._number + 1, (die,), is_sure=False), [])
            return
        left, right = sorted((die, max(beside, key=lambda old: old.heat)))
        pair, age = self._level.with_cocked_marked((left, right)), since - self._counted_at
        only_cocked_left = all(old.doubt == "cocked" for old in self._counted if old not in beside)
        is_answer = self._is_open and age < CORRECTION_SECONDS and len(beside) == 1 and only_cocked_left
        number = self._number if age < SAME_THROW_SECONDS else self._number + 1
        self._waiting = _Waiting(die, since, SeenThrow(number, pair, is_answer and _are_clear(pair)), beside)

    def _read_again(self, now: float) -> list[SeenThrow]:
        """Answers an open question, if its dice have become clear where they lie."""
        was_cocked = any(die.doubt == "cocked" for die in self._counted)
        is_late = now - self._counted_at > SAME_THROW_SECONDS
        if not self._is_open or was_cocked or is_late or len(self.dice) != 2:
            return []
        pair = self._level.with_cocked_marked((self.dice[0], self.dice[1]))
        if not _are_clear(pair):
            return []
        self._count(list(pair), self._counted_at)
        return [SeenThrow(self._number, pair, is_sure=True)]

    def _count(self, dice: list[Die], at: float, *, is_open: bool = False) -> None:
        self._counted, self._counted_at, self._is_open = dice, at, is_open
        self._waiting, self._was_emptied = None, False


def _are_clear(dice: tuple[Die, ...]) -> bool:
    return not any(die.doubt for die in dice)


def _without_litter(rest: Rest) -> list[Seen]:
    """The dice among the things in sight, from left to right.

    Litter is what has always lain there, and what has the wrong size. Something new and unclear is a die
    if it rolled there and is likely one, or else if a die is lacking and no hand can account for it.
    """
    things = [each for each in rest.seen if each.past != "litter"]
    firm = [each for each in things if each.past == "unchanged" or each.start or not each.die.doubt]

    def has_the_size(thing: Seen) -> bool:
        others = [each.die for each in firm if each is not thing]
        return len(others) < 2 or not is_out_of_scale(thing.die, others)

    dice = list(filter(has_the_size, firm))
    unclear = [each for each in things if each not in firm and has_the_size(each)]
    for each in sorted(unclear, key=lambda each: -each.die.presence):
        is_likely, is_lacking = each.die.presence > SURE, len(dice) < 2
        if rest.has_rolled:
            is_a_die = is_likely or is_lacking
        else:
            is_a_die = is_lacking and (is_likely or bool(dice)) and not rest.has_hand
        if is_a_die:
            dice.append(each)
    return sorted(dice, key=lambda each: each.die)
