"""The shapes of the pieces, in wood and in plastic, and of dice. Lengths are in radii of a hex."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from hardware.camera.island import Colour
from scripts.training.rendering.board.solids import Ball, Prism, Solid, block, outline, ring
from scripts.training.rendering.die import PIPS
from scripts.training.rendering.looks import colour
from scripts.training.rendering.view import Array

# The least and greatest hue, saturation and value.
_PAINTS = {
    "red": ((-0.03, 0.015), (0.72, 0.95), (0.52, 0.92)),
    "blue": ((0.57, 0.65), (0.65, 1), (0.16, 0.8)),
    "white": ((0.08, 0.16), (0, 0.26), (0.86, 1)),
    "orange": ((0.06, 0.1), (0.72, 0.98), (0.8, 1)),
    "green": ((0.3, 0.44), (0.6, 0.95), (0.25, 0.6)),
    "brown": ((0.03, 0.08), (0.45, 0.75), (0.22, 0.42)),
}
# Of a moulded settlement:
_HALF_A_BASE = ((0.14, -0.21), (0.21, -0.17), (0.27, 0.06), (0.24, 0.15), (0.12, 0.2))
_HOUSES = ((-0.14, -0.07), (0.13, -0.08), (-0.13, 0.08), (0.14, 0.07), (0, 0.03))


class PieceStyle(NamedTuple):
    is_plastic: bool
    size: float
    paints: dict[str, Array]
    robber: Array
    robber_is_a_band: bool  # of three figures, and no pawn

    @classmethod
    def any(cls, chance: Generator) -> "PieceStyle":
        is_plastic = chance.random() < 0.4
        paints = {
            name: colour(*(chance.uniform(*span) for span in spans)) * 255 for name, spans in _PAINTS.items()
        }
        value = chance.uniform(0.38, 0.72) if chance.random() < 0.72 else chance.uniform(0.08, 0.38)
        grey = colour(chance.choice([0.1, 0.6]), chance.uniform(0, 0.16), value) * 255
        return cls(is_plastic, chance.uniform(0.9, 1.12), paints, grey, is_plastic and chance.random() < 0.7)


def any_turn(chance: Generator) -> complex:
    return cmath.rect(1, chance.uniform(0, math.tau))


def road(chance: Generator, style: PieceStyle, paint: Colour, middle: complex, turn: complex) -> list[Solid]:
    shade, size = style.paints[paint], style.size
    if not style.is_plastic:
        return [block(middle, turn, (0.54 * size, 0.1 * size), (0, 0.1), shade)]
    bumps = (middle + turn * complex(along, chance.normal(0, 0.02)) for along in (-0.13, 0, 0.13))
    return [
        block(middle, turn, (0.46 * size, 0.12 * size), (0, 0.06), shade),
        *(
            block(at, turn, (0.11, 0.15), (0.03, 0.12), shade * chance.uniform(0.75, 1.2), 0.4)
            for at in bumps
        ),
    ]


def building(
    chance: Generator, style: PieceStyle, paint: Colour, middle: complex, *, is_city: bool
) -> list[Solid]:
    shade, turn, size = style.paints[paint] * chance.uniform(0.93, 1.07), any_turn(chance), style.size
    if style.is_plastic:
        mould = _moulded_city if is_city else _moulded_settlement
        return mould(chance, shade, middle, turn * size)
    if not is_city:
        return _house(middle, turn, (0.3 * size, 0.225 * size), 0.15, 0.27, shade)
    hall = block(middle - turn * 0.105j * size, turn, (0.23 * size, 0.22 * size), (0, 0.22), shade)
    return [hall, *_house(middle + turn * 0.105j * size, turn, (0.23 * size, 0.21 * size), 0.32, 0.43, shade)]


def _house(
    middle: complex, turn: complex, size: tuple[float, float], eaves: float, top: float, shade: Array
) -> list[Solid]:
    return [
        block(middle, turn, size, (0, eaves), shade),
        block(middle, turn, size, (eaves, top), shade, 0.04),
    ]


def _moulded_city(chance: Generator, shade: Array, middle: complex, turn: complex) -> list[Solid]:
    """A round wall with houses in it, and a church across them. The length of `turn` is the piece's size."""
    radius, height = chance.uniform(0.235, 0.26), chance.uniform(0.1, 0.2)
    wall = _base(
        chance, shade, [middle + turn * cmath.rect(radius, math.tau * n / 18) for n in range(18)], height
    )
    places = [
        complex(along, side * chance.uniform(0.09, 0.15)) for along in (-0.11, 0, 0.11) for side in (-1, 1)
    ]
    houses = [_roof(chance, shade, middle + turn * at, turn * 1j, (0.13, 0.075), height) for at in places]
    nave = block(middle, turn, (chance.uniform(0.3, 0.44), 0.09), (height, 0.34), shade, 0.1)
    spire = block(middle + turn * chance.uniform(0.1, 0.18), turn, (0.08, 0.08), (height, 0.52), shade, 0.3)
    return [wall, *houses, nave, spire]


