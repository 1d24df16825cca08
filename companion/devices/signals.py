"""What the devices tell the game. Every `at` is `time.monotonic()`."""

import random

from msgspec import Struct

from hardware.camera.messages import BoardLost as BoardLost
from hardware.camera.messages import BoardSeen as BoardSeen
from hardware.camera.messages import BoardWish as BoardWish
from hardware.camera.messages import Photo
from hardware.camera.messages import Preview as Preview
from hardware.camera.sight import Sight as Sight

# How often a source has begun its count again, and a throw's number in that count.
ThrowNumber = tuple[int, int]


def fair_dice() -> tuple[int, int]:
    chance = random.SystemRandom()
    return chance.randint(1, 6), chance.randint(1, 6)


class DiceRead(Struct, frozen=True, tag=True):
    """One source's report of what a throw shows, with its own repeats already left out."""

    total: int
    dice: tuple[int, int] | None
    source: str  # the name of a `Source`
    at: float
    corrects: bool = False  # a die toppled: this replaces what the same source last said
    number: ThrowNumber | None = None

    @classmethod
    def of_own_dice(cls, at: float) -> "DiceRead":
        dice = fair_dice()
        return cls(sum(dice), dice, "app", at)


class DiceFell(Struct, frozen=True, tag=True):
    """One source's report that real dice were thrown, and could not be read for sure."""

    at: float
    source: str = "tower"
    corrects: bool = False
    number: ThrowNumber | None = None
    dice: tuple[int, int] | None = None  # a guess,
    photo: Photo | None = None  # and a camera's picture of it
    is_lost: bool = False  # it fell some time ago: only a gap in the source's numbers tells of it

    @property
    def total(self) -> int | None:
        return sum(self.dice) if self.dice else None


class Press(Struct, frozen=True):
    """A button that is no number: `roll`, `undo`, `end_turn`, or `seat_1` to `seat_6`."""

    action: str
    at: float


class BoardSighted(Struct, frozen=True):
    """What a camera sees of the board. None: it does not see it."""

    seen: BoardSeen | None


DiceReport = DiceRead | DiceFell
Signal = DiceRead | DiceFell | Press | BoardSighted
