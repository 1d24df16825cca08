"""Reads a picture that should show a known number of dice."""

from typing import Literal, NamedTuple

from hardware.camera.seeing.dice import SURE, Die, DieDoubt


class PictureReading(NamedTuple):
    values: tuple[int, ...] | None  # from the lowest; None unless all are sure
    why: DieDoubt | Literal["count"] = ""
    seen: int = 0


def judge(dice: list[Die], expected: int) -> PictureReading:
    """Something that only may be a die is passed over, if the right number are sure without it."""
    sure = [die for die in dice if not die.doubt]
    clearly_dice = [die for die in dice if die.presence > SURE and not is_out_of_scale(die, sure)]
    if len(sure) == len(clearly_dice) == expected:
        return PictureReading(tuple(sorted(die.value for die in sure)), seen=expected)
    doubtful = [die for die in dice if die.doubt]
    if doubtful and len(clearly_dice) <= expected <= len(dice):
        return PictureReading(None, max(doubtful, key=lambda die: die.presence).doubt, expected)
    return PictureReading(None, "count", len(clearly_dice))


def is_out_of_scale(die: Die, sure: list[Die]) -> bool:
    """Far larger or smaller than every die that is sure."""
    return bool(sure) and not any(0.55 < die.spot.edge / other.spot.edge < 1.8 for other in sure)
