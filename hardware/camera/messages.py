"""The side channel between the table and the reader's process: one JSON object to a line."""

from typing import Literal

from msgspec import Struct

Area = tuple[int, int, int, int]  # left, top, right and bottom, in percent of the picture
WHOLE: Area = (0, 0, 100, 100)
Flaw = Literal["dark", "far", "slanted", "blurred"]
Trouble = Literal["missing", "denied", "unusable", "no_program", "cut"]


class Wishes(Struct, frozen=True):
    """From the table. All the others are from the reader."""

    area: Area = WHOLE
    preview: bool = False


class Pulse(Struct, frozen=True, tag=True):
    """Every second, and whenever it changes. Silence means that the reader hangs."""

    state: Literal["watching", "ended"] | Trouble
    flaws: tuple[Flaw, ...] = ()
    lone_die: int | None = None


class Photo(Struct, frozen=True):
    jpeg: bytes
    width: int
    height: int


class Marked(Struct, frozen=True):
    """A die in a preview. Lengths are shares of the picture's width."""

    x: float
    y: float
    edge: float
    value: int | None  # None: unsure


class Preview(Struct, frozen=True, tag=True):
    photo: Photo
    dice: tuple[Marked, ...]


class Guess(Struct, frozen=True, tag=True):
    """It comes just before the `FELL` line with that number. A die that lies alone has none."""

    number: int
    values: tuple[int, int]
    photo: Photo  # the two dice, side by side


class Played(Struct, frozen=True, tag=True):
    """How far a film has been dealt with. A reader that is started again goes on from there."""

    seconds: float


News = Pulse | Preview | Guess | Played
