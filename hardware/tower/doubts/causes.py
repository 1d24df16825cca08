"""Why a stream is doubted."""

from typing import Literal, NamedTuple

Cause = Literal[
    "zero",
    "impossible",
    "mismatch",
    "counter",
    "dropped",
    "one_die",
    "dice_and_total",
    "late_die",
    "twice",
    "label",
    "frames",
    "not_one_die",
]


class TowerDoubt(NamedTuple):
    cause: Cause
    line: str  # the one that showed it
