"""Number tokens in the styles of several editions: with pips or none, and with a letter or none."""

import cmath
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from scripts.training.rendering.looks import colour
from scripts.training.rendering.view import Array

SIDE, RADIUS = 80, 36  # a token's picture, and the token in it, in pixels


class TokenStyle(NamedTuple):
    font: Path
    radius: float  # in radii of a hex
    paper: Array
    black: Array
    red: Array
    height: float  # of the largest numerals, as a share of the token's width
    shrinks: float  # how much smaller a 2 is than a 6
    narrows: float
    weight: int  # how much the strokes are thickened
    has_pips: bool
    has_letter: bool
    six_and_nine: str  # what tells them apart: a "dot", a "line" or nothing

    @classmethod
    def any(cls, chance: Generator, fonts: Sequence[Path]) -> "TokenStyle":
        has_pips = chance.random() < 0.55
        has_letter = chance.random() < (0.3 if has_pips else 0.15)
        tallest = 0.4 if has_pips and has_letter else 0.5 if has_pips or has_letter else 0.6
        return cls(
            fonts[int(chance.integers(len(fonts)))],
            chance.uniform(0.255, 0.3),
            colour(chance.uniform(0.09, 0.15), chance.uniform(0.08, 0.42), chance.uniform(0.82, 1)) * 255,
            colour(chance.random(), chance.uniform(0, 0.4), chance.uniform(0.05, 0.25)) * 255,
            colour(chance.uniform(-0.04, 0.03), chance.uniform(0.65, 0.92), chance.uniform(0.55, 0.92)) * 255,
            tallest * chance.uniform(0.8, 1),
            chance.uniform(0, 0.25) if has_pips and chance.random() < 0.7 else chance.uniform(0.2, 0.48),
            chance.uniform(0.8, 1.08),
            int(chance.integers(0, 3)),
            has_pips,
            has_letter,
            "" if has_pips else str(chance.choice(["dot", "dot", "dot", "line", ""])),
        )


def token_face(chance: Generator, style: TokenStyle, number: int) -> Array:
    """The token upright, on its paper's colour."""
    ink, pips = np.zeros((SIDE, SIDE), np.uint8), 6 - abs(7 - number)
    height = 2 * RADIUS * style.height * (1 - style.shrinks * (5 - pips) / 4)
    middle = SIDE / 2 + 0.13 * RADIUS * (style.has_letter - style.has_pips) + chance.normal(0, 0.7)
    text = f"{number}." if number in (6, 9) and style.six_and_nine == "dot" else str(number)
    _write(ink, _glyphs(style.font, text, style.weight), middle, height, style.narrows)
    below = middle + height / 2 + 0.16 * RADIUS
    if style.has_pips:
        for pip in range(pips):
            place = np.array([SIDE / 2 + (pip - (pips - 1) / 2) * 0.185 * RADIUS, below]) * 8
            cv2.circle(ink, place.astype(int).tolist(), round(0.5 * RADIUS), (255,), -1, cv2.LINE_AA, 3)
    elif number in (6, 9) and style.six_and_nine == "line":
        cv2.line(ink, (SIDE // 2 - 10, round(below) - 1), (SIDE // 2 + 10, round(below) - 1), (255,), 3)
    if style.has_letter:
        letter = _glyphs(style.font, chr(ord("A") + chance.integers(18)), 0)
        _write(ink, letter, middle - height / 2 - 0.24 * RADIUS, 0.28 * RADIUS, 1)
    share = ink[..., None] * np.float32(1 / 255)
    return np.asarray(
        cv2.convertScaleAbs(
            style.paper + share * ((style.red if number in (6, 8) else style.black) - style.paper)
        )
    )


def lay_token(picture: Array, face: Array, centre: complex, radius: float, angle: float) -> None:
    """Draw a token's face as a disc at this pixel, turned by the angle."""
    reach = int(radius) + 2
    left, top = round(centre.real) - reach, round(centre.imag) - reach
    step = cmath.rect(radius / RADIUS, angle)
    shift = centre - complex(left, top) - step * (SIDE / 2) * (1 + 1j)
    matrix = np.array([[step.real, -step.imag, shift.real], [step.imag, step.real, shift.imag]])
    side = 2 * reach + 1
    turned = cv2.warpAffine(
        cv2.GaussianBlur(face, (0, 0), 0.8), matrix, (side, side), borderMode=cv2.BORDER_REPLICATE
    )
    x, y = np.ogrid[top : top + side, left : left + side][::-1]
    cover = np.clip(radius + 0.5 - np.hypot(x - centre.real, y - centre.imag), 0, 1)[..., None]
    under = picture[top : top + side, left : left + side]
    under[:] = under + cover * (turned.astype(np.float32) - under)


@cache
def _glyphs(font: Path, text: str, weight: int) -> Array:
    """The text's ink, cut to its bounds."""
    image = Image.new("L", (260, 200))
    ImageDraw.Draw(image).text((20, 20), text, 255, ImageFont.truetype(font, 110), stroke_width=weight)
    return np.array(image.crop(image.getbbox()))


def _write(ink: Array, glyphs: Array, middle: float, height: float, narrows: float) -> None:
    width = min(1.35 * RADIUS, glyphs.shape[1] * height / glyphs.shape[0] * narrows)
    small = cv2.resize(glyphs, (max(2, round(width)), round(height)), interpolation=cv2.INTER_AREA)
    top, left = max(0, round(middle - height / 2)), round((SIDE - width) / 2)
    ink[top : top + small.shape[0], left : left + small.shape[1]] = small
