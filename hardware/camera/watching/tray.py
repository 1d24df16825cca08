"""Which dice are a throw, given each sight of the tray at rest. Pure."""

import math
from itertools import permutations
from typing import NamedTuple

from hardware.camera.seeing.dice import SURE, Die

CORRECTION_SECONDS = 10.0  # a die that is thrown again this soon replaces its first value
UNSURE_SECONDS = 30.0  # the same after a question, while the table argues about a cocked die
# In edges of a die:
SAME_PLACE = 0.25
NUDGED = 1.0
SLID = 2.5  # both dice together, as when the table is bumped


class Throw(NamedTuple):
    number: int  # from 1. One that comes again corrects the earlier.
    dice: tuple[Die, Die]
    is_sure: bool

    @property
    def values(self) -> tuple[int, int]:
        return self.dice[0].value, self.dice[1].value


class Seen(NamedTuple):
    die: Die
    is_unchanged: bool  # the picture was the same there before, or too dark to tell


class _Lying(NamedTuple):
    die: Die
    landed_at: float | None  # None: it is spent, since it was counted, or was there from the start
    throw: int = 0  # the one that it was counted in


class Tray:
    def __init__(self, thrown: int = 0) -> None:
        self._lying: list[_Lying] = []
        self._spent: list[_Lying] = []  # as they last lay. A hand or the dark may only be hiding them.
        self._number = thrown
        self._last: Throw | None = None
        self._last_at = -math.inf

    @property
    def dice(self) -> list[Die]:
        return [lying.die for lying in self._lying]

    @property
    def lone_die(self) -> int | None:
        """One that waits for the other."""
        lone = [lying.die for lying in self._lying if lying.landed_at is not None and not lying.die.doubt]
        return lone[0].value if len(self._lying) == len(lone) == 1 else None

    def settle(self, seen: list[Seen], now: float) -> Throw | None:
        before, self._lying = self._lying, self._follow(seen, now)
        dice = _without_litter(self._lying)
        fresh = [lying for lying in dice if lying.landed_at is not None]
        throw = None
        some_still_lie = len(fresh) < len(dice)
        if len(dice) > 2 and some_still_lie and all(lying.die.doubt for lying in fresh):  # those are fingers
            self._spend(fresh, 0)
        elif len(fresh) == 2:
            throw = self._new_throw(fresh, now, is_plain=len(dice) == 2)
        elif len(fresh) == 3 and any(lying.die.doubt for lying in fresh):  # one may be no die at all
            likeliest = sorted(fresh, key=lambda lying: (bool(lying.die.doubt), -lying.die.heat))[:2]
            throw = self._new_throw(likeliest, now, is_plain=False)
        elif len(dice) == 2:
            throw = self._amended(dice, now) or self._one_beside_an_old_one(dice, before, now)
        elif len(dice) > 2:
            self._spend(dice, 0)
        if not any(lying.landed_at is not None for lying in self._lying) and len(dice) >= len(self._spent):
            self._spent = list(self._lying)
        return throw

    def _follow(self, seen: list[Seen], now: float) -> list[_Lying]:
        """Each die, with the past of the one that it is."""
        dice = [each.die for each in seen]
        known = self._lying + [old for old in self._spent if not _at(old.die, self._lying)]
        bumped = _as_bumped(dice, self._lying)
        if olds := bumped or _all_where_they_were(dice, known) or _all_where_they_were(dice, self._spent):
            return [self._aged(old, now)._replace(die=die) for die, old in zip(dice, olds, strict=True)]
        followed, shifted = [], _bumped_among_litter(dice, self._lying)
        for die, is_unchanged in seen:
            old = shifted.get(die) or _at(die, self._lying)
            if old and (is_unchanged or _may_match(die, old.die)):
                followed.append(self._aged(old, now)._replace(die=die))
            else:
                followed.append(_Lying(die, None if is_unchanged else now))
        return followed

    def _aged(self, lying: _Lying, now: float) -> _Lying:
        """A lone die waits for ever. One beside a spent die was only fiddled with, if nothing follows."""
        is_stale = (
            len(self._lying) > 1
            and lying.landed_at is not None
            and now - lying.landed_at > CORRECTION_SECONDS
        )
        return lying._replace(landed_at=None) if is_stale else lying

    def _new_throw(self, pair: list[_Lying], now: float, *, is_plain: bool) -> Throw:
        self._number += 1
        self._last, self._last_at = _throw_of(self._number, pair, is_plain=is_plain), now
        self._spend(pair, self._number)
        return self._last

    def _amended(self, pair: list[_Lying], now: float) -> Throw | None:
        """The last throw again, if a die of it was thrown again, or can now be read."""
        last = self._last
        if not last or all(lying.throw != last.number for lying in pair):
            return None
        if now - self._last_at > (CORRECTION_SECONDS if last.is_sure else UNSURE_SECONDS):
            return None
        throw = _throw_of(last.number, pair, is_plain=True)
        was_thrown_again = any(lying.landed_at is not None for lying in pair)
        self._spend(pair, last.number)
        is_different = sorted(throw.values) != sorted(last.values)
        if (was_thrown_again and is_different) or (throw.is_sure and not last.is_sure):
            self._last = throw
            return throw
        return None

    def _one_beside_an_old_one(self, pair: list[_Lying], before: list[_Lying], now: float) -> Throw | None:
        """It may be half a throw, or a whole one whose other die fell where one lay. So it is unsure."""
        landed = [lying.die for lying in pair if lying.landed_at == now and not lying.die.doubt]
        gone = [old.die for old in before if not _at(old.die, pair)]
        if not landed or any(
            old.value == landed[0].value or old.spot.gap(landed[0].spot) < NUDGED for old in gone
        ):
            return None
        self._number += 1
        self._last = None
        return _throw_of(self._number, pair, is_plain=False)

    def _spend(self, dice: list[_Lying], throw: int) -> None:
        self._lying = [_Lying(lying.die, None, throw) if lying in dice else lying for lying in self._lying]
        self._spent = list(self._lying)


