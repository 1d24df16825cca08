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
        return _moulded(chance, shade, middle, turn, size, is_city)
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


def _moulded(
    chance: Generator, shade: Array, middle: complex, turn: complex, size: float, is_city: bool
) -> list[Solid]:
    """A few houses on a base: round and walled for a city, and uneven for a settlement."""
    if is_city:
        rim = [cmath.rect(0.235 * size, math.tau * n / 18) for n in range(18)]
    else:  # as large, and roughly square
        reach, stretch = size * chance.uniform(0.24, 0.29), chance.uniform(0.85, 1)
        points = (
            cmath.rect(reach * chance.uniform(0.88, 1.05) * (1 if n % 2 else 0.84), math.tau * n / 8)
            for n in range(8)
        )
        rim = [complex(point.real, point.imag * stretch) for point in points]
    height = chance.uniform(0.1, 0.17) if is_city else chance.uniform(0.06, 0.15)
    foot, top = (
        outline([middle + turn * point * share for point in rim], z) for share, z in ((1, 0), (0.92, height))
    )
    solids: list[Solid] = [Prism(foot, top, shade * chance.uniform(0.75, 1))]
    for _house_on_it in range(9 if is_city else 5):
        at, along = (
            middle + any_turn(chance) * chance.uniform(0.06, 0.15 if is_city else 0.19),
            turn * chance.choice([1, 1j]),
        )
        roof = (0.11, 0.07) if is_city else (0.17, 0.11)
        gleam = chance.uniform(0, 60) * (chance.random() < 0.2)
        solids.append(
            block(
                at,
                along,
                roof,
                (height, height + chance.uniform(0.08, 0.18)),
                shade * chance.uniform(0.75, 1.15) + gleam,
                0.1,
            )
        )
    if is_city:
        solids.append(block(middle, turn, (0.34, 0.08), (height, 0.34), shade, 0.1))
        solids.append(block(middle + turn * 0.12, turn, (0.08, 0.08), (height, 0.5), shade, 0.3))
    return solids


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
