"""What the devices tell the game. Every `at` is `time.monotonic()`."""

import random

from msgspec import Struct

from hardware.camera.messages import Photo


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
    read_late: bool = False  # these are the dice that the same source last said had fallen

    @classmethod
    def of_own_dice(cls, at: float) -> "Throw":
        dice = fair_dice()
        return cls(sum(dice), dice, "app", at)


class Press(Struct, frozen=True):
    """A button that is no number: `roll`, `undo`, `end_turn`, or `seat_1` to `seat_6`."""

    action: str
    at: float


class DiceFell(Struct, frozen=True):
    """Real dice were thrown, and could not be read for sure."""

    at: float
    guess: Throw | None = None  # a camera has one,
    photo: Photo | None = None  # and a picture of the dice


Signal = Throw | Press | DiceFell
