"""Are the dice fair? Pearson's chi-squared test on the totals."""

from collections.abc import Iterable, Sequence
from typing import Literal

WAYS = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)  # of 36, for the totals 2 to 12
ROLLS_NEEDED = 180  # the test holds once even a 2 is expected five times
_ONE_IN_100 = 23.209  # chi-squared with 10 degrees of freedom


def expected(rolls: int) -> list[float]:
    return [rolls * ways / 36 for ways in WAYS]


def pooled(tallies: Iterable[Sequence[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip((0,) * len(WAYS), *tallies, strict=True)))


def judge(tally: Sequence[int]) -> Literal["too_few", "fair", "loaded"]:
    if sum(tally) < ROLLS_NEEDED:
        return "too_few"
    strayed = sum((seen - due) ** 2 / due for seen, due in zip(tally, expected(sum(tally)), strict=True))
    return "loaded" if strayed > _ONE_IN_100 else "fair"
