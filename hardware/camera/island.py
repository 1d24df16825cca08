"""The two islands that can be read, in the record's coordinates. A length is in radii of a hex."""

import math
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct

Hex = tuple[int, int]
Corner = tuple[int, int, Literal["N", "S"]]
Terrain = Literal["forest", "hills", "pasture", "fields", "mountains", "desert"]
Colour = Literal["red", "blue", "white", "orange", "green", "brown"]
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
COLOURS: tuple[Colour, ...] = get_args(Colour)
NUMBERS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # clockwise, from the east


class Island(Struct, frozen=True, dict=True):
    rows: tuple[int, ...]
    terrains: tuple[int, ...]  # how many of each the box has
    tokens: tuple[int, ...]

    @cached_property
    def hexes(self) -> tuple[Hex, ...]:
        """The hexes in reading order."""
        reach = len(self.rows) // 2
        rows = enumerate(self.rows, -reach)
        return tuple((q + max(-reach, -reach - r), r) for r, width in rows for q in range(width))

    @cached_property
    def corners(self) -> tuple[Corner, ...]:
        return tuple(dict.fromkeys(corner for place in self.hexes for corner in clockwise_corners(place)))

    @cached_property
    def outer_hexes(self) -> tuple[Hex, Hex, Hex, Hex]:
        """The first and last hex of the top row, and then the last and first of the bottom row."""
        return self.hexes[0], self.hexes[2], self.hexes[-1], self.hexes[-3]


BASE = Island((3, 4, 5, 4, 3), (4, 3, 4, 4, 3, 1), (1, 2, 2, 2, 2, 2, 2, 2, 2, 1))
LARGE = Island((3, 4, 5, 6, 5, 4, 3), (6, 5, 6, 6, 5, 2), (2, 3, 3, 3, 3, 3, 3, 3, 3, 2))
ISLANDS = BASE, LARGE


def clockwise_corners(place: Hex) -> tuple[Corner, ...]:
    """A hex's corners, clockwise from the north."""
    q, r = place
    return (
        (q, r, "N"),
        (q + 1, r - 1, "S"),
        (q, r + 1, "N"),
        (q, r, "S"),
        (q - 1, r + 1, "N"),
        (q, r - 1, "S"),
    )


def centre_of(place: Hex) -> complex:
    """A hex's centre: across as the real part, and down as the imaginary."""
    return complex(math.sqrt(3) * (place[0] + place[1] / 2), 1.5 * place[1])


def tip_of(corner: Corner) -> complex:
    return centre_of(corner[:2]) + (-1j if corner[2] == "N" else 1j)


def turned(place: Hex, sixths: int) -> Hex:
    """The hex after so many sixths of a turn about 0, 0, clockwise."""
    q, r = place
    for _sixth in range(sixths % 6):
        q, r = -r, q + r
    return q, r