def _moulded_settlement(chance: Generator, shade: Array, middle: complex, turn: complex) -> list[Solid]:
    """A few houses on a base that is as large as a city's. One of its long sides is shorter, and hollow."""
    height, hollow = chance.uniform(0.06, 0.17), chance.uniform(0.14, 0.2)
    stretch = complex(*chance.uniform(0.93, 1.07, 2))
    halves = []
    for side in (-1, 1):
        points = [complex(side * x * stretch.real, y * stretch.imag) for x, y in _HALF_A_BASE]
        rim = [-hollow * 1j, *(point + complex(*chance.normal(0, 0.008, 2)) for point in points), 0.22j]
        halves.append([middle + turn * point for point in rim[::side]])
    bases = [_base(chance, shade, half, height) for half in halves]
    places = [complex(across, along) + complex(*chance.normal(0, 0.025, 2)) for across, along in _HOUSES]
    houses = [
        _roof(chance, shade, middle + turn * at, turn * chance.choice([1, 1j, 1j]), (0.17, 0.11), height)
        for at in places
    ]
    return [*(base._replace(shade=bases[0].shade) for base in bases), *houses]


def _base(chance: Generator, shade: Array, rim: list[complex], height: float) -> Prism:
    return Prism(outline(rim, 0), outline(rim, height), shade * chance.uniform(0.7, 1))


def _roof(
    chance: Generator, shade: Array, middle: complex, turn: complex, size: tuple[float, float], floor: float
) -> Prism:
    gleam = chance.uniform(0, 70) * (chance.random() < 0.2)
    heights = floor, floor + chance.uniform(0.07, 0.18)
    return block(middle, turn, size, heights, shade * chance.uniform(0.75, 1.15) + gleam, 0.1)


def robber(chance: Generator, style: PieceStyle, middle: complex, floor: float) -> list[Solid]:
    shade, size = style.robber, style.size

    def ball(at: complex, height: float, radius: float) -> Ball:
        return Ball(np.array([at.real, at.imag, floor + height * size]), radius * size, shade)

    if not style.robber_is_a_band:
        base = Prism(ring(middle, 0.165 * size, floor), ring(middle, 0.16 * size, floor + 0.08), shade)
        body = ((0.17, 0.125), (0.26, 0.155), (0.35, 0.16), (0.45, 0.13), (0.62, 0.105))
        return [base, *(ball(middle, height, radius) for height, radius in body)]
    solids: list[Solid] = [
        Prism(ring(middle, 0.24 * size, floor), ring(middle, 0.22 * size, floor + 0.06), shade)
    ]
    turn = any_turn(chance)
    figures = [middle + turn * cmath.rect(0.11, math.tau * n / 3) for n in range(3)]
    levels = ((0.15, 0.08), (0.28, 0.09), (0.41, 0.1), (0.55, 0.055))
    return solids + [
        ball(at, height * chance.uniform(0.9, 1.1), radius) for height, radius in levels for at in figures
    ]


def die(chance: Generator, middle: complex) -> list[Solid]:
    """A red die with yellow pips, or the other way round."""
    red, yellow = (
        colour(0, 0.88, chance.uniform(0.5, 0.85)) * 255,
        colour(0.13, 0.8, chance.uniform(0.8, 1)) * 255,
    )
    (body, ink), turn = chance.permutation([red, yellow]), any_turn(chance)
    rounded = [
        turn * cmath.rect(0.2, math.tau * n / 4 + side) + middle for n in range(4) for side in (0.55, 1.02)
    ]
    pips = (middle + turn * complex(*pip) * 0.092 for pip in PIPS[int(chance.integers(1, 7))])
    cube = Prism(outline(rounded, 0), outline(rounded, 0.35), body)
    return [cube, *(Prism(ring(at, 0.028, 0.35, 6), ring(at, 0.028, 0.351, 6), ink) for at in pips)]
