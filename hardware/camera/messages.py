"""The side channel between the table and the reader's process: one JSON object to a line."""

from typing import Literal

from msgspec import Struct

from hardware.camera.sight import NoBoard, Sight

Area = tuple[int, int, int, int]  # left, top, right and bottom, in percent of the picture
WHOLE: Area = (0, 0, 100, 100)
Flaw = Literal["dark", "far", "slanted", "blurred"]
Trouble = Literal["missing", "denied", "unusable", "no_program", "cut"]


class BoardWish(Struct, frozen=True):
    purpose: Literal["none", "lands", "pieces"] = "none"  # with "lands", previews are sent too
    taps: tuple[tuple[float, float], ...] = ()  # on the four outer hexes, as shares of the picture


class Wishes(Struct, frozen=True):
    """From the table. All the others are from the reader."""

    area: Area = WHOLE
    preview: bool = False
    dice: bool = True
    board: BoardWish = BoardWish()


class Pulse(Struct, frozen=True, tag=True):
    """Every second, and whenever it changes. Silence means that the reader hangs."""

    state: Literal["watching", "ended"] | Trouble
    flaws: tuple[Flaw, ...] = ()
    lone_die: int | None = None
    has_a_tray: bool = True  # False: the board fills the picture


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


class BoardSeen(Struct, frozen=True, tag=True):
    """The board, when it is first seen and whenever its pieces have changed."""

    sight: Sight
    is_first: bool = False  # its coordinates may differ from those of the last
    by_taps: bool = False
    hidden_for: float = 0  # so many seconds ago, the board was last known to be as before


class BoardLost(Struct, frozen=True, tag=True):
    why: NoBoard
    by_taps: bool = False


BoardNews = BoardSeen | BoardLost
News = Pulse | Preview | Guess | Played | BoardNews
