"""What the devices tell the game. Every `at` is `time.monotonic()`."""

from typing import Literal

from msgspec import Struct

Source = Literal["tower", "buttons", "touch", "app"]


class Throw(Struct, frozen=True):
    """A whole roll, with the tower's repeats already left out."""

    total: int
    dice: tuple[int, int] | None
    source: Source
    at: float
    corrects: bool = False  # a die toppled: this replaces the same source's last throw


class Press(Struct, frozen=True):
    """A button that is no number: `roll`, `undo`, `end_turn`, or `seat_1` to `seat_6`."""

    action: str
    at: float


class DiceFell(Struct, frozen=True):
    """Real dice went through a tower that cannot read them."""

    at: float


Signal = Throw | Press | DiceFell