def _throw_of(number: int, pair: list[_Lying], *, is_plain: bool) -> Throw:
    one, other = (lying.die for lying in pair)
    return Throw(number, (one, other), is_plain and not (one.doubt or other.doubt))


def _without_litter(lying: list[_Lying]) -> list[_Lying]:
    """What only may be a die counts where it could be the second die of a throw."""
    dice = [each for each in lying if each.die.presence > SURE or each.throw]
    maybe = [each for each in lying if each not in dice and each.landed_at is not None]
    return [*dice, max(maybe, key=lambda each: each.die.presence)] if len(dice) == 1 and maybe else dice


def _at(die: Die, lying: list[_Lying]) -> _Lying | None:
    return next((old for old in lying if old.die.spot.gap(die.spot) < SAME_PLACE), None)


def _may_match(die: Die, old: Die) -> bool:
    return die.value == old.value or bool(die.doubt or old.doubt)


def _all_where_they_were(dice: list[Die], known: list[_Lying]) -> list[_Lying]:
    olds = [old for die in dice if (old := _at(die, known)) and _may_match(die, old.die)]
    return olds if len(olds) == len(dice) else []


def _bumped_among_litter(dice: list[Die], lying: list[_Lying]) -> dict[Die, _Lying]:
    """A stain that passes for an unclear die does not slide with the two real ones."""
    clear = [die for die in dice if not die.doubt]
    olds = _as_bumped(clear, [old for old in lying if not old.die.doubt])
    return dict(zip(clear, olds, strict=True)) if len(olds) == 2 else {}


def _as_bumped(dice: list[Die], lying: list[_Lying]) -> list[_Lying]:
    """The old dice in the order of the new, if they have only shifted a little, or all alike."""
    if len(dice) != len(lying) or not 0 < len(dice) <= 3:
        return []
    for olds in permutations(lying):
        pairs = list(zip(dice, (old.die for old in olds), strict=True))
        shifts = [
            complex(new.spot.x - old.spot.x, new.spot.y - old.spot.y) / new.spot.edge for new, old in pairs
        ]
        slid = abs(shifts[0]) < SLID and all(abs(shift - shifts[0]) < NUDGED / 2 for shift in shifts)
        if all(new.value == old.value for new, old in pairs) and (slid or max(map(abs, shifts)) < NUDGED):
            return list(olds)
    return []
