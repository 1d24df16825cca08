"""Where a player can be. Each screen has a `Place`, as plain data, with all that it remembers."""

from typing import ClassVar

from msgspec import Struct


class Place(Struct, frozen=True):
    holds_work: ClassVar[bool] = False  # a total that is tapped on it does not close it
    is_dialog: ClassVar[bool] = False  # it takes the keys for itself
    outlives_game: ClassVar[bool] = False  # it stays open when another game, or none, is opened


class Workplace(Place, frozen=True):
    holds_work = True


class Anywhere(Place, frozen=True):
    outlives_game = True
