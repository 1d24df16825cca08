"""The board as if seen from straight above, and the squares of it that the nets are shown.

Training goes through the same functions.
"""

import cmath
import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.camera.island import Island, centre_of
from hardware.camera.seeing.inputs import Picture

Homography = NDArray[np.float64]  # a homography, from the board in radii of a hex to a picture's pixels

FINE, COARSE = 60, 36  # pixels for a hex's radius: for tokens and a building's shape, and for all else
MARGIN = 2.0  # beyond the outermost centres
SAND = np.array([125.0, 185.0, 210.0])  # what the rims of the hexes are made to look like

# The finder marks each hex whose radius is in this range, in pixels.
FINDER_RADII = (15.0, 36.0)


class Square(NamedTuple):
    side: int  # in pixels
    radius: float  # pixels for a hex's radius


HEX_SQUARE, CORNER_SQUARE, TOKEN_SQUARE = Square(64, COARSE), Square(40, COARSE), Square(40, FINE)
PIECE_SQUARE = Square(56, FINE)
HEX_MAP = 16  # the side of the maps on which a hex's token and robber are marked


class Flat(NamedTuple):
    picture: Picture
    origin: complex  # the pixel of the point 0
    radius: float

    def pixel(self, point: complex) -> complex:
        return self.origin + point * self.radius

    @property
    def mapping(self) -> Homography:
        return np.array([[self.radius, 0, self.origin.real], [0, self.radius, self.origin.imag], [0, 0, 1]])

    def coarse(self) -> "Flat":
        scale = COARSE / self.radius
        picture = cv2.resize(self.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return Flat(picture, (self.origin + 0.5 + 0.5j) * scale - 0.5 - 0.5j, COARSE)

    def cut(self, square: Square, point: complex, turn: complex = 1, *, mirrored: bool = False) -> Picture:
        """The square around a point. A step across it is `turn` on the board, in direction and in length."""
        across = turn * self.radius / square.radius
        down = across * (-1j if mirrored else 1j)
        first = self.pixel(point) - (across + down) * (square.side - 1) / 2
        matrix = np.array([[across.real, down.real, first.real], [across.imag, down.imag, first.imag]])
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (square.side, square.side)
        return cv2.warpAffine(self.picture, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def blank(island: Island, radius: float) -> Flat:
    """A black picture with room for the island and its frame."""
    centres = np.array([centre_of(place) for place in island.hexes])
    first = complex(centres.real.min(), centres.imag.min()) - MARGIN * (1 + 1j)
    size = (np.ptp(centres.imag) + 2 * MARGIN) * radius, (np.ptp(centres.real) + 2 * MARGIN) * radius
    return Flat(
        np.zeros((round(size[0] / 40) * 40, round(size[1] / 40) * 40, 3), np.uint8), -first * radius, radius
    )


def mapped(mapping: Homography, points: Any) -> NDArray[np.complex128]:
    points = np.asarray(points, complex)
    x, y, w = mapping @ np.stack([points.real, points.imag, np.ones(points.shape)])
    return np.asarray((x + 1j * y) / w)


def radius_in(mapping: Homography) -> float:
    """A hex's radius in the picture, in pixels, as the mean of its long and its short way."""
    here, across, down = mapped(mapping, [0, 0.1, 0.1j])
    return 10 * math.sqrt(abs(((across - here).conjugate() * (down - here)).imag))


def flattened(picture: Picture, mapping: Homography, island: Island, radius: float = FINE) -> Flat:
    """The island in the picture, seen from above. A larger one is shrunk first, so that each pixel counts."""
    if (scale := 1.25 * radius / radius_in(mapping)) < 0.9:
        size = [max(1, round(length * scale)) for length in picture.shape[1::-1]]
        across, down = size[0] / picture.shape[1], size[1] / picture.shape[0]
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        mapping = np.array([[across, 0, across / 2 - 0.5], [0, down, down / 2 - 0.5], [0, 0, 1]]) @ mapping
    flat = blank(island, radius)
    to_picture, flags = mapping @ np.linalg.inv(flat.mapping), cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return flat._replace(
        picture=cv2.warpPerspective(picture, to_picture, flat.picture.shape[1::-1], flags=flags)
    )


def balanced(flat: Flat, island: Island) -> Flat:
    """The board under a standard light. The rims of the hexes show what the light was."""
    ring = [
        0.78 / math.cos(side) * cmath.rect(1, sixth * math.pi / 3 + side)
        for sixth in range(6)
        for side in (-0.3, 0.3)
    ]
    pixels = np.array([flat.pixel(centre_of(place) + step) for place in island.hexes for step in ring])
    rims = flat.picture[np.rint(pixels.imag).astype(int), np.rint(pixels.real).astype(int)]
    lights = rims.sum(1, dtype=int)
    brighter = rims[lights >= np.percentile(lights, 40)]  # the rest are pieces, shadows and the hexes' art
    gains = SAND / np.maximum(np.median(brighter, 0), 8)
    return flat._replace(picture=cv2.transform(flat.picture, np.diag(gains)))


def for_a_net(squares: list[Picture]) -> NDArray[np.float32]:
    """Squares of a balanced board, as one batch."""
    return np.ascontiguousarray((np.array(squares, np.float32).transpose(0, 3, 1, 2) - 140) / 60)


def for_the_token_net(squares: list[Picture]) -> NDArray[np.float32]:
    """Each token relative to its own colour and contrast, so that glare and shade matter less."""
    batch = np.array(squares, np.float32).transpose(0, 3, 1, 2)
    middle = batch[:, :, 9:-9, 9:-9]
    batch -= middle.mean((2, 3), keepdims=True)
    batch /= middle.std((1, 2, 3), keepdims=True) + 5
    return np.ascontiguousarray(np.clip(batch, -4, 4))
