"""Hexes and corners. Hexes are pointy-topped, at axial [q, r]; a corner is the north or south tip of one."""

import math
from functools import lru_cache

from companion.rules.events import Corner, Hex

# Counter-clockwise, from the east.
DIRECTIONS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


def neighbours(place: Hex) -> list[Hex]:
    q, r = place
    return [(q + dq, r + dr) for dq, dr in DIRECTIONS]


@lru_cache(maxsize=1024)
def hexes_at(corner: Corner) -> tuple[Hex, Hex, Hex]:
    q, r, tip = corner
    return ((q, r), (q, r - 1), (q + 1, r - 1)) if tip == "N" else ((q, r), (q, r + 1), (q - 1, r + 1))


def corners_of(place: Hex) -> list[Corner]:
    q, r = place
    return [
        (q, r, "N"),
        (q, r - 1, "S"),
        (q - 1, r + 1, "N"),
        (q, r, "S"),
        (q, r + 1, "N"),
        (q + 1, r - 1, "S"),
    ]


def adjacent_corners(corner: Corner) -> list[Corner]:
    q, r, tip = corner
    if tip == "N":
        return [(q, r - 1, "S"), (q + 1, r - 1, "S"), (q + 1, r - 2, "S")]
    return [(q, r + 1, "N"), (q - 1, r + 1, "N"), (q - 1, r + 2, "N")]


def centre_of(place: Hex) -> tuple[float, float]:
    """A hex's centre, across and down, in radii of a hex."""
    return math.sqrt(3) * (place[0] + place[1] / 2), 1.5 * place[1]


def tip_of(corner: Corner) -> tuple[float, float]:
    x, y = centre_of(corner[:2])
    return x, y + (-1 if corner[2] == "N" else 1)
