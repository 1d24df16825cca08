"""What the devices tell the game. Every `at` is `time.monotonic()`."""

import random

from msgspec import Struct


def fair_dice() -> tuple[int, int]:
    chance = random.SystemRandom()
    return chance.randint(1, 6), chance.randint(1, 6)


class Throw(Struct, frozen=True):
    """A whole roll, with the tower's repeats already left out."""

    total: int
    dice: tuple[int, int] | None
    source: str  # the name of a `Source`
    at: float
    corrects: bool = False  # a die toppled: this replaces the same source's last throw

    @classmethod
    def of_own_dice(cls, at: float) -> "Throw":
        dice = fair_dice()
        return cls(sum(dice), dice, "app", at)


class Press(Struct, frozen=True):
    """A button that is no number: `roll`, `undo`, `end_turn`, or `seat_1` to `seat_6`."""

    action: str
    at: float


class DiceFell(Struct, frozen=True):
    """Real dice went through a tower that cannot read them."""

    at: float


Signal = Throw | Press | DiceFell
